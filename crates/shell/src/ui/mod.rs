//! The parts that screens are made of.

mod buttons;
mod choice;
pub mod f3_panel;
pub mod hints;
mod layout;
pub mod menu;
pub mod paint;
pub mod words;

pub use buttons::{Button, Buttons};
pub use choice::{Choice, Go};
pub use layout::Layout;
