//! Widgets. A screen is one function that calls them on a [`Ui`], and a [`Form`] runs that function: in `update` to
//! find what was chosen, and in `draw` to paint it.
//!
//! Each run of the function is a *pass*. One finds where the widgets are, the next may hand one of them what the player
//! did, and another paints. Nothing is kept between them but the focus and the scrolling, and no size comes from a
//! text, so a choice is the same in every language.

mod entry;
mod form;
mod layout;
mod pass;
mod reading;
mod survey;
mod tooltip;
mod values;
mod widgets;

pub use form::Form;
pub use pass::Ui;
pub use reading::{Heard, Reading};
