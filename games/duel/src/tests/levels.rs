//! How the CPU's levels play. How often they win is for `cargo xtask bench balance` to measure.

use crate::balance::{PACES, against, beats_level_below, beats_nonstop, nonstop};
use crate::cpu::LEVELS;
use crate::rules::Side::{First, Second};
use crate::rules::{Cast, Event, FLIGHT_TICKS, Move};

#[test]
fn each_level_beats_the_one_below() {
    assert!((1..LEVELS.len()).all(|level| beats_level_below(level, 1)));
}

#[test]
fn writing_do_nonstop_loses_to_the_middle_level_at_any_speed() {
    for every in PACES {
        assert!(beats_nonstop(1, Move::Guard, every, 1), "every {every} ticks");
    }
}

#[test]
fn writing_pa_nonstop_beats_the_easy_level_and_not_the_hard_one() {
    assert_eq!([0, 2].map(|level| beats_nonstop(level, Move::Fire, 100, 1)), [false, true]);
}

#[test]
fn the_cpu_needs_time_to_see_and_to_write() {
    let mut quickest = u32::MAX;
    for seed in 0..100 {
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
