//! One run of one stage.

use crate::boss::{self, Boss};
use crate::hazard::{Hazard, Hazards, Kind};
use crate::look::{Art, Blasts};
use crate::player::{Player, Shield};
use crate::shot::{self, Shot, Weapon};
use crate::stages::{Capacity, Cue, NAMES, STAGES, Stage};
use crate::{sounds, spawn};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;
use std::rc::Rc;

/// An orb's first kill scores this much more, its second twice this, and so on.
pub const ORB_BONUS: u32 = 500;
pub const BOSS_POINTS: u32 = 10_000;
/// For each second under a minute that the boss lasted.
const SPEED_BONUS: u32 = 200;
/// A gunner fires this many ticks before it reaches her.
const GUNNER_FIRES: i32 = ticks(2.4) as i32;
/// An orb takes a second to charge, and flies for less than two.
const MAX_ORBS: usize = 2;

#[derive(Checksum, Restore)]
pub struct Stg {
    pub state: State,
    pub hazards: Hazards,
    pub shots: Pool<Shot>,
    #[checksum(skip)]
    #[restore(skip)]
    pub art: Rc<Art>,
}

/// All that a retry builds anew.
#[derive(Checksum, Restore)]
pub struct State {
    /// An index into [`STAGES`].
    pub stage: u8,
    /// Behind the title the rules stand still.
    pub is_title: bool,
    pub timeline: Timeline<Cue>,
    /// Ticks since the last cue.
    pub wave_age: u32,
    pub player: Player,
    pub boss: Option<Boss>,
    pub score: u64,
    pub kills: u32,
    pub longest_chain: u32,
    pub outcome: Outcome,
    #[checksum(skip)]
    pub blasts: Blasts,
}

impl State {
    fn new(setup: &Setup) -> Self {
        let stage = NAMES.iter().position(|&name| name == setup.mode()).unwrap_or(0);
        Self {
            stage: stage as u8,
            is_title: setup.is_demo(),
            timeline: Timeline::new(STAGES[stage].cues),
            wave_age: 0,
            player: Player::new(),
            boss: None,
            score: 0,
            kills: 0,
            longest_chain: 0,
            outcome: Outcome::Playing,
            blasts: Blasts::default(),
        }
    }

    pub fn stage(&self) -> &'static Stage {
        &STAGES[usize::from(self.stage)]
    }

    fn destroy(&mut self, hazard: &mut Hazard, bonus: u32, tick: &mut Tick) {
        let points = hazard.kind.points().unwrap_or(0) + bonus;
        (hazard.health, self.score, self.kills) = (0, self.score + u64::from(points), self.kills + 1);
        self.blasts.destroyed(hazard, points, *self.player.at, tick);
    }

    fn hurt_boss(&mut self, shot: &Shot, tick: &mut Tick) {
        let Some(boss) = self.boss.as_mut().filter(|boss| boss.health > 0) else { return };
        boss.health = boss.health.saturating_sub(shot.weapon.boss_damage());
        boss.flash.start(tick);
        Blasts::boss_hit(shot, tick);
        if boss.health == 0 {
            self.score += u64::from(BOSS_POINTS + SPEED_BONUS * 60u32.saturating_sub(boss.age / ticks(1.0)));
            self.outcome = Outcome::Won;
            Blasts::boss_destroyed(boss.at.extend(boss::DEPTH), tick);
        }
    }

    /// A ring is spent on the first thing that it meets. Returns whether it flies on.
    fn strike_with_ring(&mut self, ring: &Shot, hazards: &mut Hazards, tick: &mut Tick) -> bool {
        let met = hazards.iter_mut().filter_map(|hazard| Some((ring.meets(hazard)?, hazard)));
        let boss = self.boss.as_ref().and_then(|boss| ring.meets_boss(*boss.at));
        match met.min_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((when, hazard)) if boss.is_none_or(|boss| when < boss) => match hazard.kind {
                Kind::Pillar => Blasts::swallowed(ring, tick),
                _ if hazard.health == 1 => self.destroy(hazard, 0, tick),
                _ => {
                    hazard.health -= 1;
                    hazard.flash.start(tick);
                    tick.play(Sound::HIT);
                }
            },
            _ if boss.is_some() => self.hurt_boss(ring, tick),
            _ => return true,
        }
        false
    }

    fn strike_with_orb(&mut self, orb: &mut Shot, hazards: &mut Hazards, tick: &mut Tick) {
        for hazard in hazards.iter_mut().filter(|hazard| hazard.kind.points().is_some()) {
            if orb.meets(hazard).is_some() {
                orb.chain += 1;
                self.longest_chain = self.longest_chain.max(orb.chain);
                self.destroy(hazard, ORB_BONUS * orb.chain, tick);
            }
        }
        if self.boss.as_ref().is_some_and(|boss| orb.meets_boss(*boss.at).is_some()) {
            self.hurt_boss(orb, tick);
        }
    }

    /// Settles what happens as `hazard` passes her depth.
    fn pass(&mut self, hazard: &mut Hazard, tick: &mut Tick) {
        let (witch, reach) = (*self.player.at, Shield::RADIUS + hazard.kind.radius());
        if !self.player.shield.is_up() {
            if hazard.threatens(witch) {
                self.outcome = Outcome::Lost;
                Blasts::witch_hit(witch, tick);
            }
        } else if hazard.kind.distance_squared(hazard.landing, witch) < reach * reach {
            self.blasts.deflected(hazard, witch, tick);
            match hazard.kind {
                Kind::Invader | Kind::Meteor => self.destroy(hazard, 0, tick),
                Kind::Bolt => hazard.health = 0,
                Kind::Pillar => {}
            }
        }
    }
}

impl Stg {
    pub fn new(setup: &Setup, art: Rc<Art>) -> Self {
        let shots = Pool::new(Capacity::largest(|capacity| capacity.rings) + MAX_ORBS);
        Self { state: State::new(setup), hazards: Hazards::new(), shots, art }
    }

    fn spawn(&mut self, tick: &mut Tick) {
        let Self { state, hazards, .. } = self;
        let (stage, witch) = (state.stage(), *state.player.at);
        state.wave_age += 1;
        for cue in state.timeline.step() {
            state.wave_age = 0;
            if let Cue::Boss = cue {
                state.boss = Some(Boss::of_stage(state.stage, tick.rng));
                tick.play(Sound::ALARM);
                tick.music(sounds::BOSS, 1.0);
            } else {
                tick.music(stage.music, 0.0);
            }
        }
        if let Some(Cue::Wave(_, spawns)) = state.timeline.current() {
            for (spawn, _) in
                spawns.iter().filter(|(_, seconds)| state.wave_age.is_multiple_of(ticks(*seconds)))
            {
                spawn.make(witch, tick.rng, |hazard| hazards.add(hazard, &stage.capacity));
            }
        }
        if let Some(boss) = &mut state.boss {
            boss.update(witch, tick, |bolt| hazards.add(bolt, &stage.capacity));
        }
        let ready_gunner = |hazards: &mut Hazards| {
            let gunner = hazards.iter_mut().find(|hazard| hazard.is_gunner && hazard.due == GUNNER_FIRES)?;
            gunner.is_gunner = false;
            Some(*gunner.at)
        };
        while let Some(from) = ready_gunner(hazards) {
            hazards.add(spawn::bolt(from, witch), &stage.capacity);
            tick.play(sounds::BOLT);
        }
    }

    fn fire(&mut self, weapon: Weapon, tick: &mut Tick) {
        let rings = self.shots.iter().filter(|shot| shot.weapon == Weapon::Ring).count();
        if weapon == Weapon::Orb || rings < self.state.stage().capacity.rings {
            self.shots.add(Shot::new(weapon, *self.state.player.at));
            Blasts::fired(weapon, *self.state.player.at, tick);
        }
    }
}

impl Game for Stg {
    fn update(&mut self, tick: &mut Tick) {
        if self.state.is_title {
            return;
        }
        if let Some(weapon) = self.state.player.update(tick) {
            self.fire(weapon, tick);
        }
        self.hazards.fly(tick);
        self.spawn(tick);
        let Self { state, hazards, shots, .. } = self;
        shots.retain(|shot| {
            shot.fly(tick);
            if shot.weapon == Weapon::Orb {
                state.strike_with_orb(shot, hazards, tick);
            }
            (shot.weapon == Weapon::Orb || state.strike_with_ring(shot, hazards, tick))
                && shot.at.z > -shot::RANGE
        });
        // After the shots, so that a hit outranks the boss's death.
        hazards.retain(|hazard| {
            if hazard.due == 0 && hazard.health > 0 {
                state.pass(hazard, tick);
            }
            hazard.health > 0
        });
        match state.outcome {
            Outcome::Won => tick.play(Sound::WIN),
            Outcome::Lost => tick.play(Sound::LOSE),
            _ => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        crate::look::draw(self, frame);
    }

    fn score(&self) -> u64 {
        self.state.score
    }

    fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    fn report(&self, report: &mut Report) {
        report.count(Phrase::new("STAGE", "ステージ"), u64::from(self.state.stage) + 1);
        report.count(Phrase::new("DESTROYED", "撃破数"), self.state.kills.into());
        report.count(Phrase::new("BEST PIERCE", "最大貫通"), self.state.longest_chain.into());
        report.time(Phrase::new("TIME", "タイム"), self.state.timeline.elapsed());
    }

    fn bot(&self, bot: &mut Bot) {
        if !self.state.is_title {
            crate::bot::play(self, bot);
        }
    }

    fn restart(&mut self, setup: &mut Setup) -> bool {
        self.state = State::new(setup);
        self.hazards.clear();
        self.shots.clear();
        true
    }
}
