//! The enemies with minds of their own, the Swarm Titan among them, and their shots.

use crate::combat::HEAVY_TRAUMA;
use crate::enemy::{self, Enemy, Kind};
use crate::hero::{SEATS, Spots};
use crate::player;
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

const MAX_ELITES: usize = 40;
const MAX_SHOTS: usize = 700;
pub const SHOT_RADIUS: f32 = 7.0;
const SHOT_DAMAGE: f32 = 16.0;
const SHOT_SECONDS: f32 = 7.0;
const SPITTER_RANGE: f32 = 340.0;
const CHARGER_RANGE: f32 = 330.0;
/// The Titan dashes at a player beyond the first distance, and fires on one within the second.
const TITAN_FAR: f32 = 380.0;
const TITAN_NEAR: f32 = 210.0;
const VOLLEY_TICKS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Checksum, Restore)]
pub enum Act {
    Stalk,
    /// The telegraph of a dash.
    Aim {
        heading: Vec2,
    },
    Dash {
        heading: Vec2,
    },
    /// Rings of `ways` shots, each turned a little from the last.
    Barrage {
        ways: u32,
        fired_for: u32,
    },
}

#[derive(Checksum, Restore)]
pub struct Elite {
    pub handle: Handle,
    pub kind: Kind,
    pub act: Act,
    /// Until the act ends.
    pub timer: Timer,
    barrages: u32,
}

#[derive(Checksum, Restore)]
pub struct Shot {
    pub at: Smooth<Vec2>,
    pub velocity: Vec2,
    life: Timer,
}

#[derive(Checksum, Restore)]
pub struct Elites {
    pub elites: Pool<Elite>,
    pub shots: Pool<Shot>,
    /// Set from its arrival on, and still after its death.
    pub titan: Option<Handle>,
}

impl Elite {
    /// A dash's speed in pixels a second, and its seconds.
    pub fn dash(&self) -> (f32, f32) {
        if self.kind == Kind::Titan { (640.0, 1.0) } else { (470.0, 0.95) }
    }

    /// Picks what follows an act that has run out, by where the player is.
    fn decide(&mut self, toward: Vec2, distance: f32, is_enraged: bool, tick: &mut Tick) {
        let (act, seconds) = match (self.kind, self.act) {
            (_, Act::Aim { heading }) => {
                tick.play(Sound::WHOOSH.pitch(if self.kind == Kind::Titan { 0.5 } else { 1.0 }).volume(0.7));
                (Act::Dash { heading }, self.dash().1)
            }
            (_, Act::Dash { .. } | Act::Barrage { .. }) => (Act::Stalk, if is_enraged { 1.2 } else { 2.0 }),
            (Kind::Charger, _) if distance < CHARGER_RANGE => (Act::Aim { heading: toward }, 0.9),
            (Kind::Spitter, _) => (Act::Stalk, 2.4),
            (Kind::Titan, _) if distance > TITAN_FAR || (distance > TITAN_NEAR && tick.rng.chance(0.5)) => {
                tick.play(Sound::ALARM.volume(0.6));
                (Act::Aim { heading: toward }, 1.15)
            }
            (Kind::Titan, _) => {
                let ways = 16 + 2 * self.barrages.min(3) + if is_enraged { 4 } else { 0 };
                self.barrages += 1;
                (Act::Barrage { ways, fired_for: 0 }, if is_enraged { 3.7 } else { 2.9 })
            }
            _ => (Act::Stalk, 0.2),
        };
        (self.act, self.timer) = (act, Timer::after(seconds));
    }
}

fn fire(shots: &mut Pool<Shot>, from: Vec2, velocity: Vec2) {
    shots.add(Shot { at: Smooth::new(from), velocity, life: Timer::after(SHOT_SECONDS) });
}

impl Elites {
    pub fn new() -> Self {
        Self { elites: Pool::new(MAX_ELITES + 1), shots: Pool::new(MAX_SHOTS), titan: None }
    }

    pub fn reset(&mut self) {
        self.elites.clear();
        self.shots.clear();
        self.titan = None;
    }

    /// The last place is kept for the Titan.
    pub fn spawn(&mut self, crowd: &mut Crowd<Enemy>, kind: Kind, at: Vec2, toughness: f32) {
        if (self.elites.len() < MAX_ELITES || kind == Kind::Titan)
            && let Some(handle) = enemy::spawn(crowd, kind, at, toughness, 1.0)
        {
            self.elites.add(Elite { handle, kind, act: Act::Stalk, timer: Timer::after(2.0), barrages: 0 });
            self.titan = self.titan.or((kind == Kind::Titan).then_some(handle));
        }
    }

    /// Sets each one's velocity for the crowd's next step. Steering alone would ease off in a packed crowd.
    pub fn steer(&mut self, crowd: &mut Crowd<Enemy>, field: &FlowField, players: &Spots, tick: &mut Tick) {
        self.elites.retain(|elite| {
            let Some(body) = crowd.get(elite.handle) else { return false };
            let (at, traits) = (Vec2::from(body.position()), elite.kind.traits());
            let player = players.nearest(at).at;
            let (toward, distance) = ((player - at).normalize_or(Vec2::X), player.distance(at));
            // Behind a wall, an attack would be wasted.
            let has_sight =
                || player.distance(crowd.slide_to(at.into(), player.into(), SHOT_RADIUS).into()) < 1.0;
            let is_due = elite.timer.step();
            if is_due && elite.act == Act::Stalk && !has_sight() {
                elite.timer = Timer::after(0.2);
            } else if is_due {
                if elite.kind == Kind::Spitter && distance < 1.4 * SPITTER_RANGE {
                    fire(&mut self.shots, at, toward * 190.0);
                    tick.play(Sound::BOUNCE.pitch(0.6).volume(0.5));
                }
                let is_enraged = elite.kind == Kind::Titan && body.data().health < traits.health / 2.0;
                elite.decide(toward, distance, is_enraged, tick);
            }
            let velocity = match elite.act {
                Act::Stalk if elite.kind == Kind::Spitter && distance < SPITTER_RANGE => toward.perp() * 30.0,
                // Eased, so that a knock still tells.
                Act::Stalk => Vec2::from(body.velocity()).lerp(
                    Vec2::from(field.heading(at.into())) * traits.speed * (distance / 400.0).clamp(1.0, 2.5),
                    0.25,
                ),
                Act::Aim { .. } => Vec2::ZERO,
                Act::Dash { heading } => heading * elite.dash().0,
                Act::Barrage { ways, ref mut fired_for } => {
                    *fired_for += 1;
                    if fired_for.is_multiple_of(VOLLEY_TICKS) {
                        let volley = *fired_for / VOLLEY_TICKS;
                        for way in 0..ways {
                            let heading =
                                Vec2::from_angle((way as f32 + 0.38 * volley as f32) * TAU / ways as f32);
                            fire(&mut self.shots, at + heading * traits.radius, heading * 190.0);
                        }
                        tick.play(Sound::LASER.pitch(0.5).volume(0.5));
                        tick.shake(HEAVY_TRAUMA);
                    }
                    Vec2::ZERO
                }
            };
            crowd.get_mut(elite.handle).map(|mut body| body.set_velocity(velocity.into())).is_some()
        });
    }

    /// Moves the shots, and returns the damage that they do to each seat.
    pub fn fly_shots(&mut self, crowd: &Crowd<Enemy>, players: &Spots, tick: &mut Tick) -> [f32; SEATS] {
        let mut damage = [0.0; SEATS];
        self.shots.retain(|shot| {
            shot.at.move_by(shot.velocity * DT, tick);
            let player = players.nearest(*shot.at);
            let hits = Circle::new(*shot.at, SHOT_RADIUS).overlaps(Circle::new(player.at, player::RADIUS));
            if hits {
                damage[player.seat] = SHOT_DAMAGE;
            }
            let is_walled = crowd.is_walled((*shot.at).into(), SHOT_RADIUS);
            if is_walled {
                tick.burst(*shot.at, Burst::sparks(4, VIOLET).toward(-shot.velocity.normalize(), 2.0));
            }
            !shot.life.step() && !hits && !is_walled
        });
        damage
    }
}
