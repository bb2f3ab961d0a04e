//! Text that is known when the game is built.

/// A language that the engine's own screens speak with no PO file.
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

/// A piece of text that is translated where it is drawn: by [`Frame::text`](crate::Frame::text), a widget or
/// [`Frame::say`](crate::Frame::say). A game's [PO files](crate::languages) know it by its English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Phrase {
    pub(super) english: &'static str,
    pub(super) japanese: &'static str,
    pub(super) context: &'static str,
}

impl Phrase {
    /// In English and in Japanese.
    pub const fn new(english: &'static str, japanese: &'static str) -> Self {
        Self { english, japanese, context: "" }
    }

    /// The same in every language that has no translation of it.
    pub const fn plain(text: &'static str) -> Self {
        Self::new(text, text)
    }

    /// Tells translators what it means, and tells it from another phrase of the same English.
    pub const fn context(self, context: &'static str) -> Self {
        Self { context, ..self }
    }

    /// Its own text in `language`, whatever the PO files say.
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
