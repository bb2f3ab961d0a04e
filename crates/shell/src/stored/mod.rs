//! What lasts between visits.

mod notice;
mod profile;
mod progress;
mod store;

pub use notice::{Notice, Tone};
pub use profile::{Bests, FULL, Identity, LastGame, Secrets, Settings, Tuning};
pub use progress::Progress;
pub use store::{Store, key};
