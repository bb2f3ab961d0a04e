//! The tutorial: four drills, each repeated until it is done. Nobody can lose it.

use crate::opponent::play;
use crate::rules::{Cast, Duel, Event, FLIGHT_TICKS, Move, Shield, Side, Verdict};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

/// Slow enough for a first, careful ド.
const COACH_FLIGHT_TICKS: u8 = 220;
/// The calm before the coach fires, in which to read the lesson.
const PAUSE_TICKS: u32 = ticks(1.5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Lesson {
    Fire,
    Shield,
    Block,
    Reflect,
}

impl Lesson {
    pub fn kind(self) -> Move {
        if self == Self::Fire { Move::Fire } else { Move::Guard }
    }

    pub fn is_under_fire(self) -> bool {
        matches!(self, Self::Block | Self::Reflect)
    }

    pub fn words(self) -> Phrase {
        match self {
            Self::Fire => Phrase::new(
                "Trace パ (pa) to fire. Don't pause between strokes.",
                "「パ」をなぞって波動砲！ 一画ごとに休まず、続けて書こう。",
            ),
            Self::Shield => Phrase::new(
                "Trace ド (do) to shield. In a hurry, skip the two ticks.",
                "「ド」をなぞって盾！ 急ぐときは「ト」でもOK。",
            ),
            Self::Block => Phrase::new(
                "Block the beam: finish ド while it is over the blue marks.",
                "ビームが青い印の上にあるうちに「ド」を書き終えよう。",
            ),
            Self::Reflect => Phrase::new(
                "Reflect it: hold your last stroke, and let go over the gold.",
                "最後の一画で止めて、金の印の上ではなすと反射！",
            ),
        }
    }
}

#[derive(Checksum, Restore)]
pub struct Coach {
    pupil: Side,
    pub lesson: Lesson,
    /// The ticks since anything was going on.
    calm: u32,
}

impl Coach {
    pub fn new(pupil: Side) -> Self {
        Self { pupil, lesson: Lesson::Fire, calm: 0 }
    }

    pub fn duel(&self) -> Duel {
        Duel::with_flights(
            Side::BOTH.map(|side| if side == self.pupil { FLIGHT_TICKS } else { COACH_FLIGHT_TICKS }),
        )
    }

    pub fn is_calm(&self) -> bool {
        self.calm > 0
    }

    pub fn step(&mut self, duel: &mut Duel, pupils: Option<Cast>, mut report: impl FnMut(Event)) {
        let (pupil, fires) = (self.pupil, self.calm >= PAUSE_TICKS && self.lesson.is_under_fire());
        if self.calm >= PAUSE_TICKS || duel.verdict().is_some() {
            *duel = self.duel();
        }
        let own = fires.then_some(Cast { side: pupil.other(), kind: Move::Fire, penmanship: 50 });
        let flying = duel.fighter(pupil).beams().max_by_key(|beam| beam.distance);
        let is_returning = flying.is_some_and(|beam| beam.returns > 0);
        play(duel, [pupils, own], |event| {
            if !matches!(event, Event::Ended(_)) {
                report(event);
            }
            match (self.lesson, event) {
                (Lesson::Fire, Event::Hit { .. }) => self.lesson = Lesson::Shield,
                (Lesson::Shield, Event::Wasted(_)) => self.lesson = Lesson::Block,
                (Lesson::Block, Event::Guarded(_)) => self.lesson = Lesson::Reflect,
                (Lesson::Block, Event::Hit { side, .. }) if side != pupil && is_returning => {
                    self.lesson = Lesson::Reflect
                }
                (Lesson::Reflect, Event::Hit { side, .. }) if side != pupil && is_returning => {
                    report(Event::Ended(Verdict { winner: Some(pupil), knockout: true }));
                }
                _ => {}
            }
        });
        let is_busy = |side| {
            let fighter = duel.fighter(side);
            fighter.beams().next().is_some() || matches!(fighter.shield, Shield::Up { .. })
        };
        self.calm = if Side::BOTH.into_iter().any(is_busy) { 0 } else { self.calm + 1 };
    }
}
