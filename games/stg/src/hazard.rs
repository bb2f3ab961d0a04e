//! What flies at her. Each follows a fixed path, and passes her depth on a known tick at a known place.

use crate::stages::Capacity;
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

/// Her own radius. It is smaller than she looks.
const WITCH_RADIUS: f32 = 0.45;
/// Behind the camera.
const GONE: f32 = 13.0;

#[derive(Clone, Copy, Debug, PartialEq, Checksum, Restore)]
pub enum Kind {
    Invader,
    Pillar,
    Meteor,
    /// An enemy's shot.
    Bolt,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Invader, Self::Pillar, Self::Meteor, Self::Bolt];

    pub fn radius(self) -> f32 {
        match self {
            Self::Invader => 0.75,
            Self::Pillar => 1.1,
            Self::Meteor => 0.85,
            Self::Bolt => 0.5,
        }
    }

    /// It hits her when the squared distance between them is less than this.
    pub fn reach_squared(self) -> f32 {
        let reach = self.radius() + WITCH_RADIUS;
        if self == Self::Meteor { 2.0 } else { reach * reach }
    }

    /// A pillar has every height.
    pub fn distance_squared(self, one: Vec2, other: Vec2) -> f32 {
        ((one - other) * if self == Self::Pillar { Vec2::X } else { Vec2::ONE }).length_squared()
    }

    /// `None` for what cannot be destroyed.
    pub fn points(self) -> Option<u32> {
        match self {
            Self::Invader => Some(100),
            Self::Meteor => Some(200),
            Self::Pillar | Self::Bolt => None,
        }
    }
}

#[derive(Clone, Copy, Checksum, Restore)]
pub struct Hazard {
    pub kind: Kind,
    pub at: Smooth<Vec3>,
    /// Where it passes her depth.
    pub landing: Vec2,
    /// Ticks until it does. Being whole, they let nothing skip past her.
    pub due: i32,
    /// Units a second.
    pub velocity: Vec3,
    /// How far it weaves to each side.
    pub sway: f32,
    pub health: u8,
    /// Whether it fires a bolt on its way.
    pub is_gunner: bool,
    pub flash: Flash,
}

impl Hazard {
    /// One that flies from `from` to `landing` in `seconds`.
    pub fn new(kind: Kind, from: Vec3, landing: Vec2, seconds: f32) -> Self {
        Self {
            kind,
            at: Smooth::new(from),
            landing,
            due: ticks(seconds) as i32,
            velocity: (landing.extend(0.0) - from) / seconds,
            sway: 0.0,
            health: if kind == Kind::Meteor { 2 } else { 1 },
            is_gunner: false,
            flash: Flash::default(),
        }
    }

    /// Where it is, this many ticks from now.
    pub fn place(&self, ahead: f32) -> Vec3 {
        let left = (self.due as f32 - ahead) * DT;
        self.landing.extend(0.0) - self.velocity * left + Vec3::X * self.sway * sin(1.8 * left)
    }

    /// Whether it will hit her if she stays at `at`.
    pub fn threatens(&self, at: Vec2) -> bool {
        self.due >= 0 && self.kind.distance_squared(self.landing, at) < self.kind.reach_squared()
    }
}

/// A pool for each [`Kind`], large enough for any stage.
#[derive(Checksum, Restore)]
pub struct Hazards([Pool<Hazard>; 4]);

impl Hazards {
    pub fn new() -> Self {
        Self(Kind::ALL.map(|kind| Pool::new(Capacity::largest(|capacity| capacity.of(kind)))))
    }

    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(Pool::clear);
    }

    /// It is dropped if the stage has no room for another of its kind.
    pub fn add(&mut self, mut hazard: Hazard, capacity: &Capacity) {
        let pool = &mut self.0[hazard.kind as usize];
        if pool.len() < capacity.of(hazard.kind) {
            hazard.at.teleport(hazard.place(0.0));
            pool.add(hazard);
        }
    }

    pub fn fly(&mut self, tick: &Tick) {
        self.retain(|hazard| {
            hazard.due -= 1;
            hazard.at.move_to(hazard.place(0.0), tick);
            hazard.at.z < GONE
        });
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&mut Hazard) -> bool) {
        self.0.iter_mut().for_each(|pool| pool.retain(&mut keep));
    }

    pub fn iter(&self) -> impl Iterator<Item = &Hazard> + Clone {
        self.0.iter().flat_map(Pool::iter)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Hazard> {
        self.0.iter_mut().flat_map(Pool::iter_mut)
    }
}
