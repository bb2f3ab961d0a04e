//! Builds a Hotarubi game for the web, and serves it on loopback.
//!
//! ```no_run
//! use hotarubi_cli::{Project, Server, Site, Wasm};
//!
//! let server = Server::bind(8080)?;
//! let project = Project::find(".".as_ref())?;
//! let sizes = Site::new("my-game", "dist").build(&Wasm::new(&project)?)?;
//! println!("{sizes}{}", server.url());
//! server.serve("dist".as_ref())?;
//! # anyhow::Ok(())
//! ```

mod bindings;
mod files;
mod process;
mod project;
mod server;
mod site;
mod toolchain;
mod wasm;

pub use files::Sizes;
pub use process::{cargo, run, status, succeeds};
pub use project::Project;
pub use server::Server;
pub use site::{Backend, Site};
pub use wasm::Wasm;
