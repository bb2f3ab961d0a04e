//! The parts that screens are made of.

mod choice;
pub mod f3_panel;
pub mod hints;
pub mod items;
mod layout;
pub mod menu;
mod own;
pub mod paint;
mod setting;
pub mod words;

pub use choice::{Choice, Go};
pub use items::{Offer, Offers, Standing};
pub use layout::Layout;
pub use menu::Menu;
