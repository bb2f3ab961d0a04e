//! Named saves: their limits, kinds and contents.

use super::typed::{Save, SaveType, decode, encode};
use crate::state::word_sum;
use std::fmt;
use std::sync::Arc;

/// For one slot.
pub const MAX_SLOT_BYTES: usize = 16 << 20;
/// For all of a game's together. They are read before set-up, and a recording may hold them all.
pub const MAX_SLOTS_BYTES: usize = 64 << 20;
/// How many a game may have.
pub const MAX_SLOTS: usize = 256;
const MAX_NAME_BYTES: usize = 64;

/// Why nothing was saved in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlotError {
    /// A name is 1 to 64 of `a` to `z`, digits, `-` and `_`.
    BadName,
    /// [`Config::slots`](crate::Config::slots) has not given this type to slots of this name.
    OtherType,
    /// The value took more than 16 MiB.
    TooLarge,
    /// The game would have more than 256 slots, or 64 MiB in them.
    Full,
}

impl fmt::Display for SlotError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::BadName => "a slot's name is 1 to 64 of a-z, 0-9, - and _",
            Self::OtherType => "Config::slots has not given this type to slots of this name",
            Self::TooLarge => "a slot holds at most 16 MiB",
            Self::Full => "a game has at most 256 slots, with 64 MiB in all",
        })
    }
}

impl std::error::Error for SlotError {}

/// Whether it is fit for a file or a key on any system.
pub fn is_name(name: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_".contains(&byte);
    !name.is_empty() && name.bytes().all(is_plain)
}

/// The type of each family of slots, under the start of their names.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct SlotKinds(pub Vec<(&'static str, SaveType)>);

impl SlotKinds {
    /// The longest start that fits decides.
    pub fn of(&self, name: &str) -> Option<SaveType> {
        let fitting = self.0.iter().filter(|(start, _)| name.starts_with(start));
        fitting.max_by_key(|(start, _)| start.len()).map(|&(_, kind)| kind)
    }
}

/// A slot's contents as [`encode`] makes them, or none. Clones share them.
#[derive(Clone, Default, PartialEq)]
#[doc(hidden)]
pub struct Blob {
    /// Stands for the bytes, even where a journal has left them out. It is 0 for none.
    pub sum: u64,
    pub bytes: Arc<[u8]>,
}

impl Blob {
    pub fn new(bytes: &[u8]) -> Self {
        if bytes.is_empty() { Self::default() } else { Self { sum: word_sum(bytes), bytes: bytes.into() } }
    }

    pub(super) fn encode<T: Save>(name: &str, value: &T) -> Result<Self, SlotError> {
        if !is_name(name) || name.len() > MAX_NAME_BYTES {
            return Err(SlotError::BadName);
        }
        let mut bytes = Vec::new();
        encode(value, MAX_SLOT_BYTES, &mut bytes).map_err(|_| SlotError::TooLarge)?;
        Ok(Self::new(&bytes))
    }

    pub(super) fn decode<T: Save>(&self) -> Option<T> {
        decode(&self.bytes).ok()
    }

    pub fn is_none(&self) -> bool {
        self.sum == 0
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} bytes", self.bytes.len())
    }
}

#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Slot {
    pub name: String,
    /// What it counts for against the limit, whether its contents are here or not.
    pub size: u32,
    pub blob: Blob,
}

impl Slot {
    pub fn new(name: &str, blob: Blob) -> Self {
        Self { name: name.into(), size: blob.bytes.len() as u32, blob }
    }
}

/// In order of name.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Slots(pub Vec<Slot>);

impl Slots {
    pub fn find(&self, name: &str) -> Option<&Slot> {
        self.0.iter().find(|slot| slot.name == name)
    }

    pub fn blob(&self, name: &str) -> Blob {
        self.find(name).map(|slot| slot.blob.clone()).unwrap_or_default()
    }

    /// Adds or replaces one.
    pub fn put(&mut self, slot: Slot) -> Result<(), SlotError> {
        let others = || self.0.iter().filter(|other| other.name != slot.name);
        let bytes: u64 = others().chain([&slot]).map(|each| u64::from(each.size)).sum();
        if others().count() >= MAX_SLOTS || bytes > MAX_SLOTS_BYTES as u64 {
            return Err(SlotError::Full);
        }
        self.remove(&slot.name);
        self.0.insert(self.0.partition_point(|other| other.name < slot.name), slot);
        Ok(())
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|slot| slot.name != name);
    }
}
