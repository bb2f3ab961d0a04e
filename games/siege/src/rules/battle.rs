//! The two armies, and their blows. The siege and the sandbox both fight with it.

use super::kinds::{self, BOWS, Harm, Kind, TORCHES, Unit, WALKERS};
use super::shots::{Missile, Shots};
use hotarubi_core::prelude::*;
use hotarubi_core::{Army, Restore, Teams};

/// The groups of foes. Those below are squads.
pub const MARCHERS: u16 = 8;
pub const DRIFTERS: u16 = 9;
pub const BOW_RANGE: f32 = 270.0;
pub const TORCH_RANGE: f32 = 120.0;
const SPEAR_REACH: f32 = 7.0;
/// Hand-to-hand blows are dealt once in this many steps.
const MELEE_STEPS: u32 = 3;
/// The most deaths in a step that get sparks of their own.
const PUFFS: u32 = 10;

/// Counts who lives and who has died.
#[derive(Clone, Copy, Checksum, Restore)]
pub struct Tally {
    pub alive: [u32; 10],
    /// Foes, counting each as its bulk.
    pub slain: u64,
    /// How many of the swarm each agent stands for.
    pub bulk: u32,
    puffs: u32,
}

impl Tally {
    pub fn bulk_of(&self, kind: Kind) -> f32 {
        if kind.is_swarm() { self.bulk as f32 } else { 1.0 }
    }

    /// How much wider than usual it is. As many times fewer fit along a front, so each strikes that much harder.
    pub fn width_of(&self, kind: Kind) -> f32 {
        self.bulk_of(kind).sqrt()
    }

    /// How many arrows each stands for.
    pub fn sheaf(&self) -> f32 {
        self.width_of(Kind::Shade)
    }

    pub fn foes(&self) -> u32 {
        self.alive[..Kind::FOES.len()].iter().sum()
    }

    pub fn soldiers(&self) -> u32 {
        self.alive[Kind::FOES.len()..].iter().sum()
    }

    pub fn hurt(&mut self, unit: &mut AgentMut<Unit>, damage: f32, harm: Harm, tick: &mut Tick) {
        let data = unit.data_mut();
        let (kind, damage) = (data.kind, damage * data.kind.traits().weakness[harm as usize]);
        data.health -= damage;
        if data.health <= 0.0 {
            self.kill(unit, tick);
        } else if damage > kind.traits().health / 25.0 {
            data.flash.start(tick);
        }
    }

    pub fn kill(&mut self, unit: &mut AgentMut<Unit>, tick: &mut Tick) {
        let (kind, at) = (unit.data().kind, unit.at());
        if !unit.despawn() {
            return;
        }
        self.alive[kind as usize] -= 1;
        if kind.is_foe() {
            self.slain += self.bulk_of(kind) as u64;
        }
        if kind == Kind::Giant {
            tick.burst(at, Burst::sparks(300, RED).speed(700.0).life(1.6).size(7.0));
            tick.ripple(at, 700.0, GOLD);
            tick.shake(0.9);
            tick.play(Sound::BOOM);
        } else if kind == Kind::Ram {
            tick.burst(at, Burst::sparks(24, ORANGE).speed(200.0).size(4.0));
            tick.play(Sound::THUD.gain(0.5));
        } else if self.puffs < PUFFS {
            let color = if kind.is_foe() { VIOLET } else { SKY };
            tick.burst(at, Burst::embers(2, color).speed(45.0).life(0.6).size(2.6));
            self.puffs += 1;
        }
    }
}

#[derive(Checksum, Restore)]
pub struct Battle {
    pub army: Army<Unit>,
    pub shots: Shots,
    pub tally: Tally,
    /// Hurrying takes several in a tick.
    pub steps: u32,
    /// Multiplies foes' health.
    pub toughness: f32,
    /// Multiplies soldiers' health and damage.
    pub valour: f32,
    /// The latest to be spawned.
    pub giant: Option<Handle>,
}

impl Battle {
    pub fn new(capacity: usize, bulk: u32) -> Self {
        let tally = Tally { alive: [0; 10], slain: 0, bulk, puffs: 0 };
        Self {
            army: Army::new(capacity),
            shots: Shots::new(),
            tally,
            steps: 0,
            toughness: 1.0,
            valour: 1.0,
            giant: None,
        }
    }

    pub fn clear(&mut self) {
        self.army.clear();
        self.shots.clear();
        self.tally = Tally { alive: [0; 10], slain: 0, puffs: 0, ..self.tally };
        (self.steps, self.toughness, self.valour, self.giant) = (0, 1.0, 1.0, None);
    }

    pub fn full_health(&self, kind: Kind) -> f32 {
        let might = if kind.is_foe() { self.toughness } else { self.valour };
        kind.traits().health * self.tally.bulk_of(kind) * might
    }

    /// A soldier joins `squad`. It gives `None` if the army is full.
    pub fn spawn(&mut self, kind: Kind, at: Vec2, squad: u16, rng: &mut Rng) -> Option<Handle> {
        let radius = kind.traits().radius * self.tally.width_of(kind);
        let (group, density) = match kind {
            Kind::Moth | Kind::Wraith => (DRIFTERS, 1.0),
            Kind::Ram | Kind::Giant => (MARCHERS, 8.0),
            _ if kind.is_foe() => (MARCHERS, 1.0),
            _ => (squad, 4.0),
        };
        let agent = Agent::new(at)
            .radius(radius)
            .mass(density * radius * radius / 20.0)
            .speed(kind.traits().speed * rng.range(0.88..1.12))
            .team(kind.team())
            .layer(kind.layer())
            .group(group);
        let unit = Unit { health: self.full_health(kind), kind, flash: Flash::default() };
        let handle = self.army.spawn(agent, unit).ok()?;
        self.tally.alive[kind as usize] += 1;
        if kind == Kind::Giant {
            self.giant = Some(handle);
        }
        Some(handle)
    }

    pub fn march(&mut self) {
        self.steps += 1;
        self.army.step(DT);
    }

    pub fn fight(&mut self, tick: &mut Tick) {
        if self.tally.puffs > 0 && self.steps.is_multiple_of(5) {
            tick.play(Sound::HIT.gain(0.05 + 0.012 * self.tally.puffs as f32).pitch(0.7));
        }
        self.tally.puffs = 0;
        self.shots.fly(&mut self.army, &mut self.tally, tick);
        if self.tally.foes() == 0 || self.tally.soldiers() == 0 {
            return;
        }
        let Self { army, shots, tally, valour, .. } = self;
        let mut combat = army.combat();
        let sheaf = tally.sheaf();
        combat.for_each_nearest(BOWS, kinds::solid(), BOW_RANGE, ticks(0.6 * sheaf), |archer, foe| {
            if let Some(foe) = foe {
                let to = foe.at + tick.rng.direction() * tick.rng.range(0.0..30.0);
                shots.launch(Missile::Arrow, archer.at(), to, 0.5 * *valour * sheaf, 0.0);
            }
        });
        combat.for_each_nearest(TORCHES, kinds::foes(), TORCH_RANGE, 100, |bearer, foe| {
            if let Some(foe) = foe {
                shots.launch(Missile::Brand, bearer.at(), foe.at, 2.0 * *valour, 8.0);
            }
        });
        if self.steps.is_multiple_of(MELEE_STEPS) {
            let seconds = MELEE_STEPS as f32 * DT;
            combat.for_each_touch(kinds::ours(), kinds::foes(), 1.0, |mut soldier, foe| {
                let bite = foe.data.kind.traits().bite * tally.width_of(foe.data.kind);
                tally.hurt(&mut soldier, bite * seconds, Harm::Steel, tick);
            });
            combat.for_each_touch(Teams::only(WALKERS), kinds::ours(), SPEAR_REACH, |mut foe, soldier| {
                let bite = soldier.data.kind.traits().bite * *valour * tally.width_of(foe.data().kind);
                tally.hurt(&mut foe, bite * seconds, Harm::Steel, tick);
            });
        }
    }
}
