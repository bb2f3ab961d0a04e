//! The [`Tick`] that `update` is given, and the parts of a game that are moved by one.

mod menu;
mod smooth;
mod tick;
mod tween;

pub use menu::Menu;
pub use smooth::Smooth;
pub use tick::Tick;
pub use tween::Tween;

pub(crate) use tick::MAX_CLAIMS;
