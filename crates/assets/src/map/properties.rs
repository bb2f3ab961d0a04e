//! What an author has typed into the editor about a map, layer, tile or object.

use hotarubi_core::{Checksum, Color};

/// Custom properties, by name. A member of a class is `name.member`, and an item of a list is `name.0`.
#[derive(Clone, Debug, Default, PartialEq, Checksum)]
pub struct Properties(Vec<(String, String)>);

impl Properties {
    /// Of two with one name, the later stands.
    pub(super) fn new(mut all: Vec<(String, String)>) -> Self {
        all.reverse();
        all.sort_by(|a, b| a.0.cmp(&b.0));
        all.dedup_by(|a, b| a.0 == b.0);
        Self(all)
    }

    /// Each name and its value as text, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// A property of any type, as text.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.iter().find(|(own, _)| *own == name).map(|(_, text)| text)
    }

    /// An int, a float, an object's id, or a string that holds a number.
    pub fn number(&self, name: &str) -> Option<f32> {
        self.text(name)?.trim().parse().ok().filter(|number: &f32| number.is_finite())
    }

    /// Whether it is there, and true.
    pub fn flag(&self, name: &str) -> bool {
        self.text(name) == Some("true")
    }

    /// A colour.
    pub fn color(&self, name: &str) -> Option<Color> {
        color(self.text(name)?)
    }
}

/// From `#rrggbb` or `#aarrggbb`, with or without the mark.
pub(super) fn color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let bits = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some(Color::hex(bits)),
        8 => Some(Color::hex(bits & 0xff_ffff).alpha((bits >> 24) as f32 / 255.0)),
        _ => None,
    }
}
