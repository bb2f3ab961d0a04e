//! Matches between programs. `cargo xtask bench balance` plays many. Levels count from 0, the easiest.

use crate::cpu::{Cpu, LEVELS};
use crate::opponent::play;
use crate::rules::Side::{First, Second};
use crate::rules::{Cast, Duel, Event, FLIGHT_TICKS, Move};

/// The ticks from one character to the next, from the quickest that a program can write to a slow hand.
pub const PACES: [u32; 5] = [1, 45, 60, crate::hand::Writing::TICKS, 110];

/// Whether a level of the CPU beats the one below it.
pub fn beats_level_below(level: usize, seed: u64) -> bool {
    let mut below = Cpu::new(&LEVELS[level - 1], First, !seed);
    is_won_by_cpu(&against(level, seed, below.level.flight_ticks, move |duel| below.step(duel)))
}

/// Whether it beats a player who writes only one character, every so many ticks.
pub fn beats_nonstop(level: usize, kind: Move, every: u32, seed: u64) -> bool {
    is_won_by_cpu(&against(level, seed, FLIGHT_TICKS, nonstop(kind, every)))
}

/// The events of a match between `level` and a player with beams of `flight` ticks.
pub(crate) fn against(
    level: usize,
    seed: u64,
    flight: u8,
    mut player: impl FnMut(&Duel) -> Option<Cast>,
) -> Vec<(u32, Event)> {
    let (mut cpu, mut log) = (Cpu::new(&LEVELS[level], Second, seed), Vec::new());
    let mut duel = Duel::with_flights([flight, LEVELS[level].flight_ticks]);
    while duel.verdict().is_none() {
        let (casts, tick) = ([player(&duel), cpu.step(&duel)], duel.tick() + 1);
        play(&mut duel, casts, |event| log.push((tick, event)));
    }
    log
}

pub(crate) fn nonstop(kind: Move, every: u32) -> impl FnMut(&Duel) -> Option<Cast> {
    move |duel| (duel.tick() + 1).is_multiple_of(every).then_some(Cast { side: First, kind, penmanship: 70 })
}

fn is_won_by_cpu(log: &[(u32, Event)]) -> bool {
    let Some((_, Event::Ended(verdict))) = log.last() else { panic!("no verdict") };
    verdict.winner == Some(Second)
}
