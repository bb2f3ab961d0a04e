//! What can be drawn as text, and phrases with values in them.

use super::locale::Locale;
use super::phrase::Phrase;
use std::fmt::{self, Display, Write};

const MAX_VALUES: usize = 4;

/// What can be drawn as text: a [`Phrase`] or a [`Filled`] one, which is translated, or anything with `Display`, which
/// is not.
pub trait Words {
    #[doc(hidden)]
    fn write(&self, locale: Locale, out: &mut dyn Write) -> fmt::Result;
}

impl<T: Display + ?Sized> Words for T {
    fn write(&self, _: Locale, out: &mut dyn Write) -> fmt::Result {
        write!(out, "{self}")
    }
}

impl Words for Phrase {
    fn write(&self, locale: Locale, out: &mut dyn Write) -> fmt::Result {
        out.write_str(locale.say(*self))
    }
}

impl Words for &Phrase {
    fn write(&self, locale: Locale, out: &mut dyn Write) -> fmt::Result {
        (**self).write(locale, out)
    }
}

impl Phrase {
    /// Puts a value in place of `{name}`.
    ///
    /// ```
    /// # use hotarubi_core::prelude::*;
    /// # fn draw(frame: &mut Frame, name: &str) {
    /// frame.text(Vec2::ZERO, Phrase::plain("Welcome back, {name}!").with("name", &name));
    /// # }
    /// ```
    pub fn with<'a>(self, name: &'static str, value: &'a dyn Words) -> Filled<'a> {
        Filled { phrase: self, count: None, values: [None; MAX_VALUES] }.with(name, value)
    }

    /// Makes it the English for one of something, with `many` for any other number. `{n}` stands for that.
    ///
    /// ```
    /// # use hotarubi_core::{Plural, prelude::*};
    /// const COINS: Plural = Phrase::plain("{n} coin").plural("{n} coins");
    /// # fn draw(frame: &mut Frame) {
    /// frame.text(Vec2::ZERO, COINS.count(3));
    /// # }
    /// ```
    pub const fn plural(self, many: &'static str) -> Plural {
        Plural { one: self, many }
    }
}

/// A phrase whose form depends on a number, by each language's own rule. See [`Phrase::plural`].
#[derive(Clone, Copy, Debug)]
pub struct Plural {
    one: Phrase,
    many: &'static str,
}

impl Plural {
    /// The form for `count`, which takes the place of `{n}`.
    pub fn count<'a>(self, count: u64) -> Filled<'a> {
        Filled { phrase: self.one, count: Some((count, self.many)), values: [None; MAX_VALUES] }
    }
}

/// A phrase with its values, ready to be drawn.
#[derive(Clone, Copy)]
#[must_use]
pub struct Filled<'a> {
    phrase: Phrase,
    /// With the English for many.
    count: Option<(u64, &'static str)>,
    values: [Option<(&'static str, &'a dyn Words)>; MAX_VALUES],
}

impl<'a> Filled<'a> {
    /// Puts another value in place of `{name}`. It panics past four.
    pub fn with(mut self, name: &'static str, value: &'a dyn Words) -> Self {
        let place = self.values.iter_mut().find(|place| place.is_none());
        *place.expect("a phrase takes at most four values") = Some((name, value));
        self
    }

    fn pattern(&self, locale: Locale) -> &'static str {
        let Some((count, many)) = self.count else { return locale.say(self.phrase) };
        let own = self.phrase.get(locale.language);
        let own = if count != 1 && own == self.phrase.english { many } else { own };
        locale.translate(self.phrase, Some(count)).unwrap_or(own)
    }
}

impl Words for Filled<'_> {
    fn write(&self, locale: Locale, out: &mut dyn Write) -> fmt::Result {
        let mut rest = self.pattern(locale);
        while let Some((before, after)) = rest.split_once('{') {
            out.write_str(before)?;
            let (name, after_name) = after.split_once('}').unwrap_or(("{", after));
            rest = after_name;
            match (self.values.iter().flatten().find(|value| value.0 == name), self.count) {
                (Some((_, value)), _) => value.write(locale, out)?,
                (None, Some((count, _))) if name == "n" => write!(out, "{count}")?,
                _ => {
                    out.write_char('{')?;
                    rest = after;
                }
            }
        }
        out.write_str(rest)
    }
}
