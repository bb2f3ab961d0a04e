//! The languages that a game offers, and the one in use.

use super::phrase::{Language, Phrase};

/// One PO file, as [`languages!`](crate::languages) builds it in.
#[derive(Debug)]
#[doc(hidden)]
pub struct Translation {
    /// As in `pt-BR`.
    pub code: &'static str,
    /// In the language itself.
    pub name: &'static str,
    pub is_right_to_left: bool,
    /// Takes a context, the English and any count. A game with no files links no code for it.
    pub find: fn(&str, &str, Option<u64>) -> Option<&'static str>,
}

/// `entries` are sorted by their context and English. `form` is an index into an entry's translations.
#[doc(hidden)]
pub fn look_up(
    entries: &[(&str, &str, &[&'static str])],
    context: &str,
    english: &str,
    form: u64,
) -> Option<&'static str> {
    let index = entries.binary_search_by(|entry| (entry.0, entry.1).cmp(&(context, english))).ok()?;
    entries[index].2.get(usize::try_from(form).ok()?).copied().filter(|text| !text.is_empty())
}

/// A game's translations, for [`Config::languages`](crate::Config::languages). [`languages!`](crate::languages) makes
/// them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Languages(#[doc(hidden)] pub &'static [Translation]);

/// Builds in each `languages/CODE.po` beside the package's `Cargo.toml`, as [`Languages`]. A fault in one stops the
/// build, and names its line. `hotarubi words` writes the template for them.
#[macro_export]
macro_rules! languages {
    () => {{
        use $crate::host::{Translation, look_up};
        $crate::Languages(const { &$crate::host::read_languages!() })
    }};
}

#[doc(hidden)]
impl Languages {
    /// English and Japanese, which a file may reword, and then the rest.
    pub fn offered(self) -> impl Iterator<Item = Locale> {
        let built_in = [Language::English, Language::Japanese].map(|language| Locale {
            language,
            translation: self.0.iter().find(|file| file.code == language.tag()),
        });
        let others = self.0.iter().filter(|file| !matches!(file.code, "en" | "ja"));
        let others =
            others.map(|file| Locale { language: Language::from_tag(file.code), translation: Some(file) });
        built_in.into_iter().chain(others)
    }

    /// The best for a tag such as `pt-BR` or `de_DE.UTF-8`: that which shares the most of its first parts.
    pub fn find(self, tag: &str) -> Option<Locale> {
        let (mut best, mut most) = (None, 0);
        for locale in self.offered() {
            let pairs = locale.code().split('-').zip(tag.split(['-', '_', '.']));
            let shared = pairs.take_while(|(ours, theirs)| ours.eq_ignore_ascii_case(theirs)).count();
            if shared > most {
                (best, most) = (Some(locale), shared);
            }
        }
        best
    }
}

/// The language in use.
#[derive(Clone, Copy, Debug, Default)]
#[doc(hidden)]
pub struct Locale {
    /// For what `translation` lacks.
    pub language: Language,
    pub translation: Option<&'static Translation>,
}

impl Locale {
    pub fn code(self) -> &'static str {
        self.translation.map_or(self.language.tag(), |file| file.code)
    }

    pub fn name(self) -> &'static str {
        let own = if self.language == Language::Japanese { "日本語" } else { "English" };
        self.translation.map_or(own, |file| file.name)
    }

    pub fn is_right_to_left(self) -> bool {
        self.translation.is_some_and(|file| file.is_right_to_left)
    }

    pub fn say(self, phrase: Phrase) -> &'static str {
        self.translate(phrase, None).unwrap_or(phrase.get(self.language))
    }

    pub(super) fn translate(self, phrase: Phrase, count: Option<u64>) -> Option<&'static str> {
        (self.translation?.find)(phrase.context, phrase.english, count)
    }
}
