//! State as a value: its checksum, and a store for many things.

mod checksum;
mod envelope;
mod pool;
mod reuse;

pub use checksum::Checksum;
pub use envelope::{Envelope, Fault};
pub use hotarubi_derive::Checksum;
pub use pool::{Id, Pool};
pub(crate) use reuse::reuse;
