//! A [`Run`] of a game, and its [`Recording`].

mod black_box;
mod by_hand;
mod hosting;
mod journal;
mod playback;
mod recording;
mod run;
mod start;

pub use black_box::Witness;
pub use recording::{Recording, RecordingError};
pub use run::Run;
pub use start::Start;
