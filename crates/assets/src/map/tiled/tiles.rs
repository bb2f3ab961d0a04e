//! The tiles that a map uses, with their pictures.

use super::properties::properties;
use crate::map::{MAX_TILES, Tile};
use crate::{Files, image};
use hotarubi_core::{Sprite, Texture, vec2};
use std::collections::BTreeMap;
use std::path::Path;
use tiled::{FillMode, Image, ImageRect, TileRenderSize, Tileset};

/// A map is read twice: once to learn which images it shows, so that they are fetched together and no others are,
/// and then with them.
pub(super) struct Tiles<'a> {
    map_path: &'a str,
    /// Each image's path, and the colour that stands for a hole in it.
    images: Vec<(String, Option<tiled::Color>)>,
    textures: Option<Vec<Texture>>,
    /// `None` for a stray: a tile that its set does not have.
    indices: BTreeMap<(*const Tileset, u32), Option<usize>>,
    /// The name of the first stray's set, and its number there.
    first_stray: Option<(String, u32)>,
    /// Stands for each image in the first reading.
    blank: Texture,
    pub used: Vec<Tile>,
}

impl<'a> Tiles<'a> {
    pub fn new(map_path: &'a str) -> Self {
        Self {
            map_path,
            images: Vec::new(),
            textures: None,
            indices: BTreeMap::new(),
            first_stray: None,
            blank: Texture::new(1, 1, vec![0; 4]),
            used: Vec::new(),
        }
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
        self.first_stray = None;
        self.used.clear();
        Ok(())
    }

    pub fn texture(&mut self, image: &Image) -> Result<Texture, String> {
        let path = Files::named_in(self.map_path, &image.source.to_string_lossy())?;
        let wanted = (path, image.transparent_colour);
        let index = self.images.iter().position(|known| *known == wanted).unwrap_or(self.images.len());
        if let Some(textures) = &self.textures {
            return Ok(textures[index].clone());
        }
        if index >= Files::MOST {
            return Err("it is made of more than 256 files".into());
        }
        if index == self.images.len() {
            self.images.push(wanted);
        }
        Ok(self.blank.clone())
    }

    /// Its place in `used`, or `None` for a stray, which the editor also opens a map with.
    pub fn index(&mut self, set: &Tileset, id: u32) -> Result<Option<usize>, String> {
        if let Some(&index) = self.indices.get(&(set, id)) {
            return Ok(index);
        }
        if self.indices.len() as u64 >= MAX_TILES {
            return Err("it uses over 500,000 kinds of tile".into());
        }
        let tile = self.tile(set, id)?;
        let index = tile.is_some().then_some(self.used.len());
        self.indices.insert((set, id), index);
        self.used.extend(tile);
        Ok(index)
    }

    pub fn warning(&self) -> Option<String> {
        let (set, id) = self.first_stray.as_ref()?;
        Some(format!(
            "it uses tiles that are not there, which are left out: first, tile {id} of the tileset {set:?}"
        ))
    }

    fn tile(&mut self, set: &Tileset, id: u32) -> Result<Option<Tile>, String> {
        let Some(sprite) = self.picture(set, id)? else { return Ok(None) };
        let data = set.get_tile(id);
        let (mut animation, mut end) = (Vec::new(), 0);
        for frame in data.iter().flat_map(|data| &data.animation).flatten() {
            if let Some(picture) = self.picture(set, frame.tile_id)? {
                end += u64::from(frame.duration.max(1));
                animation.push((picture, end));
            }
        }
        Ok(Some(Tile {
            class: data.as_ref().map(|data| data.user_type.clone()).unwrap_or_default(),
            properties: properties(data.iter().map(|data| &data.properties)),
            offset: vec2(set.offset_x as f32, set.offset_y as f32),
            fit: (set.tile_render_size == TileRenderSize::Grid)
                .then_some(set.fill_mode == FillMode::PreserveAspectFit),
            id,
            sprite,
            animation,
        }))
    }

    fn picture(&mut self, set: &Tileset, id: u32) -> Result<Option<Sprite>, String> {
        let tile = set.get_tile(id);
        let own_image = tile.as_ref().and_then(|tile| tile.image.as_ref());
        let mut sprite = None;
        if let Some(image) = own_image.or(set.image.as_ref()).filter(|image| image.source != Path::new("")) {
            let texture = self.texture(image)?;
            if self.textures.is_none() {
                return Ok(Some(Sprite::new(&texture)));
            }
            let [left, top, size @ ..] = match tile.as_ref().and_then(|tile| tile.image_rect) {
                // The tileset notes the image's size as it was then, and the image may have been redrawn since.
                Some(ImageRect { x: 0, y: 0, width, height })
                    if [width, height] == [image.width, image.height] =>
                {
                    [0, 0, texture.size()[0], texture.size()[1]]
                }
                Some(ImageRect { x, y, width, height }) => [x, y, width, height].map(i32::cast_unsigned),
                None => cell_of(set, id, texture.size()[0]),
            };
            if !size.contains(&0) {
                sprite = Sprite::packed(&texture, [left, top], size, false, [0; 2], size);
            }
        }
        if sprite.is_none() && self.first_stray.is_none() {
            self.first_stray = Some((set.name.clone(), id));
        }
        Ok(sprite)
    }
}

/// Where a tile is in its set's one image, as left, top, width and height.
fn cell_of(set: &Tileset, id: u32, image_width: u32) -> [u32; 4] {
    let pitch = |side: u32| side.saturating_add(set.spacing);
    let fitting = pitch(image_width.saturating_sub(set.margin)) / pitch(set.tile_width).max(1);
    let columns = if set.columns == 0 { fitting.max(1) } else { set.columns };
    let start = |place: u32, side: u32| place.saturating_mul(pitch(side)).saturating_add(set.margin);
    [
        start(id % columns, set.tile_width),
        start(id / columns, set.tile_height),
        set.tile_width,
        set.tile_height,
    ]
}
