//! What a cell holds.

use super::Properties;
use hotarubi_core::{Sprite, Vec2};

/// A kind of tile, as its tileset has it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tile {
    /// Its number in its tileset, or its value in an IntGrid.
    pub id: u32,
    /// Its class, which may be empty.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
    pub(super) sprite: Sprite,
    /// Each picture of its animation, and the millisecond on which that ends.
    pub(super) animation: Vec<(Sprite, u64)>,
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
    #[cfg(feature = "tiled")]
    pub(super) fn reach(&self) -> f32 {
        let sprites = self.animation.iter().map(|frame| &frame.0).chain([&self.sprite]);
        sprites.map(|sprite| sprite.size().max_element()).fold(0.0, f32::max)
            + self.offset.abs().max_element()
    }
}
