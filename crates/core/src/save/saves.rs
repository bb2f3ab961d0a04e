//! All that a game has saved, as a value.

use super::slot::{Blob, Slot, SlotError, Slots};
use super::typed::{MAX_SAVE_BYTES, Save, SaveTooLarge, decode, encode};

/// A game's own save and its slots. A test [starts](crate::Start::saves) a run from these, and
/// [reads](crate::Run::saves) what the run has made of them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Saves {
    #[doc(hidden)]
    pub own: Vec<u8>,
    #[doc(hidden)]
    pub named: Slots,
}

impl Saves {
    /// Nothing saved.
    pub const fn new() -> Self {
        Self { own: Vec::new(), named: Slots(Vec::new()) }
    }

    /// Whether nothing is saved.
    pub fn is_empty(&self) -> bool {
        self.own.is_empty() && self.named.0.is_empty()
    }

    /// The game's own save, if there is one that reads as `T`.
    pub fn load<T: Save>(&self) -> Option<T> {
        decode(&self.own).ok()
    }

    /// Sets the game's own save.
    pub fn save<T: Save>(&mut self, value: &T) -> Result<(), SaveTooLarge> {
        encode(value, MAX_SAVE_BYTES, &mut self.own)
    }

    /// The slots' names, in order.
    pub fn slots(&self) -> impl Iterator<Item = &str> {
        self.named.0.iter().map(|slot| slot.name.as_str())
    }

    /// What a slot holds, if that reads as `T`.
    pub fn load_slot<T: Save>(&self, name: &str) -> Option<T> {
        self.named.find(name)?.blob.decode()
    }

    /// Fills a slot.
    pub fn save_slot<T: Save>(&mut self, name: &str, value: &T) -> Result<(), SlotError> {
        self.named.put(Slot::new(name, Blob::encode(name, value)?))
    }
}
