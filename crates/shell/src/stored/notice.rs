//! What the player is told on the next menu.

use hotarubi_core::Phrase;
use hotarubi_core::host::Locale;

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    /// It holds until the program ends, as when saving is off.
    Lasting,
    /// This and the next go when the player leaves the screen that showed them.
    Failure,
    Success,
}

pub struct Notice {
    pub tone: Tone,
    pub words: Phrase,
    /// The key or name that it is about.
    pub subject: String,
}

impl Notice {
    pub fn new(tone: Tone, words: Phrase, subject: impl Into<String>) -> Self {
        Self { tone, words, subject: subject.into() }
    }

    pub fn is_passing(&self) -> bool {
        self.tone != Tone::Lasting
    }

    pub fn text(&self, locale: Locale) -> impl std::fmt::Display {
        std::fmt::from_fn(move |out| write!(out, "{} {}", locale.say(self.words), self.subject))
    }
}
