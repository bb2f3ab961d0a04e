//! What falls out of bricks.

use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Power {
    /// Each ball becomes three.
    Multiball,
    Wide,
    /// The paddle fires by itself, through steel.
    Laser,
    /// Balls burn through bricks without bouncing.
    Fireball,
    Life,
}

impl Power {
    pub fn random(rng: &mut Rng) -> Self {
        match rng.below(20) {
            0..7 => Self::Multiball,
            7..12 => Self::Wide,
            12..16 => Self::Laser,
            16..19 => Self::Fireball,
            _ => Self::Life,
        }
    }

    /// Its name, the mark on its capsule, and its colour.
    pub fn look(self) -> (Phrase, &'static str, Color) {
        match self {
            Self::Multiball => (Phrase::new("MULTIBALL", "マルチボール"), "×3", CYAN),
            Self::Wide => (Phrase::new("WIDE", "ワイド"), "←→", LIME),
            Self::Laser => (Phrase::new("LASER", "レーザー"), "↑↑", VIOLET),
            Self::Fireball => (Phrase::new("FIREBALL", "ファイア"), "F", ORANGE),
            Self::Life => (Phrase::new("EXTRA LIFE", "1UP"), "+1", PINK),
        }
    }
}

#[derive(Clone, Copy, Debug, Checksum, Restore)]
pub struct Capsule {
    pub power: Power,
    pub at: Smooth<Vec2>,
}

impl Capsule {
    pub const SIZE: Vec2 = vec2(42.0, 22.0);
    /// In pixels a second.
    pub const SPEED: f32 = 160.0;
}

/// The powers that wear off.
#[derive(Default, Checksum, Restore)]
pub struct Boosts {
    pub wide: Timer,
    pub laser: Timer,
    pub fireball: Timer,
}
