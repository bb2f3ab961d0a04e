//! All that belongs to one seat, and where the heroes are as the rest of the rules see them.

use crate::offer::Offer;
use crate::player::Player;
use crate::weapons::Weapons;
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;
use std::ops::Deref;

pub const SEATS: usize = 4;
/// No enemy has any of these.
pub const COLORS: [Color; SEATS] = [LIME, CYAN, Color::hex(0xffe98a), Color::hex(0xf5b8ff)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Presence {
    NeverCame,
    Here,
    Away,
}

#[derive(Checksum, Restore)]
pub struct Hero {
    pub player: Player,
    pub weapons: Weapons,
    pub camera: Smooth<Vec2>,
    pub presence: Presence,
    /// While it is down: from 0 to 1, when it rises.
    pub revival: f32,
    pub offer: Option<Offer>,
}

impl Hero {
    pub fn new() -> Self {
        Self {
            player: Player::new(),
            weapons: Weapons::new(),
            camera: Smooth::default(),
            presence: Presence::NeverCame,
            revival: 0.0,
            offer: None,
        }
    }

    pub fn reset(&mut self) {
        self.player = Player::new();
        self.weapons.reset();
        self.camera = Smooth::default();
        self.presence = Presence::NeverCame;
        self.revival = 0.0;
        self.offer = None;
    }

    pub fn is_here(&self) -> bool {
        self.presence == Presence::Here
    }

    pub fn is_standing(&self) -> bool {
        self.is_here() && self.player.health > 0.0
    }

    pub fn is_down(&self) -> bool {
        self.is_here() && self.player.health <= 0.0
    }
}

/// Where one hero is on this tick.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub seat: usize,
    pub at: Vec2,
    /// How far off it draws gems.
    pub magnet: f32,
}

/// Some of the heroes, in the order of their seats.
#[derive(Clone, Copy, Default)]
pub struct Spots {
    spots: [Spot; SEATS],
    count: usize,
}

impl Spots {
    pub fn of(heroes: &[Hero; SEATS], is_wanted: fn(&Hero) -> bool) -> Self {
        let mut found = Self::default();
        for (seat, hero) in heroes.iter().enumerate() {
            if is_wanted(hero) {
                found.spots[found.count] = Spot { seat, at: *hero.player.at, magnet: hero.player.magnet() };
                found.count += 1;
            }
        }
        found
    }

    /// There must be one.
    #[inline]
    pub fn nearest(&self, to: Vec2) -> Spot {
        let mut nearest = self[0];
        for spot in &self[1..] {
            if spot.at.distance_squared(to) < nearest.at.distance_squared(to) {
                nearest = *spot;
            }
        }
        nearest
    }

    /// Each in turn, as `turn` counts up. There must be one.
    pub fn in_turn(&self, turn: usize) -> Spot {
        self[turn % self.count]
    }
}

impl Deref for Spots {
    type Target = [Spot];

    #[inline]
    fn deref(&self) -> &[Spot] {
        &self.spots[..self.count]
    }
}
