//! What a game keeps between visits.

mod typed;

pub use typed::{OldSave, Save, SaveTooLarge};

pub use typed::{MAX_SAVE_BYTES, SaveCheck, SaveType, Unsaved, check, decode, encode};
