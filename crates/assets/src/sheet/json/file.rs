//! One JSON file, as Aseprite and TexturePacker write it.

use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::marker::PhantomData;

#[derive(Deserialize)]
pub struct Pack {
    pub frames: Option<Listed<Frame>>,
    /// TexturePacker's form for Phaser, with every pack in one file.
    #[serde(default)]
    pub textures: Vec<Page>,
    pub animations: Option<Listed<Vec<String>>>,
    #[serde(default)]
    pub meta: Meta,
}

#[derive(Deserialize)]
pub struct Page {
    pub image: Option<String>,
    pub frames: Listed<Frame>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Meta {
    pub app: String,
    pub image: Option<String>,
    #[serde(rename = "frameTags")]
    pub tags: Vec<Tag>,
    pub related_multi_packs: Vec<String>,
}

impl Meta {
    pub fn is_of_aseprite(&self) -> bool {
        ["aseprite", "libresprite"].iter().any(|app| self.app.to_lowercase().contains(app))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub filename: Option<String>,
    /// Its width and height are those before it was turned.
    pub frame: Area,
    #[serde(default)]
    pub rotated: bool,
    pub sprite_source_size: Option<Trimmed>,
    pub source_size: Option<Size>,
    pub pivot: Option<Point>,
    pub anchor: Option<Point>,
    pub duration: Option<f32>,
}

#[derive(Deserialize)]
pub struct Area {
    #[serde(deserialize_with = "whole")]
    pub x: u32,
    #[serde(deserialize_with = "whole")]
    pub y: u32,
    #[serde(deserialize_with = "whole")]
    pub w: u32,
    #[serde(deserialize_with = "whole")]
    pub h: u32,
}

#[derive(Deserialize)]
pub struct Trimmed {
    #[serde(deserialize_with = "whole")]
    pub x: i32,
    #[serde(deserialize_with = "whole")]
    pub y: i32,
    #[serde(default, deserialize_with = "whole")]
    pub w: i32,
    #[serde(default, deserialize_with = "whole")]
    pub h: i32,
}

#[derive(Deserialize)]
pub struct Size {
    #[serde(deserialize_with = "whole")]
    pub w: u32,
    #[serde(deserialize_with = "whole")]
    pub h: u32,
}

#[derive(Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Deserialize)]
pub struct Tag {
    pub name: String,
    #[serde(deserialize_with = "whole")]
    pub from: usize,
    #[serde(deserialize_with = "whole")]
    pub to: usize,
    pub direction: Option<String>,
    /// Aseprite writes this number as a string.
    pub repeat: Option<serde_json::Value>,
}

/// A script that has been over the file may have written 1 as 1.0.
fn whole<'a, D: Deserializer<'a>, T: TryFrom<i64>>(json: D) -> Result<T, D::Error> {
    let number = f64::deserialize(json)?;
    let fitting = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
    fitting.ok_or_else(|| D::Error::custom("a figure is out of range or not whole"))
}

/// An array, or an object's values with their keys: in the file's order, and with any repeats.
pub struct Listed<T>(pub Vec<(String, T)>);

impl<'a, T: Deserialize<'a>> Deserialize<'a> for Listed<T> {
    fn deserialize<D: Deserializer<'a>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(Lister(PhantomData))
    }
}

struct Lister<T>(PhantomData<T>);

impl<'a, T: Deserialize<'a>> Visitor<'a> for Lister<T> {
    type Value = Listed<T>;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("an array or an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Listed<T>, A::Error> {
        std::iter::from_fn(|| object.next_entry().transpose()).collect::<Result<_, _>>().map(Listed)
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut array: A) -> Result<Listed<T>, A::Error> {
        let items = std::iter::from_fn(|| array.next_element().transpose());
        items.map(|item| Ok((String::new(), item?))).collect::<Result<_, _>>().map(Listed)
    }
}
