//! Where things stand on each screen. The player is always on the left, and in portrait nearer as well.

use crate::rules::{LANE, Side};
use hotarubi_core::prelude::*;

/// The square in which guides, keys and the bot write. A player may write anywhere.
pub fn slate(screen: Vec2) -> Rect {
    match screen.y > screen.x {
        true => Rect::new(vec2(408.0, 730.0), Vec2::splat(190.0)),
        false => Rect::new(vec2(480.0, 190.0), Vec2::splat(180.0)),
    }
}

#[derive(Clone, Copy)]
pub struct Arena {
    pub sun: Vec2,
    /// The player's, then the opponent's.
    spots: [Spot; 2],
    me: Side,
}

/// Where a fighter stands.
#[derive(Clone, Copy)]
pub struct Spot {
    pub feet: Vec2,
    pub scale: f32,
    /// 1 for right, and -1 for left.
    pub facing: f32,
    pub color: Color,
}

impl Spot {
    /// A place relative to the fighter, who faces along x and is about 170 tall.
    pub fn at(self, local: Vec2) -> Vec2 {
        self.feet + local * vec2(self.facing, 1.0) * self.scale
    }

    /// Where beams leave and land.
    pub fn muzzle(self) -> Vec2 {
        self.at(vec2(74.0, -100.0))
    }

    pub fn overhead(self) -> Vec2 {
        self.at(vec2(10.0, -215.0))
    }
}

impl Arena {
    pub fn new(screen: Vec2, me: Side) -> Self {
        let (sun, near, far) = match screen.y > screen.x {
            true => (vec2(225.0, 385.0), (vec2(98.0, 835.0), 1.2), (vec2(462.0, 462.0), 0.8)),
            false => (vec2(480.0, 305.0), (vec2(118.0, 452.0), 1.1), (vec2(842.0, 452.0), 1.1)),
        };
        let spot = |(feet, scale), facing, color| Spot { feet, scale, facing, color };
        Self { sun, spots: [spot(near, 1.0, CYAN), spot(far, -1.0, PINK)], me }
    }

    pub fn spot(&self, side: Side) -> Spot {
        self.spots[usize::from(side != self.me)]
    }

    /// The point of the lane that is `distance` from `side`, and the scale of things there.
    pub fn along(&self, side: Side, distance: f32) -> (Vec2, f32) {
        let (from, to, share) = (self.spot(side), self.spot(side.other()), distance / LANE as f32);
        (from.muzzle().lerp(to.muzzle(), share), from.scale.blend(to.scale, share))
    }

    /// The way that `side` fires.
    pub fn aim(&self, side: Side) -> Vec2 {
        (self.spot(side.other()).muzzle() - self.spot(side).muzzle()).normalize()
    }

    /// A beam grows more golden with each return.
    pub fn beam_color(&self, side: Side, returns: u8) -> Color {
        let gilt = [0.0, 0.75, 0.9, 1.0][usize::from(returns.min(3))];
        self.spot(side).color.blend(Color::hex(0xffc414), gilt)
    }
}
