//! The web build behind the `hotarubi` command and the repository's own `cargo xtask`. The command is the stable
//! interface, and this library is not.
#![doc(hidden)]

mod bindings;
mod files;
mod process;
mod project;
mod server;
mod site;
mod toolchain;
mod wasm;

pub use files::{Sizes, files_under};
pub use process::{cargo, read, run, status, succeeds};
pub use project::Project;
pub use server::Server;
pub use site::{Backend, Compiled, Site};
pub use wasm::{Profile, Wasm, explanation};
