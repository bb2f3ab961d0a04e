//! The game on show, and all else that the screens share.

mod context;
mod mixer;
mod session;

pub use context::Context;
pub use mixer::Mixer;
pub use session::Session;
