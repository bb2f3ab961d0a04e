//! The tiles that a map uses, with their pictures.

use super::Properties;
use crate::{Files, image};
use hotarubi_core::{Sprite, Texture, Vec2, vec2};
use std::collections::BTreeMap;
use tiled::{FillMode, Image, TileRenderSize, Tileset};

/// A kind of tile, as its tileset has it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tile {
    /// Its number in its tileset.
    pub id: u32,
    /// Its class, which may be empty.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
    pub(super) sprite: Sprite,
    /// Each picture of its animation, and the millisecond on which that ends.
    animation: Vec<(Sprite, u64)>,
    pub(super) offset: Vec2,
    /// `Some` if it is scaled to its cell, with whether it keeps its proportions.
    pub(super) fit: Option<bool>,
}

impl Tile {
    /// Its picture at this time, such as `frame.time()`.
    pub fn sprite(&self, seconds: f32) -> &Sprite {
        let Some(&(_, round)) = self.animation.last() else { return &self.sprite };
        let now = (f64::from(seconds) * 1000.0 + 0.5) as u64 % round;
        &self.animation[self.animation.partition_point(|frame| frame.1 <= now)].0
    }

    /// The longest side of any of its pictures, plus its offset.
    pub(super) fn reach(&self) -> f32 {
        let sprites = self.animation.iter().map(|frame| &frame.0).chain([&self.sprite]);
        sprites.map(|sprite| sprite.size().max_element()).fold(0.0, f32::max)
            + self.offset.abs().max_element()
    }
}

/// A map is read twice: once to learn which images it shows, so that they are fetched together and no others are,
/// and then with them.
pub(super) struct Tiles<'a> {
    map_path: &'a str,
    /// Each image's path, and the colour that stands for a hole in it.
    images: Vec<(String, Option<tiled::Color>)>,
    textures: Option<Vec<Texture>>,
    indices: BTreeMap<(*const Tileset, u32), usize>,
    pub used: Vec<Tile>,
}

impl<'a> Tiles<'a> {
    pub fn new(map_path: &'a str) -> Self {
        Self { map_path, images: Vec::new(), textures: None, indices: BTreeMap::new(), used: Vec::new() }
    }

    /// Decodes the images that the first reading asked for, and readies the second.
    pub fn fetch(&mut self, files: &Files) -> Result<(), String> {
        let paths: Vec<_> = self.images.iter().map(|image| image.0.clone()).collect();
        let keyed =
            image::decode_all(&paths, files)?.into_iter().zip(&self.images).map(|(texture, (_, hole))| {
                let Some(tiled::Color { red, green, blue, .. }) = *hole else { return texture.nearest() };
                let ([width, height], mut rgba) = (texture.size(), texture.rgba().to_vec());
                let holes =
                    rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[..3] == [red, green, blue]);
                holes.for_each(|pixel| pixel[3] = 0);
                Texture::new(width, height, rgba).nearest()
            });
        self.textures = Some(keyed.collect());
        self.indices.clear();
        self.used.clear();
        Ok(())
    }

    /// A part of an image as left, top, width and height, or all of it.
    pub fn sprite(&mut self, image: &Image, part: Option<[u32; 4]>) -> Result<Sprite, String> {
        let wanted =
            (Files::named_in(self.map_path, &image.source.to_string_lossy())?, image.transparent_colour);
        let index = self.images.iter().position(|known| *known == wanted).unwrap_or(self.images.len());
        let Some(textures) = &self.textures else {
            if index >= Files::MOST {
                return Err("it is made of more than 256 files".into());
            }
            self.images.extend((index == self.images.len()).then_some(wanted));
            return Ok(Sprite::new(&Texture::new(1, 1, vec![0; 4])));
        };
        let (texture, [width, height]) = (&textures[index], textures[index].size());
        let [left, top, size @ ..] = part.unwrap_or([0, 0, width, height]);
        let outside =
            || format!("it uses a tile that is not within {}, which is {width} × {height} pixels", wanted.0);
        Sprite::packed(texture, [left, top], size, false, [0; 2], size)
            .filter(|_| !size.contains(&0))
            .ok_or_else(outside)
    }

    pub fn index(&mut self, set: &Tileset, id: u32) -> Result<usize, String> {
        if let Some(&index) = self.indices.get(&(set, id)) {
            return Ok(index);
        }
        let (sprite, data) = (self.picture(set, id)?, set.get_tile(id));
        let (mut animation, mut end) = (Vec::new(), 0);
        for frame in data.iter().flat_map(|data| &data.animation).flatten() {
            end += u64::from(frame.duration.max(1));
            animation.push((self.picture(set, frame.tile_id)?, end));
        }
        self.indices.insert((set, id), self.used.len());
        self.used.push(Tile {
            class: data.as_ref().map(|data| data.user_type.clone()).unwrap_or_default(),
            properties: Properties::new(data.iter().map(|data| &data.properties)),
            offset: vec2(set.offset_x as f32, set.offset_y as f32),
            fit: (set.tile_render_size == TileRenderSize::Grid)
                .then_some(set.fill_mode == FillMode::PreserveAspectFit),
            id,
            sprite,
            animation,
        });
        Ok(self.used.len() - 1)
    }

    fn picture(&mut self, set: &Tileset, id: u32) -> Result<Sprite, String> {
        let lacks = || format!("it uses tile {id} of the tileset {:?}, which has no such tile", set.name);
        let tile = set.get_tile(id).ok_or_else(lacks)?;
        if let Some(image) = &tile.image {
            let part = tile.image_rect.map(|part| [part.x, part.y, part.width, part.height]);
            // The tileset notes the image's size as it was then, and the image may have been redrawn since.
            let part = part.filter(|&part| part != [0, 0, image.width, image.height]);
            return self.sprite(image, part.map(|part| part.map(i32::cast_unsigned)));
        }
        let (image, columns) = (set.image.as_ref().ok_or_else(lacks)?, set.columns.max(1));
        let start = |place: u32, side: u32| {
            place.saturating_mul(side.saturating_add(set.spacing)).saturating_add(set.margin)
        };
        let (left, top) = (start(id % columns, set.tile_width), start(id / columns, set.tile_height));
        self.sprite(image, Some([left, top, set.tile_width, set.tile_height]))
    }
}
