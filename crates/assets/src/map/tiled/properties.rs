//! Tiled's typed properties, as text.

use crate::map::Properties;
use hotarubi_core::Color;
use tiled::PropertyValue;

/// Each of `layers` goes over those before it.
pub fn properties<'a>(layers: impl IntoIterator<Item = &'a tiled::Properties>) -> Properties {
    let mut all = Vec::new();
    layers.into_iter().flatten().for_each(|(name, value)| flatten(name.clone(), value, &mut all));
    Properties::new(all)
}

pub fn color(tiled::Color { alpha, red, green, blue }: tiled::Color) -> Color {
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
