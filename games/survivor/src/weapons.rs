//! The weapons, which fire on their own. Every range reaches an enemy's edge.

use crate::combat::{Blow, Combat, HEAVY_TRAUMA};
use crate::enemy::Enemy;
use crate::upgrades::{Ranks, Upgrade};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

pub const BLADE_SIZE: f32 = 20.0;
const BLADE_ORBIT: f32 = 75.0;
/// Radians a second.
const BLADE_SPIN: f32 = 4.0;
const BLADE_RANGE: f32 = 18.0;
const BLADE_DAMAGE_PER_SECOND: f32 = 150.0;

pub const DAGGER_SIZE: f32 = 14.0;
pub const MAX_DAGGERS: usize = 200;
const DAGGER_PERIOD: f32 = 0.4;
const DAGGER_SIGHT: f32 = 500.0;
const DAGGER_SPEED: f32 = 500.0;
const DAGGER_LIFE: f32 = 1.5;
const DAGGER_RANGE: f32 = 16.0;
const DAGGER_DAMAGE: f32 = 30.0;

const MAX_ARCS: usize = 96;
const LIGHTNING_SIGHT: f32 = 300.0;
const WAVE_SECONDS: f32 = 0.45;
const COMET_FALL_SECONDS: f32 = 0.55;

/// What the weapons know on one tick.
#[derive(Clone, Copy)]
pub struct Wielder {
    pub seat: usize,
    /// The bits of [`Enemy::last_wave`] that are its own, so that waves which overlap each hit once.
    pub wave_bits: u8,
    pub at: Vec2,
    pub ranks: Ranks,
    /// Multiplies every length: 1, except in horde mode.
    pub scale: f32,
    /// Where the Titan is. Lightning and comets go for it.
    pub boss: Option<Vec2>,
}

impl Wielder {
    fn blow(&self, from: Vec2, damage: f32, knock: f32) -> Blow {
        let damage = damage * self.ranks.factor(Upgrade::Might, 0.25);
        Blow { from, damage, knock: knock * self.scale, by: Some(self.seat) }
    }

    /// A wave's number, from 1, as it fits in `wave_bits`. It is never 0, which a new enemy has.
    fn wave_mark(&self, number: u8) -> u8 {
        let shift = self.wave_bits.trailing_zeros();
        ((number - 1) % (self.wave_bits >> shift) + 1) << shift
    }

    pub fn blade_scale(&self) -> f32 {
        self.scale * self.ranks.factor(Upgrade::Reach, 0.25)
    }

    pub fn blade_orbit(&self) -> f32 {
        BLADE_ORBIT * self.scale * self.ranks.factor(Upgrade::Reach, 0.1)
    }

    /// Each blade's angle, when the first is at `angle`.
    pub fn blade_angles(&self, angle: f32) -> impl Iterator<Item = f32> + use<> {
        let count = 3 + self.ranks.of(Upgrade::Blade);
        (0..count).map(move |blade| angle + TAU * blade as f32 / count as f32)
    }

    pub fn wave_radius(&self) -> f32 {
        150.0 * self.scale * self.ranks.factor(Upgrade::Shockwave, 0.2)
    }

    pub fn crater_radius(&self) -> f32 {
        52.0 * self.scale * self.ranks.factor(Upgrade::Comet, 0.12)
    }
}

/// Counts the ticks since a weapon fired, since an upgrade may change its period meanwhile.
#[derive(Clone, Copy, Default, Checksum, Restore)]
struct Charge(u32);

impl Charge {
    fn is_ready(&mut self, seconds: f32, wielder: &Wielder) -> bool {
        self.0 += 1;
        self.0 >= ticks(seconds / wielder.ranks.factor(Upgrade::Haste, 0.15))
    }
}

#[derive(Checksum, Restore)]
pub struct Dagger {
    pub at: Smooth<Vec2>,
    pub heading: Vec2,
    life: Timer,
    hits_left: u32,
    last_hit: Option<Handle>,
}

/// One leap of a bolt, while it is seen.
#[derive(Checksum, Restore)]
pub struct Arc {
    pub ends: [Vec2; 2],
    pub life: Timer,
}

#[derive(Checksum, Restore)]
pub struct Comet {
    pub target: Vec2,
    /// From 0 in the sky to 1 on the ground.
    pub fall: Smooth<f32>,
}

#[derive(Default, Checksum, Restore)]
pub struct Shockwave {
    pub center: Vec2,
    pub radius: Smooth<f32>,
    pub life: Timer,
    number: u8,
}

#[derive(Checksum, Restore)]
pub struct Weapons {
    pub blade_angle: Smooth<f32>,
    pub daggers: Pool<Dagger>,
    pub arcs: Pool<Arc>,
    pub comets: Pool<Comet>,
    pub wave: Shockwave,
    /// Of the daggers, lightning, shockwave and comets.
    charges: [Charge; 4],
}

impl Weapons {
    pub fn new() -> Self {
        Self {
            blade_angle: Smooth::default(),
            daggers: Pool::new(MAX_DAGGERS),
            arcs: Pool::new(MAX_ARCS),
            comets: Pool::new(16),
            wave: Shockwave::default(),
            charges: Default::default(),
        }
    }

    pub fn reset(&mut self) {
        self.daggers.clear();
        self.arcs.clear();
        self.comets.clear();
        (self.blade_angle, self.wave, self.charges) = Default::default();
    }

    pub fn update(
        &mut self,
        wielder: &Wielder,
        crowd: &mut Crowd<Enemy>,
        combat: &mut Combat,
        tick: &mut Tick,
    ) {
        self.swing_blades(wielder, crowd, combat, tick);
        self.throw_daggers(wielder, crowd, tick);
        self.fly_daggers(wielder, crowd, combat, tick);
        self.cast_lightning(wielder, crowd, combat, tick);
        self.spread_wave(wielder, crowd, combat, tick);
        self.drop_comets(wielder, crowd, combat, tick);
    }

    fn swing_blades(
        &mut self,
        wielder: &Wielder,
        crowd: &mut Crowd<Enemy>,
        combat: &mut Combat,
        tick: &mut Tick,
    ) {
        if *self.blade_angle >= TAU {
            self.blade_angle.teleport(*self.blade_angle - TAU);
        }
        self.blade_angle.move_by(BLADE_SPIN * DT, tick);
        let blow = wielder.blow(wielder.at, BLADE_DAMAGE_PER_SECOND * DT, 9.0);
        for angle in wielder.blade_angles(*self.blade_angle) {
            let blade = wielder.at + Vec2::from_angle(angle) * wielder.blade_orbit();
            let range = BLADE_RANGE * wielder.blade_scale();
            crowd.in_circle_mut(blade.into(), range, |mut enemy| combat.strike(&mut enemy, blow, tick));
        }
    }

    fn throw_daggers(&mut self, wielder: &Wielder, crowd: &Crowd<Enemy>, tick: &mut Tick) {
        if !self.charges[0].is_ready(DAGGER_PERIOD, wielder) {
            return;
        }
        let Some(target) = crowd.nearest(wielder.at.into(), DAGGER_SIGHT * wielder.scale) else { return };
        let aim = (Vec2::from(target.position()) - wielder.at).normalize_or(Vec2::X);
        let pairs = wielder.ranks.of(Upgrade::Dagger) as i32;
        for place in -pairs..=pairs {
            self.daggers.add(Dagger {
                at: Smooth::new(wielder.at),
                heading: aim.rotate(Vec2::from_angle(0.17 * place as f32)),
                life: Timer::after(DAGGER_LIFE),
                hits_left: 1 + 2 * wielder.ranks.of(Upgrade::Pierce),
                last_hit: None,
            });
        }
        self.charges[0] = Charge(0);
        tick.only_for(wielder.seat, |tick| tick.play(Sound::SHOOT.volume(0.35).pan(0.5 * aim.x)));
    }

    fn fly_daggers(
        &mut self,
        wielder: &Wielder,
        crowd: &mut Crowd<Enemy>,
        combat: &mut Combat,
        tick: &mut Tick,
    ) {
        self.daggers.retain(|dagger| {
            dagger.at.move_by(dagger.heading * DAGGER_SPEED * wielder.scale * DT, tick);
            let (at, range) = (*dagger.at, DAGGER_RANGE * wielder.scale);
            let struck =
                crowd.nearest_where(at.into(), range, |enemy| Some(enemy.handle()) != dagger.last_hit);
            let struck = struck.map(|enemy| enemy.handle());
            if let Some(mut enemy) = struck.and_then(|handle| crowd.get_mut(handle)) {
                let behind = Vec2::from(enemy.position()) - dagger.heading;
                combat.strike(&mut enemy, wielder.blow(behind, DAGGER_DAMAGE, 260.0), tick);
                // An elite stops a dagger, which would otherwise hit it again on its way through.
                dagger.hits_left = if enemy.data().kind.is_elite() { 0 } else { dagger.hits_left - 1 };
                dagger.last_hit = struck;
            }
            !dagger.life.step() && dagger.hits_left > 0
        });
    }

    fn cast_lightning(
        &mut self,
        wielder: &Wielder,
        crowd: &mut Crowd<Enemy>,
        combat: &mut Combat,
        tick: &mut Tick,
    ) {
        self.arcs.retain(|arc| !arc.life.step());
        let (rank, scale) = (wielder.ranks.of(Upgrade::Lightning), wielder.scale);
        if rank == 0 || !self.charges[1].is_ready(1.3, wielder) {
            return;
        }
        for bolt in 0..1 + rank / 2 {
            let boss = wielder.boss.filter(|boss| bolt == 0 && boss.distance(wielder.at) < LIGHTNING_SIGHT);
            let mut seek = boss.unwrap_or(wielder.at + tick.rng.direction() * 30.0 * scale * bolt as f32);
            let (mut from, mut sight, mut last) = (wielder.at, LIGHTNING_SIGHT * scale, None);
            for _ in 0..4 + 2 * rank {
                let next = crowd.nearest_where(seek.into(), sight, |enemy| Some(enemy.handle()) != last);
                let Some((handle, to)) = next.map(|enemy| (enemy.handle(), Vec2::from(enemy.position())))
                else {
                    break;
                };
                combat.blast(crowd, 10.0 * scale, wielder.blow(to, 34.0, 120.0), tick);
                self.arcs.add(Arc { ends: [from, to], life: Timer::after(0.22) });
                self.charges[1] = Charge(0);
                // Looking ahead keeps a bolt from burrowing on the spot in a packed crowd.
                let turn = Vec2::from_angle(tick.rng.range(-1.1..1.1));
                seek = to + (to - from).normalize_or(Vec2::X).rotate(turn) * 55.0 * scale;
                (from, sight, last) = (to, 130.0 * scale, Some(handle));
            }
        }
        if self.charges[1].0 == 0 {
            tick.only_for(wielder.seat, |tick| tick.play(Sound::ZAP.volume(0.55)));
        }
    }

    fn spread_wave(
        &mut self,
        wielder: &Wielder,
        crowd: &mut Crowd<Enemy>,
        combat: &mut Combat,
        tick: &mut Tick,
    ) {
        let (rank, wave) = (wielder.ranks.of(Upgrade::Shockwave), &mut self.wave);
        if rank > 0 && self.charges[2].is_ready(3.2, wielder) {
            let (life, number) = (Timer::after(WAVE_SECONDS), wave.number % u8::MAX + 1);
            *wave = Shockwave { center: wielder.at, radius: Smooth::default(), life, number };
            self.charges[2] = Charge(0);
            tick.only_for(wielder.seat, |tick| {
                tick.play(Sound::THUD.layer(Sound::WHOOSH.volume(0.6)));
                tick.shake(HEAVY_TRAUMA);
            });
        }
        if !wave.life.is_running() {
            return;
        }
        wave.life.step();
        wave.radius.move_to(wielder.wave_radius() * Ease::OutQuad.apply(wave.life.progress()), tick);
        // It kills near its centre, and only throws at its rim.
        let damage = (18.0 + 6.0 * rank as f32) * (1.15 - wave.life.progress());
        let blow = wielder.blow(wave.center, damage, 430.0);
        let mark = wielder.wave_mark(wave.number);
        crowd.in_circle_mut(wave.center.into(), *wave.radius, |mut enemy| {
            let marks = &mut enemy.data_mut().last_wave;
            if *marks & wielder.wave_bits != mark {
                *marks = *marks & !wielder.wave_bits | mark;
                combat.strike(&mut enemy, blow, tick);
            }
        });
    }

    fn drop_comets(
        &mut self,
        wielder: &Wielder,
        crowd: &mut Crowd<Enemy>,
        combat: &mut Combat,
        tick: &mut Tick,
    ) {
        let (rank, scale) = (wielder.ranks.of(Upgrade::Comet), wielder.scale);
        if rank > 0 && self.charges[3].is_ready(3.6 / (1.0 + rank as f32), wielder) {
            let near = wielder.at + tick.rng.direction() * tick.rng.range(140.0..300.0) * scale;
            let enemy = crowd.nearest(near.into(), 260.0 * scale).map(|enemy| enemy.position().into());
            if let Some(target) = wielder.boss.filter(|_| tick.rng.chance(0.5)).or(enemy) {
                self.comets.add(Comet { target, fall: Smooth::default() });
                self.charges[3] = Charge(0);
            }
        }
        self.comets.retain(|comet| {
            comet.fall.move_by(DT / COMET_FALL_SECONDS, tick);
            if *comet.fall < 1.0 {
                return true;
            }
            let (at, radius) = (comet.target, wielder.crater_radius());
            combat.blast(crowd, radius, wielder.blow(at, 70.0, 200.0), tick);
            crowd.in_circle_mut(at.into(), 1.7 * radius, |mut enemy| {
                enemy.push(((Vec2::from(enemy.position()) - at).normalize_or_zero() * 300.0 * scale).into());
            });
            tick.ripple(at, 1.8 * radius, ORANGE);
            tick.burst(at, Burst::sparks(26, GOLD).speed(5.0 * radius).size(2.4 * scale));
            tick.burst(at, Burst::embers(1, ORANGE.alpha(0.5)).size(0.6 * radius).speed(0.0).life(0.45));
            let pan = ((at.x - wielder.at.x) / 400.0 / scale).clamp(-0.7, 0.7);
            tick.only_for(wielder.seat, |tick| {
                tick.shake_up_to(HEAVY_TRAUMA, 0.45);
                tick.play(Sound::EXPLOSION.volume(0.45).pitch(0.8).pan(pan));
            });
            false
        });
    }
}
