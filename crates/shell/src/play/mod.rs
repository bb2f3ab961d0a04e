//! The game on show, and all else that the screens share.

mod context;
mod keeping;
mod mixer;
mod seek;
mod session;

pub use context::Context;
pub use mixer::Mixer;
pub use seek::{Seek, hurry};
pub use session::Session;
