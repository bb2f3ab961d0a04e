//! Typed rows of a buffer, read in place. Once an accessor is made, every row under its count can be read.

use super::Outcome;
use super::document::{Document, Field};
use serde_json::Value;

const BYTE: usize = 5120;
const UNSIGNED_BYTE: usize = 5121;
const SHORT: usize = 5122;
const UNSIGNED_SHORT: usize = 5123;
const UNSIGNED_INT: usize = 5125;
const FLOAT: usize = 5126;

#[derive(Clone, Copy)]
struct Rows<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: usize,
    is_normalized: bool,
}

impl<'a> Rows<'a> {
    /// `place` has a buffer view and an offset, and `format` a component type.
    fn new(
        document: &'a Document,
        place: &Value,
        format: &Value,
        width: usize,
        count: usize,
    ) -> Outcome<Self> {
        let component = format["componentType"].whole().unwrap_or(0);
        let size = width
            * match component {
                BYTE | UNSIGNED_BYTE => 1,
                SHORT | UNSIGNED_SHORT => 2,
                UNSIGNED_INT | FLOAT => 4,
                _ => return Err("an accessor has no known component type".into()),
            };
        let (bytes, stride) = document.view(&place["bufferView"])?;
        let stride = stride.unwrap_or(size);
        let needed = count.checked_sub(1).map_or(0, |last| last as u64 * stride as u64 + size as u64);
        let bytes =
            bytes.get(place["byteOffset"].whole().unwrap_or(0)..).filter(|rest| rest.len() as u64 >= needed);
        let bytes = bytes.ok_or("an accessor reaches past the end of its buffer view")?;
        Ok(Self { bytes, stride, component, is_normalized: format["normalized"] == true })
    }

    /// An index past 2²⁴ is rounded, and is past every limit anyway.
    fn get(&self, row: usize, column: usize) -> f32 {
        let row = &self.bytes[row * self.stride..];
        let (two, four) = (|| row.as_chunks::<2>().0[column], || row.as_chunks::<4>().0[column]);
        let (value, full) = match self.component {
            BYTE => (f32::from(row[column] as i8), 127.0),
            UNSIGNED_BYTE => (f32::from(row[column]), 255.0),
            SHORT => (f32::from(i16::from_le_bytes(two())), 32_767.0),
            UNSIGNED_SHORT => (f32::from(u16::from_le_bytes(two())), 65_535.0),
            UNSIGNED_INT => return u32::from_le_bytes(four()) as f32,
            _ => return Some(f32::from_le_bytes(four())).filter(|value| value.is_finite()).unwrap_or(0.0),
        };
        if self.is_normalized { (value / full).max(-1.0) } else { value }
    }
}

#[derive(Clone, Copy)]
pub struct Accessor<'a> {
    pub count: usize,
    pub width: usize,
    /// With none, every row that is not sparse is zero.
    dense: Option<Rows<'a>>,
    /// A count of rows that are replaced, their rising indices, and their values.
    sparse: Option<(usize, Rows<'a>, Rows<'a>)>,
}

impl<'a> Accessor<'a> {
    pub fn new(document: &'a Document, index: &Value) -> Outcome<Self> {
        let json = document.item("accessors", index)?;
        let count = json["count"].whole().ok_or("an accessor has no count")?;
        let width = match json["type"].as_str() {
            Some("SCALAR") => 1,
            Some("VEC2") => 2,
            Some("VEC3") => 3,
            Some("VEC4") => 4,
            Some("MAT4") => 16,
            _ => return Err("an accessor has a type that does not suit its use".into()),
        };
        // Old UniVRM wrote -1 for no view, and an empty `sparse` for none.
        let dense =
            json["bufferView"].whole().map(|_| Rows::new(document, json, json, width, count)).transpose()?;
        let (indices, values) = (&json["sparse"]["indices"], &json["sparse"]["values"]);
        let sparse = match json["sparse"]["count"].whole() {
            Some(count @ 1..) => Some((
                count,
                Rows::new(document, indices, indices, 1, count)?,
                Rows::new(document, values, json, width, count)?,
            )),
            _ => None,
        };
        Ok(Self { count, width, dense, sparse })
    }

    /// One that may be absent, and otherwise has at least `count` rows.
    pub fn optional(document: &'a Document, index: &Value, count: usize) -> Outcome<Option<Self>> {
        match index.whole().map(|_| Self::new(document, index)).transpose()? {
            Some(accessor) if accessor.count < count => Err("an accessor has too few elements".into()),
            found => Ok(found),
        }
    }

    /// A row. Columns that it lacks keep their values from `row`.
    pub fn get<const N: usize>(&self, index: usize, mut row: [f32; N]) -> [f32; N] {
        self.fill(index, &mut row);
        row
    }

    pub fn fill(&self, index: usize, row: &mut [f32]) {
        let source = self.replacement(index).or(self.dense.map(|rows| (rows, index)));
        for (column, value) in row.iter_mut().enumerate().take(self.width) {
            *value = source.map_or(0.0, |(rows, index)| rows.get(index, column));
        }
    }

    fn replacement(&self, index: usize) -> Option<(Rows<'a>, usize)> {
        let (count, indices, values) = self.sparse?;
        let mut left = 0..count;
        while !left.is_empty() {
            let middle = left.start.midpoint(left.end);
            match (indices.get(middle, 0) as usize).cmp(&index) {
                std::cmp::Ordering::Equal => return Some((values, middle)),
                std::cmp::Ordering::Less => left.start = middle + 1,
                std::cmp::Ordering::Greater => left.end = middle,
            }
        }
        None
    }
}
