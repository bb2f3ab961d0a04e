//! Each foe has its answer, and a way past the others.

use super::*;
use crate::rules::kinds::Kind;
use crate::rules::land::{RING, cell_at, cells};

/// The health that one building takes in ten seconds from a standing heap of a kind, for each coin of its price.
fn harm_done(plan: Plan, kind: Kind) -> f32 {
    let (mut run, mut rng) = (quiet_night(1), Rng::new(1));
    build(&mut run, plan, ivec2(0, -5));
    let (battle, pitch) = (&mut siege_mut(&mut run).battle, 2.1 * kind.traits().radius);
    let side = (170.0 / pitch) as i32;
    for place in 0..side * side {
        let at = vec2(90.0, -260.0) + vec2((place % side) as f32, (place / side) as f32) * pitch;
        let foe = battle.spawn(kind, at, 0, &mut rng).unwrap();
        battle.army.get_mut(foe).unwrap().set_order(hotarubi_core::Order::REST);
    }
    battle.giant = None;
    run.steps(ticks(10.0));
    let mut left = 0.0;
    siege(&run).battle.army.for_each(|foe| left += foe.data().health);
    ((side * side) as f32 * kind.traits().health - left) / plan.figures().price[0] as f32
}

#[test]
fn the_building_that_the_forecast_names_is_the_best_buy() {
    let answers = [
        (Kind::Shade, Plan::Fire),
        (Kind::Moth, Plan::Arrows),
        (Kind::Shell, Plan::Thunder),
        (Kind::Wraith, Plan::Lantern),
        (Kind::Ram, Plan::Ballista),
        (Kind::Giant, Plan::Ballista),
    ];
    for (kind, answer) in answers {
        let best = harm_done(answer, kind);
        for plan in Plan::TOWERS.into_iter().chain([Plan::Lantern]).filter(|&plan| plan != answer) {
            let other = harm_done(plan, kind);
            assert!(best > other, "against {kind:?}, {answer:?} does {best} and {plan:?} {other}");
        }
    }
}

fn walled_night(seed: u64) -> Run {
    let mut run = quiet_night(seed);
    front(&run).gate(0).for_each(|cell| build(&mut run, Plan::Wall, cell));
    run
}

fn send(run: &mut Run, kind: Kind, count: usize) {
    let (pass, mut rng) = (front(run), Rng::new(2));
    for _ in 0..count {
        let at = pass.at(RING + 4.0) + rng.direction() * rng.range(0.0..60.0);
        siege_mut(run).battle.spawn(kind, at, 0, &mut rng);
    }
}

#[test]
fn a_wall_holds_shades_but_not_flyers_ghosts_or_breakers() {
    use Kind::*;
    for (kind, count, is_held) in [(Shade, 10, true), (Moth, 10, false), (Wraith, 10, false), (Ram, 1, false)]
    {
        for seed in 1..=3 {
            let mut run = walled_night(seed);
            send(&mut run, kind, count);
            run.steps(ticks(22.0));
            assert_eq!(siege(&run).village.keep().health == 1.0, is_held, "{kind:?} with seed {seed}");
        }
    }
}

#[test]
fn the_giant_stops_for_a_wall_and_then_reaches_the_keep_by_any_pass() {
    for seed in 1..=4 {
        let mut run = walled_night(seed);
        let (pass, siege) = (siege(&run).night().passes().next().unwrap(), siege_mut(&mut run));
        (siege.nights[0].counts[Kind::Giant as usize], siege.nights[0].giant_pass) = (1, Some(pass as u8));
        run.steps(ticks(95.0));
        let village = &super::siege(&run).village;
        assert!(
            village.keep().health < 1.0 && village.count(Plan::Wall) < front(&run).gate(0).count(),
            "seed {seed}"
        );
    }
}

#[test]
fn the_horde_breaks_the_weakest_wall_and_pours_through() {
    for seed in 1..=4 {
        let mut run = quiet_night(seed);
        // Round the side from where they come.
        let way = front(&run).way;
        let weakest = if way.x.abs() > way.y.abs() { ivec2(0, 3) } else { ivec2(3, 0) };
        for cell in cells(3).filter(|cell| cell.abs().max_element() == 3) {
            build(&mut run, Plan::Wall, cell);
            let siege = siege_mut(&mut run);
            siege.purse = 100.0;
            for _ in 0..if cell == weakest { 0 } else { 2 } {
                siege.perform(Deed::Upgrade(cell), &mut Rng::new(0)).unwrap();
            }
        }
        send(&mut run, Kind::Shade, 150);
        run.steps(ticks(45.0));
        let village = &siege(&run).village;
        assert!(village.at(weakest).is_none() && village.keep().health < 1.0, "seed {seed}");
        assert_eq!(village.count(Plan::Wall), 23);
    }
}

#[test]
fn spears_cut_down_more_hounds_than_they_lose() {
    let mut run = start(1);
    let siege = siege_mut(&mut run);
    let (flag, mut rng) = (siege.squads.0[0].flag, Rng::new(1));
    for _ in 0..100 {
        siege.battle.spawn(
            Kind::Hound,
            flag + vec2(0.0, 150.0) + rng.direction() * rng.range(0.0..50.0),
            0,
            &mut rng,
        );
    }
    assert_eq!(cell_at(flag), ivec2(0, 3));
    run.steps(ticks(15.0));
    let tally = super::siege(&run).battle.tally;
    assert!(tally.slain > 70 && tally.soldiers() > 40, "{} slain, {} left", tally.slain, tally.soldiers());
}
