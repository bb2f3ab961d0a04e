//! The computer's play. It sees what a player sees, reacts as late and writes as slowly.

use crate::hand::Writing;
use crate::rules::{Cast, Duel, Event, Move, PERFECT_TICKS, SHIELD_TICKS, Side};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;
use std::ops::Range;

const REACTION_TICKS: u32 = ticks(0.3);
/// How long before a landing it aims to have its shield up: the middle of each window.
const PERFECT_LEAD: f32 = PERFECT_TICKS as f32 / 2.0;
const GUARD_LEAD: u32 = (PERFECT_TICKS + SHIELD_TICKS) as u32 / 2;

pub struct Level {
    pub name: &'static str,
    pub label: Phrase,
    /// The seconds from one パ to the start of the next.
    pub rest: Range<f32>,
    /// The chance that it tries to reflect a beam, and if not, that it guards.
    pub reflects: f32,
    pub guards: f32,
    /// The most ticks that a try at reflecting is early or late by.
    pub error: f32,
    pub penmanship: Range<f32>,
    pub flight_ticks: u8,
    /// What the score is multiplied by.
    pub worth: u64,
}

pub static LEVELS: [Level; 3] = [
    Level {
        name: "easy",
        label: Phrase::new("EASY", "かんたん"),
        rest: 3.5..6.0,
        reflects: 0.0,
        guards: 0.3,
        error: 0.0,
        penmanship: 0.0..40.0,
        flight_ticks: 110,
        worth: 1,
    },
    Level {
        name: "normal",
        label: Phrase::new("NORMAL", "ふつう"),
        rest: 1.8..3.8,
        reflects: 0.2,
        guards: 0.72,
        error: 16.0,
        penmanship: 40.0..80.0,
        flight_ticks: 90,
        worth: 2,
    },
    Level {
        name: "hard",
        label: Phrase::new("HARD", "むずかしい"),
        rest: 0.6..2.6,
        reflects: 0.55,
        guards: 0.9,
        error: 11.0,
        penmanship: 65.0..100.0,
        flight_ticks: 78,
        worth: 3,
    },
];

#[derive(Checksum, Restore)]
pub struct Cpu {
    #[checksum(skip)]
    #[restore(skip)]
    pub level: &'static Level,
    pub side: Side,
    pub writing: Option<Writing>,
    rng: Rng,
    /// The ticks until it wants to fire.
    resting: u32,
    /// The tick on which it would next be hit.
    threat: Option<u32>,
    /// The tick on which it will start to write ド.
    answer: Option<u32>,
}

impl Cpu {
    pub fn new(level: &'static Level, side: Side, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let resting = ticks(rng.range(level.rest.clone()) / 2.0);
        Self { level, side, writing: None, rng, resting, threat: None, answer: None }
    }

    /// Its cast for the duel's next tick.
    pub fn step(&mut self, duel: &Duel) -> Option<Cast> {
        let now = duel.tick() + 1;
        self.resting = self.resting.saturating_sub(1);
        if let Some(writing) = &mut self.writing {
            writing.spent += 1;
        }
        let threat = duel.next(|event| matches!(event, Event::Hit { side, .. } if side == self.side));
        if threat != self.threat {
            // A beam that follows another has been in view for a while.
            let reaction = if self.threat.is_some() { 0 } else { REACTION_TICKS };
            let busy = self.writing.map_or(0, |writing| Writing::TICKS + 1 - writing.spent);
            self.answer = threat.and_then(|lands| self.plan(now + reaction.max(busy), lands));
            self.threat = threat;
        }
        if let Some(Writing { kind, .. }) = self.writing.take_if(|writing| writing.spent == Writing::TICKS) {
            if kind == Move::Fire {
                self.resting = ticks(self.rng.range(self.level.rest.clone()));
            }
            let penmanship = self.rng.range(self.level.penmanship.clone()) as u8;
            return Some(Cast { side: self.side, kind, penmanship });
        }
        if self.writing.is_none() {
            let can_fire = self.resting == 0 && duel.fighter(self.side).refusal(Move::Fire).is_none();
            if self.answer.take_if(|start| *start <= now).is_some() {
                self.writing = Some(Writing::new(Move::Guard));
            } else if can_fire && self.answer.is_none() {
                self.writing = Some(Writing::new(Move::Fire));
            }
        }
        None
    }

    /// When to start on ド, if at all. Where there is time only for a reflection, it must choose to try one.
    fn plan(&mut self, earliest: u32, lands: u32) -> Option<u32> {
        let spare = lands.checked_sub(earliest + Writing::TICKS)?;
        let lead = if self.rng.chance(self.level.reflects) {
            (PERFECT_LEAD + self.level.error * self.rng.range(-1.0..1.0)).round() as i32
        } else if spare > PERFECT_TICKS.into() && self.rng.chance(self.level.guards) {
            GUARD_LEAD as i32
        } else {
            return None;
        };
        Some(earliest + spare.saturating_add_signed(-lead))
    }
}
