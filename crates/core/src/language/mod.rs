//! Words in the player's language, and numbers as players read them.
//!
//! A [`Phrase`] is English, perhaps with its Japanese. A `Locale` says it in those, or by a `Translation` from one of
//! the game's PO files. Whatever can be drawn as text is [`Words`].

mod locale;
mod numbers;
mod phrase;
mod words;

pub use locale::{Languages, Locale, Translation, look_up};
pub use numbers::{commas, minutes};
pub use phrase::{Language, Phrase};
pub use words::{Filled, Plural, Words};
