//! Everything that walks or flies, and what hurts it.

use hotarubi_core::prelude::*;
use hotarubi_core::{Layer, Restore, Teams};

// A team for each way of fighting and of being hit, so that a search meets only what it wants.
pub const SPEARS: u8 = 0;
pub const BOWS: u8 = 1;
pub const TORCHES: u8 = 2;
pub const WALKERS: u8 = 3;
pub const FLYERS: u8 = 4;
pub const GHOSTS: u8 = 5;

pub fn ours() -> Teams {
    Teams::only(SPEARS) | Teams::only(BOWS) | Teams::only(TORCHES)
}

/// The foes that have bodies.
pub fn solid() -> Teams {
    Teams::only(WALKERS) | Teams::only(FLYERS)
}

pub fn foes() -> Teams {
    solid() | Teams::only(GHOSTS)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Kind {
    Shade,
    Hound,
    Shell,
    Moth,
    Wraith,
    Ram,
    Giant,
    Spear,
    Bow,
    Torch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Harm {
    Arrow,
    Fire,
    Thunder,
    Bolt,
    Light,
    Steel,
}

pub struct Traits {
    pub radius: f32,
    pub health: f32,
    pub speed: f32,
    /// Damage a second to a body that it touches.
    pub bite: f32,
    /// Damage a second to a building; or, from a flyer or a ghost, once.
    pub batter: f32,
    /// The share of each `Harm` that it takes.
    pub weakness: [f32; 6],
}

const fn traits(radius: f32, health: f32, speed: f32, bite: f32, batter: f32, weakness: [f32; 6]) -> Traits {
    Traits { radius, health, speed, bite, batter, weakness }
}

/// In a small siege a shell must still fit a breach of one cell.
const TRAITS: [Traits; 10] = [
    traits(4.5, 4.0, 56.0, 1.5, 5.0, [0.7, 1.0, 1.0, 1.0, 0.6, 1.0]),
    traits(4.5, 5.0, 120.0, 3.0, 7.0, [0.7, 0.5, 1.0, 1.0, 0.6, 2.5]),
    traits(6.0, 24.0, 50.0, 2.0, 14.0, [0.1, 0.1, 1.0, 1.0, 0.1, 0.5]),
    traits(4.5, 2.0, 75.0, 1.0, 14.0, [1.0, 0.0, 1.0, 1.0, 1.0, 0.0]),
    traits(6.0, 6.0, 48.0, 2.0, 30.0, [0.0, 0.0, 0.0, 0.0, 1.0, 0.0]),
    traits(15.0, 600.0, 52.0, 12.0, 110.0, [0.15, 0.4, 0.15, 1.0, 0.3, 2.0]),
    traits(50.0, 23_000.0, 24.0, 60.0, 480.0, [0.15, 0.5, 0.5, 1.0, 2.0, 1.5]),
    traits(4.5, 30.0, 105.0, 5.0, 0.0, [1.0; 6]),
    traits(4.5, 10.0, 105.0, 0.5, 0.0, [1.0; 6]),
    traits(4.5, 16.0, 105.0, 1.5, 0.0, [1.0; 6]),
];

impl Kind {
    pub const FOES: [Self; 7] =
        [Self::Shade, Self::Hound, Self::Shell, Self::Moth, Self::Wraith, Self::Ram, Self::Giant];
    pub const SOLDIERS: [Self; 3] = [Self::Spear, Self::Bow, Self::Torch];

    pub fn traits(self) -> &'static Traits {
        &TRAITS[self as usize]
    }

    pub fn is_foe(self) -> bool {
        self as u8 <= Self::Giant as u8
    }

    /// Those that come in such numbers that, in a small siege, one stands for several.
    pub fn is_swarm(self) -> bool {
        self as u8 <= Self::Wraith as u8
    }

    pub fn team(self) -> u8 {
        match self {
            Self::Spear => SPEARS,
            Self::Bow => BOWS,
            Self::Torch => TORCHES,
            Self::Moth => FLYERS,
            Self::Wraith => GHOSTS,
            _ => WALKERS,
        }
    }

    pub fn layer(self) -> Layer {
        match self {
            Self::Moth => Layer::Air,
            Self::Wraith => Layer::Ghost,
            _ => Layer::Ground,
        }
    }
}

/// What each agent carries.
#[derive(Clone, Copy, Checksum, Restore)]
pub struct Unit {
    pub health: f32,
    pub kind: Kind,
    pub flash: Flash,
}
