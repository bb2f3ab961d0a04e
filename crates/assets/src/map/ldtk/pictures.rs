//! The images that some levels show, and the tiles that are cut from them.

use super::file::{Layer, Level, Tileset};
use crate::map::{Properties, Tile};
use crate::{Decode, Files, image};
use hotarubi_core::{Sprite, Texture, Vec2};
use std::collections::{BTreeMap, BTreeSet};

pub struct Pictures<'a> {
    /// By the name that the project gives each.
    textures: BTreeMap<&'a str, Texture>,
    sets: BTreeMap<i64, &'a Tileset>,
    /// The properties of a set's tile, in the file's order.
    notes: BTreeMap<(i64, u32), Notes<'a>>,
}

#[derive(Default)]
struct Notes<'a> {
    tags: BTreeSet<&'a str>,
    first_tag: &'a str,
    data: Option<&'a str>,
}

impl<'a> Pictures<'a> {
    /// An image that only entities show may be missing or unreadable: such icons are often left with the editor.
    pub fn fetch(
        path: &str,
        sets: &'a [Tileset],
        levels: &[(&'a Level, Vec<Layer>)],
        files: &Files,
    ) -> Result<Self, String> {
        let sets: BTreeMap<_, _> = sets.iter().map(|set| (set.uid, set)).collect();
        let image_of = |uid: i64| sets.get(&uid)?.rel_path.as_deref();
        let (mut needed, mut icons) = (BTreeSet::new(), BTreeSet::new());
        for (level, layers) in levels {
            needed.extend(level.bg_rel_path.as_deref().filter(|_| level.backdrop.is_some()));
            for layer in layers {
                let has_tiles = !(layer.auto_layer_tiles.is_empty() && layer.grid_tiles.is_empty());
                needed.extend(layer.tileset.filter(|_| has_tiles).and_then(image_of));
                let pictures = layer.entity_instances.iter().flat_map(|entity| &entity.picture);
                icons.extend(pictures.filter_map(|picture| image_of(picture.tileset_uid)));
            }
        }
        if needed.len() + icons.len() > 2 * Files::MOST {
            return Err("it is made of more than 256 files".into());
        }
        let (mut names, mut paths) = (Vec::new(), Vec::new());
        for &name in needed.union(&icons) {
            let image = Files::named_in(path, name)?;
            if needed.contains(name) || !is_useless(&image, files) {
                names.push(name);
                paths.push(image);
            }
        }
        let textures =
            names.into_iter().zip(image::decode_all(&paths, files)?.into_iter().map(Texture::nearest));
        Ok(Self { textures: textures.collect(), notes: notes(sets.values().copied()), sets })
    }

    pub fn set(&self, uid: i64) -> Option<&'a Tileset> {
        self.sets.get(&uid).copied()
    }

    /// `area` is left, top, width and height. `None` if the image does not have it.
    pub fn cut(&self, image: &str, area: [i32; 4]) -> Option<Sprite> {
        let [left, top, size @ ..] = area.map(i32::cast_unsigned);
        Sprite::packed(
            self.textures.get(image).filter(|_| !size.contains(&0))?,
            [left, top],
            size,
            false,
            [0; 2],
            size,
        )
    }

    pub fn whole(&self, image: &str) -> Option<Sprite> {
        self.textures.get(image).map(Sprite::new)
    }

    /// Its first enum tag is its class, and each is a true property.
    pub fn tile(&self, set: i64, id: u32, sprite: Sprite) -> Tile {
        let Some(notes) = self.notes.get(&(set, id)) else { return tile(id, "", Vec::new(), sprite) };
        let tags = notes.tags.iter().map(|&tag| (tag.into(), "true".into()));
        tile(
            id,
            notes.first_tag,
            tags.chain(notes.data.map(|data| ("data".into(), data.into()))).collect(),
            sprite,
        )
    }
}

/// A file that has yet to come is not, and nor is a PNG, whose damage is worth a refusal.
fn is_useless(path: &str, files: &Files) -> bool {
    files.is_there(path).is_some()
        && !files.read(path).is_ok_and(|bytes| bytes.starts_with(b"\x89PNG"))
        && Texture::decode(path, files).is_err()
}

fn notes<'a>(sets: impl Iterator<Item = &'a Tileset>) -> BTreeMap<(i64, u32), Notes<'a>> {
    let mut notes: BTreeMap<_, Notes> = BTreeMap::new();
    for set in sets {
        for tag in set.enum_tags.iter().rev() {
            for &id in &tag.tile_ids {
                let own = notes.entry((set.uid, id)).or_default();
                own.tags.insert(&tag.enum_value_id);
                own.first_tag = &tag.enum_value_id;
            }
        }
        for note in &set.custom_data {
            notes.entry((set.uid, note.tile_id)).or_default().data = Some(&note.data);
        }
    }
    notes
}

pub fn tile(id: u32, class: &str, mut properties: Vec<(String, String)>, sprite: Sprite) -> Tile {
    // The editor may capitalise a name.
    let is_one_way = |name: &str| name.eq_ignore_ascii_case("one_way") || name.eq_ignore_ascii_case("oneway");
    if is_one_way(class) || properties.iter().any(|(name, _)| is_one_way(name)) {
        properties.push(("one_way".into(), "true".into()));
    }
    let (class, properties) = (class.into(), Properties::new(properties));
    Tile { id, class, properties, sprite, animation: Vec::new(), offset: Vec2::ZERO, fit: Some(false) }
}
