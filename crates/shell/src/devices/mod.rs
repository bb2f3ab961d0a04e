//! From keys, pads and fingers to a game's actions.

mod controls;
mod event;
mod finger;
mod hands;
mod presses;

pub use controls::Controls;
pub use event::{DeviceEvent, MAX_PADS, Pad};
pub use finger::{DRAG_LENGTH, STICK_RADIUS};
pub use hands::{Device, Hands};
pub use presses::{Presses, Source};
