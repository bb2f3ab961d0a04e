//! What a game keeps between visits: its own save, and named slots.

mod ledger;
mod saves;
mod slot;
mod typed;

pub use ledger::{Ledger, SlotChange};
pub use saves::Saves;
pub use slot::{
    Blob, MAX_SLOT_BYTES, MAX_SLOTS, MAX_SLOTS_BYTES, Slot, SlotError, SlotKinds, Slots, is_name,
};
pub use typed::{MAX_SAVE_BYTES, OldSave, Save, SaveCheck, SaveTooLarge, SaveType, check, decode, encode};

pub(crate) use ledger::FirstSlots;
