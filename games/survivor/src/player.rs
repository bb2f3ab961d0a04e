//! The firefly: it moves, is hurt and grows.

use crate::combat::HEAVY_TRAUMA;
use crate::enemy::Enemy;
use crate::hero::COLORS;
use crate::upgrades::{Ranks, Upgrade};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

pub const RADIUS: f32 = 9.0;
/// Pixels a second.
const SPEED: f32 = 165.0;
/// The share of that at which one who is down crawls.
const CRAWL: f32 = 0.3;
const HEALTH: f32 = 100.0;
const MAGNET: f32 = 115.0;
const FIRST_LEVEL: f32 = 100.0;
const LEVEL_GROWTH: f32 = 1.25;
/// Seconds after a hit in which there can be no other.
const MERCY: f32 = 0.7;

#[derive(Checksum, Restore)]
pub struct Player {
    pub at: Smooth<Vec2>,
    pub heading: Vec2,
    pub health: f32,
    pub mercy: Timer,
    pub ranks: Ranks,
    pub level: u32,
    /// Toward the next level, which takes `needed`.
    pub experience: f32,
    pub needed: f32,
}

impl Player {
    pub fn new() -> Self {
        Self {
            at: Smooth::default(),
            heading: Vec2::NEG_Y,
            health: HEALTH,
            mercy: Timer::default(),
            ranks: Ranks::default(),
            level: 1,
            experience: 0.0,
            needed: FIRST_LEVEL,
        }
    }

    pub fn speed(&self) -> f32 {
        let speed = SPEED * self.ranks.factor(Upgrade::Wings, 0.1);
        if self.health > 0.0 { speed } else { CRAWL * speed }
    }

    pub fn magnet(&self) -> f32 {
        MAGNET * self.ranks.factor(Upgrade::Magnet, 0.45)
    }

    pub fn max_health(&self) -> f32 {
        HEALTH * self.ranks.factor(Upgrade::Heart, 0.2)
    }

    pub fn fly(&mut self, seat: usize, to: Vec2, scale: f32, tick: &mut Tick) {
        let stick = tick.input.player(seat).stick();
        self.at.move_to(to, tick);
        self.heading = (self.heading + 0.35 * stick).normalize_or(Vec2::NEG_Y);
        self.mercy.step();
        if stick != Vec2::ZERO && tick.count().is_multiple_of(2) {
            let tail = *self.at - self.heading * 8.0 * scale;
            tick.burst(tail, Burst::embers(1, COLORS[seat].alpha(0.5)).size(2.0 * scale).speed(26.0 * scale));
        }
    }

    /// A hit also throws the crowd back, so that there is a way out.
    pub fn hurt(&mut self, seat: usize, damage: f32, crowd: &mut Crowd<Enemy>, tick: &mut Tick) {
        if damage <= 0.0 || self.mercy.is_running() {
            return;
        }
        let at = *self.at;
        (self.health, self.mercy) = ((self.health - damage).max(0.0), Timer::after(MERCY));
        throw_back(crowd, at, 80.0);
        tick.only_for(seat, |tick| {
            tick.shake(HEAVY_TRAUMA);
            tick.hit_stop(0.05);
            tick.play(Sound::HURT);
        });
        tick.ripple(at, 90.0, RED);
        tick.burst(at, Burst::sparks(16, WHITE));
    }

    pub fn heal(&mut self, health: f32) {
        self.health = (self.health + health).min(self.max_health());
    }

    /// Spends experience on one level, if there is enough.
    pub fn level_up(&mut self) -> bool {
        let is_enough = self.experience >= self.needed;
        if is_enough {
            self.experience -= self.needed;
            self.needed *= LEVEL_GROWTH;
            self.level += 1;
        }
        is_enough
    }

    pub fn is_owed_two_levels(&self) -> bool {
        self.experience - self.needed >= self.needed * LEVEL_GROWTH
    }

    /// Which of `offers` would help most.
    pub fn favourite(&self, offers: [Upgrade; 3]) -> usize {
        (0..3).max_by(|&a, &b| self.worth(offers[a]).total_cmp(&self.worth(offers[b]))).unwrap_or(0)
    }

    fn worth(&self, upgrade: Upgrade) -> f32 {
        let wounds = 1.0 - self.health / self.max_health();
        let first = match upgrade {
            Upgrade::Shockwave | Upgrade::Might => 9.0,
            Upgrade::Blade | Upgrade::Comet | Upgrade::Lightning => 8.0,
            Upgrade::Reach | Upgrade::Haste | Upgrade::Dagger => 7.0,
            Upgrade::Pierce | Upgrade::Magnet => 6.0,
            Upgrade::Heart => 3.0 + 12.0 * wounds,
            Upgrade::Wings => 3.0,
            Upgrade::Nectar => 10.0 * wounds,
        };
        first - 0.5 * self.ranks.of(upgrade) as f32
    }

    pub fn take(&mut self, upgrade: Upgrade) {
        self.ranks.raise(upgrade);
        if matches!(upgrade, Upgrade::Heart | Upgrade::Nectar) {
            self.heal(40.0);
        }
    }
}

pub fn throw_back(crowd: &mut Crowd<Enemy>, from: Vec2, radius: f32) {
    crowd.in_circle_mut(from.into(), radius, |mut enemy| {
        enemy.push(((Vec2::from(enemy.position()) - from).normalize_or(Vec2::X) * 380.0).into());
    });
}
