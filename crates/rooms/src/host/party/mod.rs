//! A room in which two to four share one run. It never plays the game: it is the clock, and the post.

mod relay;
mod room;
mod snapshots;

pub use room::PartyRoom;
