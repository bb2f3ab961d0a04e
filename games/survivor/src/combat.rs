//! What a hit does to an enemy, and what a death leaves behind.

use crate::enemy::{Enemy, Kind};
use crate::gems::Gems;
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

const HIT_TRAUMA: f32 = 0.04;
/// Hits come in hundreds, so together they shake the screen by no more than a pixel.
pub const HIT_TRAUMA_LIMIT: f32 = 0.24;
pub const HEAVY_TRAUMA: f32 = 0.15;
const SPORE_RADIUS: f32 = 34.0;
const SPORE_DAMAGE: f32 = 30.0;
const MAX_SPORES: usize = 256;
/// Deaths past this many in a tick throw no sparks: more would only be a white blot.
const SPARKING_DEATHS: u32 = 10;
const HEART_CHANCE: f32 = 0.15;

#[derive(Clone, Copy)]
pub struct Blow {
    pub from: Vec2,
    pub damage: f32,
    /// The impulse away from `from`. An enemy's speed changes by this over its mass.
    pub knock: f32,
    /// The seat whose screen it shakes. A spore's shakes all.
    pub by: Option<usize>,
}

impl Blow {
    fn feel(self, tick: &mut Tick, show: impl FnOnce(&mut Tick)) {
        match self.by {
            Some(seat) => tick.only_for(seat, |tick| show(tick)),
            None => show(tick),
        }
    }
}

#[derive(Checksum, Restore)]
pub struct Combat {
    pub gems: Gems,
    pub kills: u64,
    pub score: u64,
    /// Spores that have died, and burst on the next tick: so a chain spreads as a visible wave.
    spores: Vec<Vec2>,
    hits: u32,
    deaths: u32,
    /// The view's scale, for effects to keep their size on screen.
    scale: f32,
    /// Divides the damage to the Titan. It is set anew on each tick, from the number of players.
    #[checksum(skip)]
    pub titan_armor: f32,
}

impl Combat {
    pub fn new() -> Self {
        let spores = Vec::with_capacity(MAX_SPORES);
        Self {
            gems: Gems::new(),
            kills: 0,
            score: 0,
            spores,
            hits: 0,
            deaths: 0,
            scale: 1.0,
            titan_armor: 1.0,
        }
    }

    pub fn reset(&mut self) {
        self.gems.reset();
        self.spores.clear();
        self.titan_armor = 1.0;
        (self.kills, self.score, self.hits, self.deaths, self.scale) = (0, 0, 0, 0, 1.0);
    }

    pub fn begin_tick(&mut self, crowd: &mut Crowd<Enemy>, zoom: f32, tick: &mut Tick) {
        (self.deaths, self.scale) = (0, 1.0 / zoom.sqrt());
        // Sixty hit sounds a second would be a buzz.
        if self.hits > 0 && tick.count().is_multiple_of(4) {
            let volume = 0.5 + (self.hits as f32 / 60.0).min(0.5);
            tick.play(Sound::HIT.volume(volume).pitch(0.9 + (tick.count() % 28) as f32 / 100.0));
            self.hits = 0;
        }
        let due = self.spores.len();
        for index in 0..due {
            let from = self.spores[index];
            self.blast(
                crowd,
                SPORE_RADIUS,
                Blow { from, damage: SPORE_DAMAGE, knock: 160.0, by: None },
                tick,
            );
            tick.burst(from, Burst::embers(1, ORANGE.alpha(0.3)).size(18.0).speed(0.0).life(0.3));
        }
        self.spores.drain(..due);
    }

    /// Strikes everything whose edge is within `radius` of the blow's origin.
    pub fn blast(&mut self, crowd: &mut Crowd<Enemy>, radius: f32, blow: Blow, tick: &mut Tick) {
        crowd.in_circle_mut(blow.from.into(), radius, |mut enemy| self.strike(&mut enemy, blow, tick));
    }

    pub fn strike(&mut self, enemy: &mut AgentMut<Enemy>, blow: Blow, tick: &mut Tick) {
        let (at, kind) = (Vec2::from(enemy.position()), enemy.data().kind);
        let away = (at - blow.from).normalize_or(Vec2::X);
        enemy.push((away * blow.knock).into());
        let data = enemy.data_mut();
        data.health -= if kind == Kind::Titan { blow.damage / self.titan_armor } else { blow.damage };
        data.flash.start(tick);
        let is_dead = data.health <= 0.0;
        self.hits += 1;
        blow.feel(tick, |tick| tick.shake_up_to(HIT_TRAUMA, HIT_TRAUMA_LIMIT));
        if blow.damage >= 20.0 && (kind.is_elite() || self.kills < 150) {
            tick.float_number(at - vec2(0.0, enemy.radius()), blow.damage as u32, GOLD);
        }
        if is_dead && enemy.despawn() {
            self.reward(kind, at, away, blow, tick);
        }
    }

    fn reward(&mut self, kind: Kind, at: Vec2, away: Vec2, blow: Blow, tick: &mut Tick) {
        let traits = kind.traits();
        self.kills += 1;
        self.deaths += 1;
        self.score += u64::from(traits.experience);
        self.gems.drop_gem(at, traits.experience);
        let sparks =
            |count| Burst::sparks(count, traits.color).size(1.7 * self.scale).speed(230.0 * self.scale);
        if kind.is_elite() {
            tick.burst(at, sparks(36).life(0.7));
            tick.ripple(at, 5.0 * traits.radius, traits.color);
            blow.feel(tick, |tick| {
                tick.shake_up_to(HEAVY_TRAUMA, 0.5);
                tick.play(Sound::EXPLOSION.volume(0.5));
            });
        } else if self.deaths <= SPARKING_DEATHS {
            tick.burst(at, sparks(if self.deaths <= 2 { 7 } else { 2 }).toward(away, 2.4));
        }
        if kind == Kind::Spore && self.spores.len() < MAX_SPORES {
            self.spores.push(at);
        }
        if kind == Kind::Brute && tick.rng.chance(HEART_CHANCE) {
            self.gems.hearts.add(at);
        }
    }
}
