//! State as a value: its checksum, its snapshot, and a store for many things.

mod checksum;
mod envelope;
mod pool;
mod restore;
mod restore_crowd;
mod restore_plain;
mod reuse;
mod snapshot;

pub use checksum::Checksum;
pub use envelope::{Bytes, Envelope, Fault, byte_sum, word_sum};
pub use hotarubi_derive::{Checksum, Restore};
pub use pool::{Id, Pool};
pub use restore::{Restore, RestoreError, StateReader, StateWriter};
pub use snapshot::Snapshot;

pub(crate) use restore_plain::restore_as;
pub(crate) use reuse::reuse;
