//! What passes between the shell and its host.

mod launch;
mod request;
mod storage;

pub use launch::{Catalog, Launch, System};
pub use request::{Errand, Request, Screen};
pub use storage::{Answer, Pending, Storage, StorageError};
