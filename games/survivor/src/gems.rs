//! What enemies drop, and the magnet that draws it in.

use crate::hero::{SEATS, Spots};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

pub const MAX_GEMS: usize = 600;
const MAX_HEARTS: usize = 2;
/// A full field looks at this many gems for one to merge.
const MERGE_CANDIDATES: usize = 12;
/// Pixels a second squared.
const PULL: f32 = 1500.0;
const PICKUP_RADIUS: f32 = 14.0;
const HEART_RADIUS: f32 = 34.0;
/// A heart left this far behind makes room for a new one.
const HEART_RANGE: f32 = 1500.0;

#[derive(Clone, Copy, Checksum, Restore)]
pub struct Gem {
    pub at: Smooth<Vec2>,
    pub value: u32,
    /// Toward the nearest player. Zero until the magnet has it.
    pub speed: f32,
}

#[derive(Checksum, Restore)]
pub struct Gems {
    pub gems: Vec<Gem>,
    pub hearts: Pool<Vec2>,
    cursor: u32,
    /// Gems taken in quick succession, which raise the pitch.
    streak: u32,
    last_sound: u32,
}

impl Gems {
    pub fn new() -> Self {
        let (gems, hearts) = (Vec::with_capacity(MAX_GEMS), Pool::new(MAX_HEARTS));
        Self { gems, hearts, cursor: 0, streak: 0, last_sound: 0 }
    }

    pub fn reset(&mut self) {
        self.gems.clear();
        self.hearts.clear();
        (self.cursor, self.streak, self.last_sound) = (0, 0, 0);
    }

    /// On a full field, a distant gem merges into the new one: what was left behind returns to the fight.
    pub fn drop_gem(&mut self, at: Vec2, value: u32) {
        let gem = Gem { at: Smooth::new(at), value, speed: 0.0 };
        if self.gems.len() < MAX_GEMS {
            return self.gems.push(gem);
        }
        let first = self.cursor as usize;
        self.cursor = ((first + MERGE_CANDIDATES) % MAX_GEMS) as u32;
        let distance = |gem: &Gem| if gem.speed > 0.0 { -1.0 } else { gem.at.distance_squared(at) };
        let candidates = self.gems[first..first + MERGE_CANDIDATES].iter_mut();
        let old =
            candidates.max_by(|a, b| distance(a).total_cmp(&distance(b))).expect("there are candidates");
        let value = old.value.saturating_add(value);
        *old = Gem { value, ..if old.speed > 0.0 { *old } else { gem } };
    }

    /// Moves the gems that the magnet has, and returns the experience in those that arrive.
    pub fn collect(&mut self, players: &Spots, scale: f32, tick: &mut Tick) -> u32 {
        let mut gained = 0u32;
        self.gems.retain_mut(|gem| {
            let player = players.nearest(*gem.at);
            let (offset, magnet) = (player.at - *gem.at, player.magnet * scale);
            if gem.speed == 0.0 && offset.length_squared() > magnet * magnet {
                return true;
            }
            gem.speed += PULL * scale * DT;
            if offset.length() <= gem.speed * DT + PICKUP_RADIUS {
                gained = gained.saturating_add(gem.value);
                return false;
            }
            gem.at.move_by(offset.normalize_or_zero() * gem.speed * DT, tick);
            true
        });
        let since = tick.count() - self.last_sound;
        if gained > 0 && since >= 4 {
            const PENTATONIC: [f32; 5] = [1.0, 1.125, 1.25, 1.5, 1.667];
            self.streak = if since < 30 { self.streak + 1 } else { 0 };
            self.last_sound = tick.count();
            let volume = if self.streak < 10 { 1.0 } else { 0.55 };
            tick.play(Sound::GEM.pitch(PENTATONIC[self.streak as usize % 5]).volume(volume));
        }
        gained
    }

    /// Takes the hearts that the players touch, and returns how many for each seat.
    pub fn take_hearts(&mut self, players: &Spots) -> [u32; SEATS] {
        let mut taken = [0; SEATS];
        self.hearts.retain(|heart| {
            let player = players.nearest(*heart);
            let distance = heart.distance(player.at);
            taken[player.seat] += u32::from(distance <= HEART_RADIUS);
            (HEART_RADIUS..HEART_RANGE).contains(&distance)
        });
        taken
    }
}
