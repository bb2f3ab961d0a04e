//! How the CPU's levels fare against each other, and against one-track players.

use crate::cpu::{Cpu, LEVELS};
use crate::hand::Writing;
use crate::opponent::play;
use crate::rules::Side::{First, Second};
use crate::rules::{Cast, Duel, Event, FLIGHT_TICKS, Move, Side};

const MATCHES: u64 = 100;

/// The events of a match between `level` and a player with beams of `flight` ticks.
fn against(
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

fn winner(log: &[(u32, Event)]) -> Option<Side> {
    let Some((_, Event::Ended(verdict))) = log.last() else { panic!("no verdict") };
    verdict.winner
}

fn nonstop(kind: Move, every: u32) -> impl FnMut(&Duel) -> Option<Cast> {
    move |duel| (duel.tick() + 1).is_multiple_of(every).then_some(Cast { side: First, kind, penmanship: 70 })
}

fn cpu_wins(log_of: impl Fn(u64) -> Vec<(u32, Event)>) -> u64 {
    (0..MATCHES).filter(|&seed| winner(&log_of(seed)) == Some(Second)).count() as u64
}

#[test]
fn each_level_beats_the_one_below() {
    for level in 1..LEVELS.len() {
        let wins = cpu_wins(|seed| {
            let mut below = Cpu::new(&LEVELS[level - 1], First, !seed);
            against(level, seed, below.level.flight_ticks, move |duel| below.step(duel))
        });
        println!("{} beats {} in {wins} of {MATCHES}", LEVELS[level].name, LEVELS[level - 1].name);
        assert!(wins >= 80);
    }
}

#[test]
fn writing_do_nonstop_loses_to_the_middle_level_at_any_speed() {
    for every in [1, 45, 60, Writing::TICKS, 110] {
        let wins = cpu_wins(|seed| against(1, seed, FLIGHT_TICKS, nonstop(Move::Guard, every)));
        println!("normal beats a ド every {every} ticks in {wins} of {MATCHES}");
        assert!(wins >= 80);
    }
}

#[test]
fn writing_pa_nonstop_beats_the_easy_level_and_not_the_hard_one() {
    let wins =
        [0, 1, 2].map(|level| cpu_wins(|seed| against(level, seed, FLIGHT_TICKS, nonstop(Move::Fire, 100))));
    println!("the levels beat a nonstop パ in {wins:?} of {MATCHES}");
    assert!(wins[0] <= 10 && wins[2] >= 80);
}

#[test]
fn the_cpu_needs_time_to_see_and_to_write() {
    let mut quickest = u32::MAX;
    for seed in 0..MATCHES {
        let log = against(2, seed, FLIGHT_TICKS, nonstop(Move::Fire, 400));
        let casts = log.iter().filter_map(|&(tick, event)| match event {
            Event::Cast(cast) | Event::Refused(cast, _) if cast.side == Second => Some((tick, cast.kind)),
            _ => None,
        });
        let casts: Vec<_> = casts.collect();
        assert!(casts[0].0 >= 84 && casts.windows(2).all(|pair| pair[1].0 - pair[0].0 >= 84));
        // Nothing threatens it before the first パ.
        let first_guard = casts.iter().find(|cast| cast.1 == Move::Guard);
        quickest = quickest.min(first_guard.map_or(u32::MAX, |cast| cast.0 - 400));
    }
    assert_eq!(quickest, 103);
}

#[test]
fn guarding_on_sight_is_a_plain_guard_at_every_level() {
    for level in 0..LEVELS.len() {
        let mut seen = None;
        let log = against(level, 1, FLIGHT_TICKS, |duel| {
            seen = seen.or(duel.fighter(Second).beams().next().map(|_| duel.tick()));
            (seen? + 102 == duel.tick() + 1).then_some(Cast { side: First, kind: Move::Guard, penmanship: 0 })
        });
        assert_eq!(log.iter().find(|each| each.1.landed_on().is_some()).unwrap().1, Event::Guarded(First));
    }
}
