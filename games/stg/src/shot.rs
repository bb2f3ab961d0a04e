//! What she fires. A shot flies straight ahead, and its tests are swept in depth.

use crate::boss;
use crate::hazard::{Hazard, Kind};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

/// How far a shot flies.
pub const RANGE: f32 = 85.0;

#[derive(Clone, Copy, Debug, PartialEq, Checksum, Restore)]
pub enum Weapon {
    Ring,
    /// GIGA_PIERCE.
    Orb,
}

impl Weapon {
    pub fn radius(self) -> f32 {
        if self == Self::Ring { 0.7 } else { 2.2 }
    }

    /// Units a second.
    pub fn speed(self) -> f32 {
        if self == Self::Ring { 80.0 } else { 55.0 }
    }

    pub fn boss_damage(self) -> u32 {
        if self == Self::Ring { 1 } else { 10 }
    }

    /// Whether one fired from `line` now would meet `hazard`.
    pub fn would_meet(self, line: Vec2, hazard: &Hazard) -> bool {
        let there = self.rendezvous(hazard);
        hazard.due > 0 && there.z > -RANGE && self.touches(line, hazard.kind, there.truncate())
    }

    /// Where `hazard` will be when one fired now reaches its depth.
    pub fn rendezvous(self, hazard: &Hazard) -> Vec3 {
        hazard.place(-hazard.at.z / ((self.speed() + hazard.velocity.z) * DT))
    }

    /// Ticks from her to the boss.
    pub fn ticks_to_boss(self) -> u32 {
        ticks(-boss::DEPTH / self.speed())
    }

    pub fn touches_boss(self, line: Vec2, boss: Vec2) -> bool {
        let reach = self.radius() + boss::RADIUS;
        line.distance_squared(boss) < reach * reach
    }

    fn touches(self, line: Vec2, kind: Kind, at: Vec2) -> bool {
        // A pillar takes only what flies into it, so that she can shoot along its side.
        let reach = kind.radius() + if kind == Kind::Pillar { 0.0 } else { self.radius() };
        kind != Kind::Bolt && kind.distance_squared(line, at) < reach * reach
    }
}

#[derive(Checksum, Restore)]
pub struct Shot {
    pub weapon: Weapon,
    pub at: Smooth<Vec3>,
    /// Its depth a tick ago.
    before: f32,
    /// What it has destroyed.
    pub chain: u32,
}

impl Shot {
    pub fn new(weapon: Weapon, from: Vec2) -> Self {
        Self { weapon, at: Smooth::new(from.extend(0.0)), before: 0.0, chain: 0 }
    }

    pub fn fly(&mut self, tick: &Tick) {
        self.before = self.at.z;
        self.at.move_by(Vec3::NEG_Z * self.weapon.speed() * DT, tick);
    }

    /// How far through this tick it met `hazard`, from 0 to 1, if it did.
    pub fn meets(&self, hazard: &Hazard) -> Option<f32> {
        let part = self.passes(hazard.place(-1.0).z, hazard.at.z).filter(|_| hazard.health > 0)?;
        self.weapon
            .touches(self.at.truncate(), hazard.kind, hazard.place(part - 1.0).truncate())
            .then_some(part)
    }

    /// The same for the boss. A shot passes its depth only once.
    pub fn meets_boss(&self, boss: Vec2) -> Option<f32> {
        self.passes(boss::DEPTH, boss::DEPTH).filter(|_| self.weapon.touches_boss(self.at.truncate(), boss))
    }

    fn passes(&self, depth_before: f32, depth: f32) -> Option<f32> {
        let (gap_before, gap) = (self.before - depth_before, self.at.z - depth);
        (gap_before > 0.0 && gap <= 0.0).then(|| gap_before / (gap_before - gap))
    }
}
