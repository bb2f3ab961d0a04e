//! Typed, versioned saves.

use crate::envelope::Fault;
use serde::{Serialize, de::DeserializeOwned};
use std::fmt;

pub(crate) const MAX_SAVE_BYTES: usize = 64 << 10;

/// A value that lasts between visits. It is stored field by field, with no names, in at most 64 KiB.
pub trait Save: Serialize + DeserializeOwned + Default {
    /// Raise this whenever the fields change, and read the old ones in [`migrate`](Self::migrate).
    const VERSION: u32;

    /// Converts a save of an earlier version. With `None`, the player is told and the save is left as it is.
    fn migrate(_old: OldSave) -> Option<Self> {
        None
    }
}

/// A save of an earlier [`Save::VERSION`].
#[derive(Clone, Copy, Debug)]
pub struct OldSave<'a> {
    version: u32,
    fields: &'a [u8],
}

impl OldSave<'_> {
    /// The version that wrote it.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Reads it as the type that it was written from.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        let (value, rest) = postcard::take_from_bytes(self.fields).ok()?;
        rest.is_empty().then_some(value)
    }
}

/// The value took more than 64 KiB, and nothing was stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SaveTooLarge;

impl fmt::Display for SaveTooLarge {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a save holds at most 64 KiB")
    }
}

impl std::error::Error for SaveTooLarge {}

/// Whether bytes hold a game's save type, without knowing that type.
pub(crate) type SaveCheck = fn(&[u8]) -> Result<(), Fault>;

pub(crate) fn check<T: Save>(bytes: &[u8]) -> Result<(), Fault> {
    decode::<T>(bytes).map(drop)
}

/// Replaces `out`, and allocates only if that has less room than the save takes.
pub(crate) fn encode<T: Save>(value: &T, out: &mut Vec<u8>) -> Result<(), SaveTooLarge> {
    let versioned = (T::VERSION, value);
    let size = postcard::serialize_with_flavor(&versioned, postcard::ser_flavors::Size::default());
    out.resize(size.ok().filter(|&size| size <= MAX_SAVE_BYTES).ok_or(SaveTooLarge)?, 0);
    postcard::to_slice(&versioned, out).map(drop).map_err(|_| SaveTooLarge)
}

pub(crate) fn decode<T: Save>(bytes: &[u8]) -> Result<T, Fault> {
    let (version, fields) = postcard::take_from_bytes::<u32>(bytes).map_err(|_| Fault::Damaged)?;
    let old = OldSave { version, fields };
    match version.cmp(&T::VERSION) {
        std::cmp::Ordering::Greater => Err(Fault::Newer),
        std::cmp::Ordering::Equal => old.read().ok_or(Fault::Damaged),
        std::cmp::Ordering::Less => T::migrate(old).ok_or(Fault::Damaged),
    }
}
