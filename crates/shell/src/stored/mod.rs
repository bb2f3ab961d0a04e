//! What lasts between visits.

mod kept;
mod merge;
mod notice;
mod offered;
mod profile;
mod progress;
mod slots;
mod store;

pub use kept::{CHECKPOINT, read_journal};
pub use notice::{Notice, Tone};
pub use offered::Offered;
pub use profile::{Bests, FULL, Identity, LastGame, Secrets, Settings, Tuning};
pub use progress::{Progress, best_recording_key, best_slots_key};
pub use slots::{MAX_FILE_BYTES, SlotStore};
pub use store::{Store, key};
