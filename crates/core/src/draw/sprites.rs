//! Textured sprites. Neighbours in a frame that share a texture are one draw.

use super::frame::{Frame, REACH, Target};
use super::list::{Entry, Item, SpriteInstance};
use crate::art::{Color, Sprite};
use crate::math::{cos, sin};
use glam::Vec2;

/// Styles a sprite, which is drawn when this is dropped. It can be ignored.
pub struct SpriteStyle<'a> {
    frame: &'a mut Frame,
    sprite: &'a Sprite,
    at: Vec2,
    pivot: Vec2,
    scale: Vec2,
    /// Where the sprite's x axis points.
    heading: Vec2,
    tint: [u8; 4],
    /// As [`SpriteInstance::style`].
    style: [u8; 4],
    layer: i8,
}

pub(super) fn to_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

pub(super) fn flags(sprite: &Sprite, is_pixel_perfect: bool) -> u8 {
    sprite.trimmed
        | if is_pixel_perfect || sprite.texture.parts().1.is_nearest { SpriteInstance::NEAREST } else { 0 }
}

impl SpriteStyle<'_> {
    /// Multiplies its size.
    #[inline]
    pub fn scale(mut self, scale: f32) -> Self {
        self.scale *= scale;
        self
    }

    /// Stretches it to a width and height, whatever its scale was before.
    #[inline]
    pub fn size(mut self, size: Vec2) -> Self {
        self.scale = self.scale.signum() * size / self.sprite.size;
        self
    }

    /// Mirrors it about its pivot, left to right and top to bottom. That comes before any turn.
    #[inline]
    pub fn flip(mut self, across: bool, down: bool) -> Self {
        self.scale *= Vec2::from([across, down].map(|flips| if flips { -1.0 } else { 1.0 }));
        self
    }

    /// Turns it clockwise about its pivot, by `angle` radians.
    #[inline]
    pub fn rotate(mut self, angle: f32) -> Self {
        self.heading = self.heading.rotate(Vec2::new(cos(angle), sin(angle)));
        self
    }

    /// Turns it so that its right side leads along `direction`.
    #[inline]
    pub fn heading(mut self, direction: Vec2) -> Self {
        self.heading = direction.normalize_or(Vec2::X);
        self
    }

    /// Overrides [`Sprite::pivot`].
    #[inline]
    pub fn pivot(mut self, pivot: Vec2) -> Self {
        self.pivot = pivot;
        self
    }

    /// Multiplies its colours and opacity.
    #[inline]
    pub fn tint(mut self, color: Color) -> Self {
        self.tint = color.to_array().map(to_byte);
        self
    }

    /// Whitens it by an amount from 0 to 1, such as `frame.now(flash)`.
    #[inline]
    pub fn flash(mut self, amount: f32) -> Self {
        self.style[1] = to_byte(amount * self.frame.list.hit_flash);
        self
    }

    /// Brightens it so that it blooms, by up to 7.
    #[inline]
    pub fn glow(mut self, strength: f32) -> Self {
        self.style[2] = (strength * 32.0) as u8;
        self
    }

    /// Adds its light to what is behind, instead of covering that.
    #[inline]
    pub fn additive(mut self) -> Self {
        self.style[0] |= SpriteInstance::ADDITIVE;
        self
    }

    /// Shows its pixels as sharp squares, whatever its texture says.
    #[inline]
    pub fn nearest(mut self) -> Self {
        self.style[0] |= SpriteInstance::NEAREST;
        self
    }

    /// Blends its pixels smoothly, whatever its texture says.
    #[inline]
    pub fn linear(mut self) -> Self {
        self.style[0] &= !SpriteInstance::NEAREST;
        self
    }

    /// Higher layers are in front. The default is 0.
    #[inline]
    pub fn layer(mut self, layer: i8) -> Self {
        self.layer = layer;
        self
    }
}

/// To the nearest 256th, below 16,384. Sums of such figures are exact, so tiles that share a corner leave no crack.
#[inline]
fn on_grid(point: Vec2) -> Vec2 {
    (point + 49_152.0) - 49_152.0
}

impl Drop for SpriteStyle<'_> {
    #[inline]
    fn drop(&mut self) {
        let Self { sprite, heading, scale, layer, .. } = *self;
        let (camera, middle) = (self.frame.target.camera, self.frame.list.screen / 2.0);
        let offset = |corner: Vec2| heading.rotate((corner - self.pivot * sprite.size) * scale);
        let (mut at, mut shift) = (self.at, middle - camera.center * camera.zoom);
        if self.frame.list.is_pixel_perfect {
            // By the untrimmed corner, so that the frames of an animation move as one.
            let corner = (at + offset(Vec2::ZERO)) * camera.zoom;
            at += ((corner + 0.5).floor() - corner) / camera.zoom;
            shift = (shift + 0.499).floor();
        }
        let [origin, right, bottom] =
            sprite.corners.map(|corner| on_grid((at + offset(corner)) * camera.zoom + shift));
        let (across, down) = (right - origin, bottom - origin);
        // It fails on a NaN, which keeps that from the GPU.
        let window = self.frame.target.window;
        let reach = (window.size + across.abs() + down.abs()) / 2.0 + REACH;
        if (right.midpoint(bottom) - window.center).abs().cmplt(reach).all() {
            let (texels, tint, style) = (sprite.texels, self.tint, self.style);
            let corners = [origin, across, down].map(Vec2::into);
            self.frame.add_sprite(sprite, layer, SpriteInstance { corners, texels, tint, style });
        }
    }
}

impl Frame {
    /// A picture, with its pivot on `at`. A frame holds [`Config::max_sprites`](crate::Config::max_sprites).
    #[inline]
    pub fn sprite<'a>(&'a mut self, sprite: &'a Sprite, at: Vec2) -> SpriteStyle<'a> {
        let style = [flags(sprite, self.list.is_pixel_perfect), 0, 0, 0];
        SpriteStyle {
            frame: self,
            sprite,
            at,
            pivot: sprite.pivot,
            scale: Vec2::ONE,
            heading: Vec2::X,
            tint: [u8::MAX; 4],
            style,
            layer: 0,
        }
    }

    #[inline]
    pub(super) fn add_sprite(&mut self, sprite: &Sprite, layer: i8, instance: SpriteInstance) {
        let (index, Target { plane, clip, .. }) = (self.list.sprites.len(), self.target);
        if index >= self.max_sprites && index >= self.max_sprites + self.spare_room() {
            return;
        }
        let list = &mut self.list;
        list.sprites.push(instance);
        match list.entries.last_mut() {
            Some(Entry {
                item: Item::Sprites(texture, range),
                plane: its_plane,
                layer: its_layer,
                clip: its_clip,
                ..
            }) if (*its_plane, *its_layer, *its_clip, range.end) == (plane, layer, clip, index)
                && texture.shares_pixels(&sprite.texture) =>
            {
                range.end += 1;
            }
            _ => self.add(Item::Sprites(sprite.texture.clone(), index..index + 1), true).layer = layer,
        }
    }
}
