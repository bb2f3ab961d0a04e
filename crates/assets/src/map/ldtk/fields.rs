//! The fields of a level or an entity, as properties.

use super::file::Field;
use hotarubi_core::{Vec2, vec2};
use serde_json::Value;
use std::collections::BTreeMap;

/// Values, over all levels.
pub const MOST: usize = 1_000_000;
const LONGEST_BYTES: usize = 1 << 20;
const TOO_MANY: &str = "its fields have over 1,000,000 values, or one is over 1 MiB";

pub struct Fields<'a> {
    /// The names of levels, by their ids.
    pub levels: &'a BTreeMap<&'a str, &'a str>,
    /// The middle of cell (0, 0), and a cell's side: a point is given in cells.
    pub grid: (Vec2, f32),
    pub room: &'a mut usize,
    pub out: Vec<(String, String)>,
}

impl Fields<'_> {
    pub fn read(mut self, fields: &[Field]) -> Result<Vec<(String, String)>, String> {
        for Field { name, value } in fields {
            let text = value.map_or("null", |value| value.get());
            if text.len() > LONGEST_BYTES || name.len() > 1_000 {
                return Err(TOO_MANY.into());
            }
            let value = serde_json::from_str(text)
                .map_err(|error| format!("its field {name:?} is damaged: {error}"))?;
            self.add(name.clone(), &value)?;
        }
        Ok(self.out)
    }

    fn add(&mut self, name: String, value: &Value) -> Result<(), String> {
        *self.room = self.room.checked_sub(1).filter(|_| name.len() < 2_000).ok_or(TOO_MANY)?;
        if let (Some(x), Some(y)) = (value["cx"].as_f64(), value["cy"].as_f64()) {
            let point = self.grid.0 + vec2(x as f32, y as f32) * self.grid.1;
            self.out.extend(
                [("x", point.x), ("y", point.y)]
                    .map(|(axis, figure)| (format!("{name}.{axis}"), figure.to_string())),
            );
        }
        match value {
            Value::Null => {}
            Value::String(text) => self.out.push((name, text.clone())),
            Value::Bool(_) | Value::Number(_) => self.out.push((name, value.to_string())),
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.add(format!("{name}.{index}"), item)?;
                }
            }
            Value::Object(_) if let Some(entity) = value["entityIid"].as_str() => {
                let level = value["levelIid"].as_str().and_then(|id| self.levels.get(id));
                self.out.extend(level.map(|&level| (format!("{name}.level"), level.into())));
                self.out.push((name, entity.into()));
            }
            Value::Object(members) => {
                for (key, member) in members {
                    self.add(format!("{name}.{key}"), member)?;
                }
            }
        }
        Ok(())
    }
}
