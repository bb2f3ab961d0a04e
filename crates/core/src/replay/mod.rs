//! A [`Run`] of a game, its [`Recording`], and the ways back to an earlier tick.

mod black_box;
mod by_hand;
mod history;
mod hosting;
mod journal;
mod playback;
mod recording;
mod restore_test;
mod run;
mod sharing;
mod snapshots;
mod start;
mod suspended;

pub use black_box::Witness;
pub use history::History;
pub use recording::{Recording, RecordingError};
pub use restore_test::RestoreFault;
pub use run::Run;
pub use start::Start;
pub use suspended::{Marks, ResumeError, Suspended};
