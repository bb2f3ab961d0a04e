//! What an author has typed into the editor about a map, layer, tile or object.

use hotarubi_core::{Checksum, Color};
use tiled::PropertyValue;

/// Custom properties, by name. A member of a class is `name.member`, and an item of a list is `name.0`.
#[derive(Clone, Debug, Default, PartialEq, Checksum)]
pub struct Properties(Vec<(String, String)>);

impl Properties {
    /// Those in `layers` go over those before them.
    pub(super) fn new<'a>(layers: impl IntoIterator<Item = &'a tiled::Properties>) -> Self {
        let mut all = Vec::new();
        layers.into_iter().flatten().for_each(|(name, value)| flatten(name.clone(), value, &mut all));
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
        self.text(name)?.parse().ok().map(color)
    }
}

pub(super) fn color(tiled::Color { alpha, red, green, blue }: tiled::Color) -> Color {
    Color::hex(u32::from_be_bytes([0, red, green, blue])).alpha(f32::from(alpha) / 255.0)
}

fn flatten(name: String, value: &PropertyValue, out: &mut Vec<(String, String)>) {
    let text = match value {
        PropertyValue::BoolValue(flag) => flag.to_string(),
        PropertyValue::FloatValue(number) => number.to_string(),
        PropertyValue::IntValue(number) => number.to_string(),
        PropertyValue::ObjectValue(id) => id.to_string(),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.clone(),
        PropertyValue::ColorValue(tiled::Color { alpha, red, green, blue }) => {
            format!("#{alpha:02x}{red:02x}{green:02x}{blue:02x}")
        }
        PropertyValue::ListValue(items) => {
            return items
                .iter()
                .enumerate()
                .for_each(|(index, item)| flatten(format!("{name}.{index}"), item, out));
        }
        PropertyValue::ClassValue { properties, .. } => {
            return properties
                .iter()
                .for_each(|(member, value)| flatten(format!("{name}.{member}"), value, out));
        }
    };
    out.push((name, text));
}
