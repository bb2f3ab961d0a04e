//! Typed, versioned saves.

use crate::state::Fault;
use serde::{Serialize, de::DeserializeOwned};
use std::any::type_name;
use std::fmt;

/// For a game's own save, and each of the engine's.
pub const MAX_SAVE_BYTES: usize = 64 << 10;

/// A value that lasts between visits. It is stored field by field, with no names, in at most 64 KiB,
/// or 16 MiB in a [slot](crate::Config::slots).
pub trait Save: Serialize + DeserializeOwned + Default {
    /// Raise this whenever the fields change, and read the old ones in [`migrate`](Self::migrate).
    const VERSION: u32;

    /// Converts a save of an earlier version. With `None`, the player is told and the save is left as it is.
    fn migrate(_old: OldSave) -> Option<Self> {
        None
    }

    /// Takes in what another tab has `stored`, just before `self` replaces it. `base` is what this run last loaded or
    /// saved, so a count takes `stored - base` more. By default nothing is taken in, and the last to save wins.
    ///
    /// A run starts from what is stored, so this is needed only where two runs overlap, or one is continued after another
    /// has saved. Without it, a continued run leaves the other's save alone. The run itself never sees the result.
    fn merge(&mut self, _base: &Self, _stored: &Self) {}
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
pub type SaveCheck = fn(&[u8]) -> Result<(), Fault>;

type Merge = fn([&[u8]; 3], usize) -> Option<Vec<u8>>;

/// A game's save type, with the type forgotten. All bytes are as [`encode`] makes them.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct SaveType {
    /// A `TypeId` would need a bound that [`Save`] does not have.
    name: &'static str,
    pub check: SaveCheck,
    /// Takes ours, the base and what is stored. It gives `None` if the sum is over so many bytes.
    pub merge: Merge,
}

impl SaveType {
    pub fn of<T: Save>() -> Self {
        Self { name: type_name::<T>(), check: check::<T>, merge: merge::<T> }
    }

    pub fn is<T>(&self) -> bool {
        self.name == type_name::<T>()
    }
}

fn merge<T: Save>(saves: [&[u8]; 3], most: usize) -> Option<Vec<u8>> {
    let [mut ours, base, stored] = saves.map(|bytes| decode::<T>(bytes).unwrap_or_default());
    ours.merge(&base, &stored);
    let mut merged = Vec::new();
    encode(&ours, most, &mut merged).ok()?;
    Some(merged)
}

#[doc(hidden)]
pub fn check<T: Save>(bytes: &[u8]) -> Result<(), Fault> {
    decode::<T>(bytes).map(drop)
}

/// Replaces `out`, unless the save would take more than `most` bytes. It allocates only if `out` has too little room.
pub fn encode<T: Save>(value: &T, most: usize, out: &mut Vec<u8>) -> Result<(), SaveTooLarge> {
    out.resize(size(value, most)?, 0);
    postcard::to_slice(&(T::VERSION, value), out).map(drop).map_err(|_| SaveTooLarge)
}

pub(super) fn size<T: Save>(value: &T, most: usize) -> Result<usize, SaveTooLarge> {
    let size = postcard::serialize_with_flavor(&(T::VERSION, value), postcard::ser_flavors::Size::default());
    size.ok().filter(|&size| size <= most).ok_or(SaveTooLarge)
}

#[doc(hidden)]
pub fn decode<T: Save>(bytes: &[u8]) -> Result<T, Fault> {
    let (version, fields) = postcard::take_from_bytes::<u32>(bytes).map_err(|_| Fault::Damaged)?;
    let old = OldSave { version, fields };
    match version.cmp(&T::VERSION) {
        std::cmp::Ordering::Greater => Err(Fault::Newer),
        std::cmp::Ordering::Equal => old.read().ok_or(Fault::Damaged),
        std::cmp::Ordering::Less => T::migrate(old).ok_or(Fault::Damaged),
    }
}
