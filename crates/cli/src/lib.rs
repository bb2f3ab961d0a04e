//! The web build behind the `hotarubi` command and the repository's own `cargo xtask`. The command is the stable
//! interface, and this library is not.
//!
//! A [`Project`] is a Cargo workspace. [`Wasm`] finds or installs its toolchain and compiles a package under a
//! [`Profile`], and a [`Site`] is the folder that is written around that: a bundle for each [`Backend`], and the loader.
#![doc(hidden)]

mod bindings;
mod files;
mod process;
mod project;
mod scripts;
mod server;
mod site;
mod toolchain;
mod wasm;
mod worker;

pub use files::{Sizes, files_under};
pub use process::{cargo, read, run, status, succeeds};
pub use project::Project;
pub use server::Server;
pub use site::{Backend, Compiled, Site};
pub use wasm::{Profile, Wasm, explanation};
pub use worker::build_worker;
