//! What can be built, and its figures at each of three levels.

use super::land::{CELL, center_of};
use hotarubi_core::prelude::*;
use hotarubi_core::{Restore, WallId};

pub const TOP_LEVEL: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Plan {
    Wall,
    Arrows,
    Fire,
    Thunder,
    Ballista,
    Lantern,
    House,
    Keep,
}

pub struct Figures {
    /// Of building it, and of each upgrade.
    pub price: [u32; 3],
    pub health: [f32; 3],
    pub range: f32,
    /// Arrows a second, a blaze's radius, foes struck, a bolt's damage, light's damage a second, or coins at dawn.
    pub power: [f32; 3],
}

const TOWER: [f32; 3] = [300.0, 500.0, 800.0];
const FIGURES: [Figures; 8] = [
    Figures { price: [8, 12, 24], health: [400.0, 1_000.0, 2_400.0], range: 0.0, power: [0.0; 3] },
    Figures { price: [60, 60, 120], health: TOWER, range: 400.0, power: [40.0, 80.0, 160.0] },
    Figures { price: [100, 90, 180], health: TOWER, range: 320.0, power: [34.0, 47.0, 64.0] },
    Figures { price: [90, 80, 160], health: TOWER, range: 260.0, power: [6.0, 12.0, 24.0] },
    Figures { price: [110, 100, 200], health: TOWER, range: 480.0, power: [150.0, 300.0, 600.0] },
    Figures { price: [30, 30, 60], health: TOWER, range: 190.0, power: [18.0, 36.0, 72.0] },
    Figures { price: [60, 90, 130], health: TOWER, range: 0.0, power: [30.0, 65.0, 110.0] },
    Figures { price: [0; 3], health: [4_000.0; 3], range: 0.0, power: [0.0; 3] },
];

impl Plan {
    pub const TOWERS: [Self; 4] = [Self::Arrows, Self::Fire, Self::Thunder, Self::Ballista];

    pub fn figures(self) -> &'static Figures {
        &FIGURES[self as usize]
    }

    pub fn shape_at(self, cell: IVec2) -> Wall {
        Wall::block(center_of(cell), Vec2::splat(if self == Self::Keep { 3.0 * CELL } else { CELL }))
    }
}

#[derive(Clone, Copy, Checksum, Restore)]
pub struct Building {
    pub plan: Plan,
    pub cell: IVec2,
    pub level: u8,
    /// The share that is left.
    pub health: f32,
    /// `None` in a ruin.
    pub wall: Option<WallId>,
    /// All that was paid for it.
    pub worth: u32,
    /// Shots that are ready, or the share of one.
    pub charge: f32,
    pub target: Option<Handle>,
    /// The step of its latest damage, or 0.
    pub struck_on: u32,
}

impl Building {
    pub fn at(&self) -> Vec2 {
        center_of(self.cell)
    }

    pub fn stands(&self) -> bool {
        self.wall.is_some()
    }

    pub fn power(&self) -> f32 {
        self.plan.figures().power[usize::from(self.level)]
    }
}
