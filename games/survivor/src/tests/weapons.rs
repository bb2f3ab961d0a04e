use super::*;
use crate::upgrades::Upgrade;

#[test]
fn three_blades_orbit_at_75_px_and_4_radians_a_second() {
    let mut run = stage();
    steps_alone(&mut run, 60, &[]);
    let wielder = game(&run).wielder();
    let angles: Vec<f32> = wielder.blade_angles(*game(&run).weapons.blade_angle).collect();
    assert_eq!((angles.len(), wielder.blade_orbit()), (3, 75.0));
    for (blade, angle) in angles.into_iter().enumerate() {
        assert_near(angle, 4.0 + blade as f32 * TAU / 3.0);
    }
}

#[test]
fn a_blade_does_150_a_second_to_every_enemy_whose_edge_is_within_18_px() {
    let mut run = stage();
    let outward = Vec2::from_angle(4.0 * DT);
    let places = [outward * (75.0 + 25.9), outward * (75.0 - 25.9), outward * 75.0 + outward.perp() * 26.1];
    let dummies = places.map(|at| dummy(&mut run, Kind::Grunt, at, 100.0));
    run.steps(1);
    assert_eq!(dummies.map(|handle| health(&run, handle)), [97.5, 97.5, 100.0]);
}

#[test]
fn a_dagger_leaves_every_24_ticks_at_500_px_a_second_and_lasts_90() {
    let mut run = stage();
    let target = dummy(&mut run, Kind::Grunt, vec2(0.0, 507.0), 1000.0);
    steps_alone(&mut run, 23, &[target]);
    assert!(game(&run).weapons.daggers.is_empty());
    steps_alone(&mut run, 24, &[target]);
    let flown: Vec<Vec2> = game(&run).weapons.daggers.iter().map(|dagger| *dagger.at).collect();
    assert!(flown.len() == 1 && flown[0].abs_diff_eq(vec2(0.0, 200.0), 0.01), "{flown:?}");
    steps_alone(&mut run, 1, &[target]);
    assert_eq!(game(&run).weapons.daggers.len(), 2);
    steps_alone(&mut run, 64, &[]);
    assert_eq!(game(&run).weapons.daggers.len(), 2);
    steps_alone(&mut run, 1, &[]);
    assert_eq!(game(&run).weapons.daggers.len(), 1);
}

#[test]
fn no_dagger_is_thrown_at_an_edge_beyond_500_px() {
    let mut run = stage();
    let target = dummy(&mut run, Kind::Grunt, vec2(0.0, 508.5), 1000.0);
    steps_alone(&mut run, 60, &[target]);
    assert!(game(&run).weapons.daggers.is_empty());
}

#[test]
fn a_dagger_does_30_to_the_nearest_enemy_alone_and_is_gone() {
    let mut run = stage();
    let dummies = [150.0, 167.0].map(|y| dummy(&mut run, Kind::Grunt, vec2(0.0, y), 100.0));
    // 16 px short of an edge at 142 px is the 16th tick of flight.
    steps_alone(&mut run, 23 + 15, &dummies);
    assert_eq!(dummies.map(|handle| health(&run, handle)), [100.0, 100.0]);
    steps_alone(&mut run, 1, &dummies);
    assert_eq!(dummies.map(|handle| health(&run, handle)), [70.0, 100.0]);
    assert!(game(&run).weapons.daggers.is_empty());
    steps_alone(&mut run, 6, &dummies);
    assert!(game(&run).crowd.get(dummies[1]).unwrap().position()[1] > 169.0, "the knock is passed on");
}

#[test]
fn a_hit_knocks_by_mass_and_adds_trauma() {
    let speed_after_hit = |kind: Kind| {
        let mut run = stage();
        let target = dummy(&mut run, kind, Vec2::from_angle(4.0 * DT) * 75.0, 100.0);
        run.steps(1);
        assert_near(run.trauma(), 0.04);
        Vec2::from(game(&run).crowd.get(target).unwrap().velocity()).length()
    };
    assert_near(speed_after_hit(Kind::Mite), 2.0 * speed_after_hit(Kind::Grunt));
    assert!(speed_after_hit(Kind::Grunt) > 1.0);
}

#[test]
fn an_enemy_hit_twice_in_one_tick_dies_once() {
    let mut run = stage();
    (0..5).for_each(|_| game_mut(&mut run).player.take(Upgrade::Blade));
    // Between two of the eight blades, and wide enough to touch both.
    dummy(&mut run, Kind::Brute, Vec2::from_angle(4.0 * DT + TAU / 16.0) * 75.0, 1.0);
    run.steps(1);
    assert_eq!((game(&run).combat.kills, run.score()), (1, Kind::Brute.traits().experience.into()));
}

#[test]
fn each_further_weapon_hurts_an_enemy_that_the_blades_cannot_reach() {
    let damage = |upgrade: Upgrade| {
        let mut run = stage();
        game_mut(&mut run).player.take(upgrade);
        let target = dummy(&mut run, Kind::Titan, vec2(0.0, 215.0), 10_000.0);
        steps_alone(&mut run, 240, &[target]);
        10_000.0 - health(&run, target)
    };
    let daggers_alone = damage(Upgrade::Wings);
    for weapon in [Upgrade::Lightning, Upgrade::Shockwave, Upgrade::Comet, Upgrade::Might, Upgrade::Haste] {
        assert!(damage(weapon) > daggers_alone + 5.0, "{weapon:?}");
    }
}
