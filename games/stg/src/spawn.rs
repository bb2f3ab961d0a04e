//! The ways that hazards come.

use crate::hazard::{Hazard, Kind};
use crate::player::FIELD;
use hotarubi_core::prelude::*;

/// The speed of the ground, and so of what stands on it, in units a second.
pub const GROUND_SPEED: f32 = 25.0;
/// From a bolt's firing to its landing.
const BOLT_SECONDS: f32 = 1.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spawn {
    /// It weaves toward her, or toward anywhere.
    Invader,
    /// An invader that fires at her.
    Gunner,
    /// Five invaders in single file, for one orb.
    File,
    Pillar,
    /// Pillars across the field, with one gap.
    Gate,
    /// From the upper right, through the centre.
    Meteor,
    /// A meteor from either side, aimed at her.
    Comet,
}

impl Spawn {
    /// She is at `witch`.
    pub fn make(self, witch: Vec2, rng: &mut Rng, mut add: impl FnMut(Hazard)) {
        match self {
            Self::Invader | Self::Gunner => {
                let landing =
                    if rng.chance(0.5) { near(witch, 1.5, rng) } else { near(FIELD.center, 9.0, rng) };
                let (sway, is_gunner) = (rng.range(-2.0..2.0), self == Self::Gunner);
                add(Hazard { sway, is_gunner, ..invader(landing, 0.0) });
            }
            Self::File => {
                let landing = near(witch, 4.0, rng);
                (0..5).for_each(|place| add(invader(landing, 0.2 * place as f32)));
            }
            Self::Pillar => add(pillar(rng.range(-20.0..20.0))),
            Self::Gate => {
                let gap = rng.range(-6.5..6.5);
                let places =
                    (0..7).flat_map(|step| [-1.0, 1.0].map(|side| gap + side * (3.6 + 2.7 * step as f32)));
                places.filter(|x| x.abs() < FIELD.max().x + 1.5).for_each(|x| add(pillar(x)));
            }
            Self::Meteor => {
                let landing = vec2(0.0, FIELD.center.y + rng.range(-2.0..1.5));
                add(meteor(landing, rng.range(-4.7..-2.2)));
            }
            Self::Comet => add(meteor(near(witch, 2.0, rng), rng.range(-9.0..9.0))),
        }
    }
}

fn near(point: Vec2, spread: f32, rng: &mut Rng) -> Vec2 {
    let offset = vec2(rng.range(-1.0..1.0), rng.range(-0.35..0.35)) * spread;
    (point + offset).clamp(FIELD.min(), FIELD.max())
}

fn invader(landing: Vec2, delay: f32) -> Hazard {
    let seconds = 4.2 + delay;
    Hazard::new(Kind::Invader, landing.extend(-20.0 * seconds), landing, seconds)
}

fn pillar(x: f32) -> Hazard {
    Hazard::new(Kind::Pillar, vec3(x, 0.0, -4.4 * GROUND_SPEED), vec2(x, 0.0), 4.4)
}

fn meteor(landing: Vec2, across: f32) -> Hazard {
    Hazard::new(Kind::Meteor, (landing + vec2(-2.0 * across, 5.0)).extend(-80.0), landing, 2.0)
}

pub fn bolt(from: Vec3, landing: Vec2) -> Hazard {
    Hazard::new(Kind::Bolt, from, landing, BOLT_SECONDS)
}
