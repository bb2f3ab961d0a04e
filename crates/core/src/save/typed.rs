//! Typed, versioned saves.

use crate::state::Fault;
use serde::{Serialize, de::DeserializeOwned};
use std::any::type_name;
use std::fmt;

pub const MAX_SAVE_BYTES: usize = 64 << 10;

/// A value that lasts between visits. It is stored field by field, with no names, in at most 64 KiB.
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
    /// A run starts from what is stored, so this is needed only where two runs overlap. The run itself never sees it.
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

/// A game's save type, with the type forgotten. All bytes are as [`encode`] makes them.
#[derive(Clone, Copy, Debug)]
pub struct SaveType {
    /// A `TypeId` would need a bound that [`Save`] does not have.
    name: &'static str,
    pub check: SaveCheck,
    /// Takes ours, the base and what is stored. It gives `None` if the sum is too large.
    pub merge: fn([&[u8]; 3]) -> Option<Vec<u8>>,
}

impl SaveType {
    pub fn of<T: Save>() -> Self {
        Self { name: type_name::<T>(), check: check::<T>, merge: merge::<T> }
    }

    pub fn is<T>(&self) -> bool {
        self.name == type_name::<T>()
    }
}

fn merge<T: Save>(saves: [&[u8]; 3]) -> Option<Vec<u8>> {
    let [mut ours, base, stored] = saves.map(|bytes| decode::<T>(bytes).unwrap_or_default());
    ours.merge(&base, &stored);
    let mut merged = Vec::new();
    encode(&ours, &mut merged).ok()?;
    Some(merged)
}

/// What `update` has asked to save since the host last stored it.
pub struct Unsaved {
    save_type: Option<SaveType>,
    pub encoded: Vec<u8>,
    /// Otherwise it waits until the run pauses or ends.
    pub is_urgent: bool,
    /// The name of a type that is not the game's.
    pub refused: Option<&'static str>,
}

impl Unsaved {
    pub fn new(save_type: Option<SaveType>) -> Self {
        Self { save_type, encoded: Vec::with_capacity(MAX_SAVE_BYTES), is_urgent: false, refused: None }
    }

    pub fn replace<T: Save>(&mut self, value: &T, is_urgent: bool) -> Result<(), SaveTooLarge> {
        if !self.save_type.is_some_and(|own| own.is::<T>()) {
            self.refused = Some(type_name::<T>());
            return size(value).map(drop);
        }
        encode(value, &mut self.encoded)?;
        self.is_urgent |= is_urgent;
        Ok(())
    }

    pub fn clear(&mut self) {
        self.encoded.clear();
        self.is_urgent = false;
        self.refused = None;
    }
}

#[doc(hidden)]
pub fn check<T: Save>(bytes: &[u8]) -> Result<(), Fault> {
    decode::<T>(bytes).map(drop)
}

/// Replaces `out`, and allocates only if that has less room than the save takes.
pub fn encode<T: Save>(value: &T, out: &mut Vec<u8>) -> Result<(), SaveTooLarge> {
    out.resize(size(value)?, 0);
    postcard::to_slice(&(T::VERSION, value), out).map(drop).map_err(|_| SaveTooLarge)
}

fn size<T: Save>(value: &T) -> Result<usize, SaveTooLarge> {
    let size = postcard::serialize_with_flavor(&(T::VERSION, value), postcard::ser_flavors::Size::default());
    size.ok().filter(|&size| size <= MAX_SAVE_BYTES).ok_or(SaveTooLarge)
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
