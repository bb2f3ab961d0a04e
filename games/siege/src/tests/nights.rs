//! The course of a run.

use super::*;
use crate::play::actions::{HOLD, HURRY};
use crate::play::cards;
use crate::rules::career::Career;
use crate::rules::kinds::Kind;
use crate::rules::land::{Land, RING, cells};
use crate::rules::nights::{self, CROWDS};
use crate::rules::sandbox;
use hotarubi_core::Saves;

#[test]
fn doing_nothing_loses_by_the_second_night() {
    for (seed, mode) in [(1, "normal"), (2, "normal"), (3, "small"), (4, "small")] {
        let played = crate::balance::play(Start::new(seed).mode(mode), None);
        assert_eq!((played.outcome, played.night), (Outcome::Lost, 1), "seed {seed}");
    }
    // On these maps the first squad holds out for a night.
    for seed in [7, 17, 35] {
        let played = crate::balance::play(Start::new(seed).unattended(), None);
        assert_eq!((played.outcome, played.night), (Outcome::Lost, 2), "seed {seed}");
    }
}

#[test]
fn the_forecast_adds_up_and_brings_every_kind() {
    for seed in 0..50 {
        let nights = nights::foretell(&mut Rng::new(seed));
        assert_eq!(nights.map(|night| night.counts.iter().sum::<u32>()), CROWDS);
        assert!(nights[6].counts.iter().all(|&count| count > 0) && nights[6].fronts == [true; 5]);
        assert!(nights[..6].iter().all(|night| night.counts[Kind::Giant as usize] == 0));
    }
}

#[test]
fn walling_every_pass_seals_the_village_on_any_map() {
    let mut land = Land::new();
    for seed in 0..200 {
        land.raise(&mut Rng::new(seed));
        let gates: Vec<_> = land.passes.iter().flat_map(|pass| pass.gate(0)).collect();
        assert!(gates.len() >= 15 && gates.iter().all(|&cell| !land.is_crag(cell)), "seed {seed}");
        let is_open = |cell: IVec2| !land.is_crag(cell) && !gates.contains(&cell);
        let mut band = cells(14).filter(|cell| (RING..RING + 1.0).contains(&cell.as_vec2().length()));
        assert!(!band.any(is_open), "seed {seed}");
    }
}

#[test]
fn all_who_are_foretold_come_in_both_sizes() {
    for mode in ["normal", "small"] {
        let mut run = Run::new(&crate::cartridge(), Start::new(1).mode(mode));
        run.tap(HURRY);
        run.steps(ticks(13.0));
        let tally = siege(&run).battle.tally;
        assert_eq!((tally.foes() * tally.bulk, tally.slain), (400, 0));
    }
}

#[test]
fn holding_stops_the_night_and_hurrying_triples_it() {
    let mut run = start(1);
    for (action, steps) in [(HURRY, 60), (HOLD, 0), (HOLD, 60), (HURRY, 180)] {
        let before = if siege(&run).phase == Phase::Day { 0 } else { siege(&run).clock };
        run.tap(action);
        run.steps(60);
        assert_eq!(siege(&run).clock - before, steps);
    }
}

#[test]
fn dawn_mends_walls_pays_and_saves_the_career() {
    let mut run = quiet_night(1);
    for (plan, x) in [(Plan::Wall, 4), (Plan::House, 5), (Plan::Fire, 6)] {
        build(&mut run, plan, ivec2(x, 0));
    }
    [1, 3].into_iter().for_each(|ruin| siege_mut(&mut run).village.buildings[ruin].health = 0.0);
    run.steps(10);
    assert_eq!(siege(&run).village.standing().count(), 2);
    (siege_mut(&mut run).nights[0].counts, siege_mut(&mut run).nights[0].ticks) = ([0; 7], 2);
    run.steps(ticks(3.5));
    let siege = siege(&run);
    assert_eq!((siege.number, siege.news.income, siege.coins()), (1, 320 + 30 + 50, 320 + 400));
    assert_eq!((siege.news.lost, siege.news.has_new_pass), (1, true));
    assert_eq!([Plan::Wall, Plan::Fire].map(|plan| siege.village.count(plan)), [1, 0]);
    assert_eq!(run.saves().load(), Some(Career { nights: 1, moons_won: 0 }));
}

#[test]
fn the_muster_offers_only_what_is_unlocked() {
    let mut saves = Saves::new();
    saves.save(&Career { nights: 3, moons_won: 0 }).unwrap();
    let mut run = Run::new(&crate::cartridge(), Start::new(1).saves(&saves));
    run.point(SCREEN / 2.0);
    run.steps(60);
    // The half moon, the masons and the hunters.
    for at in [vec2(370.0, 190.0), vec2(370.0, 350.0), vec2(590.0, 350.0), cards::begin_area(SCREEN).center] {
        assert_eq!(siege(&run).phase, Phase::Muster);
        run.click(at);
        run.steps(2);
    }
    let siege = siege(&run);
    assert_eq!((siege.phase, siege.moon, siege.coins()), (Phase::Day, 0, 220));
    assert_eq!(siege.boons.rank(crate::rules::boons::Boon::Masonry), 1.0);
}

#[test]
fn the_sandbox_takes_100_000_and_no_more() {
    let mut run = Run::new(&crate::cartridge(), Start::new(1).mode("sandbox"));
    let (battle, mut rng) = (&mut siege_mut(&mut run).battle, Rng::new(1));
    for place in 0..sandbox::CAPACITY - 30_100 {
        battle.spawn(
            Kind::Spear,
            vec2((place % 200) as f32, (place / 200) as f32) * 10.0 - vec2(3_000.0, 1_800.0),
            0,
            &mut rng,
        );
    }
    assert!(!sandbox::paint(battle, Kind::Shade, Circle::new(vec2(2_400.0, 0.0), 500.0), &mut rng));
    assert_eq!((battle.army.len(), battle.tally.foes() + battle.tally.soldiers()), (100_000, 100_000));
}
