//! Words in the player's language, and numbers as players read them.

use crate::math::TICK_RATE;
use std::fmt::{self, Display};

/// A language that the engine's own screens speak.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Japanese.
    Japanese,
}

impl Language {
    /// The language for a tag such as `ja-JP`, or English if it is none of ours.
    pub fn from_tag(tag: &str) -> Self {
        match tag.split(['-', '_', '.']).next() {
            Some(code) if code.eq_ignore_ascii_case("ja") => Self::Japanese,
            _ => Self::English,
        }
    }

    /// Its two-letter code.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Japanese => "ja",
        }
    }
}

/// A piece of text in each language. Read it with [`Frame::say`](crate::Frame::say).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Phrase {
    english: &'static str,
    japanese: &'static str,
}

impl Phrase {
    /// In English and in Japanese.
    pub const fn new(english: &'static str, japanese: &'static str) -> Self {
        Self { english, japanese }
    }

    /// The same in every language.
    pub const fn plain(text: &'static str) -> Self {
        Self::new(text, text)
    }

    /// The text in `language`.
    pub const fn get(self, language: Language) -> &'static str {
        match language {
            Language::English => self.english,
            Language::Japanese => self.japanese,
        }
    }
}

impl From<&'static str> for Phrase {
    fn from(text: &'static str) -> Self {
        Self::plain(text)
    }
}

/// Shows a number with commas: `100,000`.
pub fn commas(number: u64) -> impl Display {
    fn write_groups(number: u64, out: &mut fmt::Formatter) -> fmt::Result {
        if number < 1000 {
            return write!(out, "{number}");
        }
        write_groups(number / 1000, out)?;
        write!(out, ",{:03}", number % 1000)
    }
    fmt::from_fn(move |out| write_groups(number, out))
}

/// Shows a number of ticks as minutes and seconds: `4:05`, or `4:05.50` with `{:#}`.
pub fn minutes(ticks: u32) -> impl Display {
    fmt::from_fn(move |out| {
        let seconds = ticks / TICK_RATE;
        write!(out, "{}:{:02}", seconds / 60, seconds % 60)?;
        if out.alternate() { write!(out, ".{:02}", ticks % TICK_RATE * 100 / TICK_RATE) } else { Ok(()) }
    })
}
