//! A whole crowd of sprites, or many copies of one, in one draw.

use super::frame::Frame;
use super::list::{Costume, Item, MAX_COSTUMES};
use super::sprites::flags;
use crate::art::{Color, Flash, Sprite};
use glam::Vec2;
use hotarubi_crowd::Crowd;

/// Styles the crowd or copies of sprites that were just drawn. It can be ignored.
pub struct SpriteCrowdStyle<'a> {
    costumes: &'a mut [Costume],
    layer: &'a mut i8,
}

impl SpriteCrowdStyle<'_> {
    fn each(self, change: impl Fn(&mut Costume)) -> Self {
        self.costumes.iter_mut().for_each(change);
        self
    }

    /// Multiplies each sprite's size. In a crowd, its width starts as its agent's.
    pub fn scale(self, scale: f32) -> Self {
        self.each(|costume| costume.corners.as_flattened_mut().iter_mut().for_each(|figure| *figure *= scale))
    }

    /// Mirrors the agents that are right of a point of the world, so that sprites drawn facing right look at it.
    pub fn facing(self, point: Vec2) -> Self {
        self.each(|costume| (costume.target, costume.turning) = (point.into(), 1))
    }

    /// Turns each agent's right side toward a point of the world, as suits a view from above.
    pub fn heading_for(self, point: Vec2) -> Self {
        self.each(|costume| (costume.target, costume.turning) = (point.into(), 2))
    }

    /// Multiplies their colours and opacity.
    pub fn tint(self, color: Color) -> Self {
        self.each(|costume| costume.tint = color.to_array())
    }

    /// Higher layers are in front. The default is 0.
    pub fn layer(self, layer: i8) -> Self {
        *self.layer = layer;
        self
    }
}

impl Frame {
    /// As [`crowd`](Self::crowd), with `dress` picking among `sprites`. [`figures`](Self::figures) does more, for
    /// half as much again to pack.
    ///
    /// # Panics
    /// Past 128 sprites over a frame's crowds, if those of one crowd are from two textures, or past
    /// [`Config::max_agents`](crate::Config::max_agents).
    pub fn sprite_crowd<T: Copy>(
        &mut self,
        crowd: &Crowd<T>,
        sprites: &[Sprite],
        dress: impl Fn(&T) -> (usize, Flash),
    ) -> SpriteCrowdStyle<'_> {
        let first = self.list.costumes.len();
        assert!(!sprites.is_empty(), "crowds take 1 to 128 sprites");
        let texture = &sprites[0].texture;
        let is_one = sprites.iter().all(|sprite| sprite.texture.shares_pixels(texture));
        assert!(is_one, "the sprites of a crowd must be parts of one texture");
        let packing = self.pack(crowd, first..first + sprites.len(), dress);
        assert!(first + packing.skins.len() <= MAX_COSTUMES, "crowds take 1 to 128 sprites");
        for index in 0..packing.skins.len() {
            let sprite = &sprites[index.min(sprites.len() - 1)];
            self.add_costume(sprite, 2.0 / sprite.size.x);
        }
        let item = Item::SpriteCrowd(texture.clone(), packing.records);
        self.add_dressed(item, first, first.wrapping_sub(packing.skins.start))
    }

    /// A copy of `sprite` at each of `places` in the scene, as for bullets: the quickest way to draw thousands. Copies
    /// past [`Config::max_sprites`](crate::Config::max_sprites) in a frame are not drawn.
    ///
    /// # Panics
    /// Past 128 sprites over a frame's crowds and copies.
    pub fn sprites(
        &mut self,
        sprite: &Sprite,
        places: impl IntoIterator<Item = Vec2>,
    ) -> SpriteCrowdStyle<'_> {
        let (costume, listed) = (self.list.costumes.len(), &mut self.list.places);
        assert!(costume < MAX_COSTUMES, "crowds and copies take at most 128 sprites");
        let (start, room) = (listed.len(), listed.capacity() - listed.len());
        listed.extend(places.into_iter().take(room).map(|place| place.to_array()));
        let item = Item::Copies(sprite.texture.clone(), start..listed.len(), costume as u8);
        self.add_costume(sprite, 1.0);
        self.add_dressed(item, costume, 0)
    }

    pub(super) fn add_costume(&mut self, sprite: &Sprite, scale: f32) {
        let (center, zoom) = self.list.camera;
        let [origin, right, bottom] =
            sprite.corners.map(|corner| (corner - sprite.pivot * sprite.size) * scale);
        self.list.costumes.push(Costume {
            texels: sprite.texels.map(f32::from),
            tint: [1.0; 4],
            corners: [origin, right - origin, bottom - origin].map(Vec2::into),
            target: [0.0; 2],
            camera: [center.x, center.y, zoom, 0.0],
            flags: flags(sprite, self.list.is_pixel_perfect).into(),
            turning: 0,
            first_sprite: 0,
            padding: 0,
        });
    }

    fn add_dressed(&mut self, item: Item, first_costume: usize, shift: usize) -> SpriteCrowdStyle<'_> {
        let entry = self.add_crowd(item, shift);
        let layer = &mut self.list.entries.get_mut(entry).unwrap_or(&mut self.overflow).layer;
        SpriteCrowdStyle { costumes: &mut self.list.costumes[first_costume..], layer }
    }
}
