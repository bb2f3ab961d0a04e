//! Whoever is in the other seat. The rest of the game knows it only through these methods.

use crate::coach::{Coach, Lesson};
use crate::cpu::Cpu;
use crate::rival::Rival;
use crate::rules::{Cast, Duel, Event, FLIGHT_TICKS, Side};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

#[derive(Checksum, Restore)]
pub enum Opponent {
    Cpu(Cpu),
    Coach(Coach),
    /// A match is never continued, sought in or stepped back.
    Rival(#[restore(skip)] Box<Rival>),
}

impl Opponent {
    /// The round, before its first tick.
    pub fn duel(&self) -> Duel {
        match self {
            Self::Cpu(cpu) => Duel::with_flights(
                Side::BOTH.map(|side| if side == cpu.side { cpu.level.flight_ticks } else { FLIGHT_TICKS }),
            ),
            Self::Coach(coach) => coach.duel(),
            Self::Rival(_) => Duel::new(),
        }
    }

    /// Moves the duel on by a tick, with the player's cast. It may replace the state altogether, and the
    /// match ends when it reports [`Event::Ended`].
    pub fn step(&mut self, duel: &mut Duel, mine: Option<Cast>, report: impl FnMut(Event)) {
        match self {
            Self::Cpu(cpu) => {
                let theirs = cpu.step(duel);
                play(duel, [mine, theirs], report);
            }
            Self::Coach(coach) => coach.step(duel, mine, report),
            Self::Rival(rival) => rival.step(duel, mine, report),
        }
    }

    pub fn name(&self, frame: &Frame) -> &str {
        frame.say(match self {
            Self::Cpu(cpu) => cpu.level.label,
            Self::Coach(_) => Phrase::new("SENSEI", "師範"),
            Self::Rival(_) => Phrase::new("RIVAL", "対戦相手"),
        })
    }

    pub fn is_writing(&self) -> bool {
        matches!(self, Self::Cpu(cpu) if cpu.writing.is_some())
    }

    pub fn lesson(&self) -> Option<Lesson> {
        if let Self::Coach(coach) = self { Some(coach.lesson) } else { None }
    }

    /// What the score is multiplied by.
    pub fn worth(&self) -> u64 {
        if let Self::Cpu(cpu) = self { cpu.level.worth } else { 1 }
    }

    /// Whether the lane is marked with where to finish a ド.
    pub fn shows_timing(&self) -> bool {
        self.worth() == 1 && !matches!(self, Self::Rival(_))
    }
}

/// Runs a tick with each side's cast, if it has one.
pub fn play(duel: &mut Duel, casts: [Option<Cast>; 2], report: impl FnMut(Event)) {
    match casts {
        [Some(first), Some(second)] => duel.step(&[first, second], report),
        [first, second] => duel.step(first.or(second).as_slice(), report),
    }
}
