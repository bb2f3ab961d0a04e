//! Players' names, and when two are the same.

use icu_casemap::CaseMapper;
use icu_normalizer::ComposingNormalizer;
use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, VariationSelector};
use icu_properties::{CodePointMapData, CodePointSetData};
use std::fmt;

const MAX_CHARACTERS: usize = 24;
const JOINER: char = '\u{200d}';
/// It draws nothing, but Unicode calls it neither a space nor ignorable.
const BRAILLE_BLANK: char = '\u{2800}';

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// As typed, with spaces tidied and invisible characters removed.
    pub shown: String,
    /// Two names are one if either of these is equal. Case hides some look-alikes, such as Cyrillic ВОВ, and
    /// brings out others, so one is taken after folding it and one before.
    pub keys: [String; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameError {
    Empty,
    TooLong,
    Unprintable,
}

impl NameError {
    pub fn id(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::TooLong => "too-long",
            Self::Unprintable => "unprintable",
        }
    }
}

impl fmt::Display for NameError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => out.write_str("the name has no visible character"),
            Self::TooLong => write!(out, "a name has at most {MAX_CHARACTERS} characters"),
            Self::Unprintable => out.write_str("the name has a control, private or unassigned character"),
        }
    }
}

fn is_ignorable(letter: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(letter)
}

fn tidy(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter == BRAILLE_BLANK);
    words.filter(|word| !word.chars().all(is_ignorable)).collect::<Vec<_>>().join(" ")
}

/// Ignorables go first, since one may stand between a letter and its mark.
fn plain(text: &str) -> String {
    ComposingNormalizer::new_nfkc().normalize(&text.replace(is_ignorable, "")).into_owned()
}

fn fold(text: &str) -> String {
    plain(&CaseMapper::new().fold_string(&plain(text)))
}

/// Replaces each character by the one that it looks like, as in Unicode Technical Standard 39.
fn skeleton(text: &str) -> String {
    unicode_security::skeleton(text).collect()
}

impl Name {
    pub fn parse(typed: &str) -> Result<Self, NameError> {
        // These choose the shape of an emoji or a kanji.
        let shapes =
            |letter| letter == JOINER || CodePointSetData::new::<VariationSelector>().contains(letter);
        let visible = tidy(&typed.replace(|letter| is_ignorable(letter) && !shapes(letter), ""));
        let shown = ComposingNormalizer::new_nfc().normalize(&visible).into_owned();
        let is_unprintable = |letter| {
            use GeneralCategory::{Control, Format, PrivateUse, Unassigned};
            let category = CodePointMapData::<GeneralCategory>::new().get(letter);
            matches!(category, Control | Format | PrivateUse | Unassigned) && letter != JOINER
        };
        // A half-width kana and its voicing mark count as one.
        let length = plain(&shown).chars().count().min(shown.chars().count());
        match () {
            () if shown.is_empty() => Err(NameError::Empty),
            () if length > MAX_CHARACTERS || shown.chars().count() > 2 * MAX_CHARACTERS => {
                Err(NameError::TooLong)
            }
            () if shown.contains(is_unprintable) => Err(NameError::Unprintable),
            () => Ok(Self {
                keys: [fold(&shown), plain(&shown)].map(|key| tidy(&fold(&skeleton(&key)))),
                shown,
            }),
        }
    }

    pub fn clashes_with(&self, other: &Self) -> bool {
        self.keys[0] == other.keys[0] || self.keys[1] == other.keys[1]
    }
}
