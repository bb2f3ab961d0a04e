//! How fast the game runs, and how well it is drawn.

mod clock;
mod governor;
mod inspector;

pub use clock::Clock;
pub use governor::Governor;
pub use inspector::{FRAMES, Inspector, KEYS};
