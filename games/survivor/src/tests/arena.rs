use super::*;
use crate::arena::WARD;

#[test]
fn each_seed_has_its_own_ruins_and_the_titan_gets_through_them() {
    let mut seen = Vec::new();
    for seed in 1..=8 {
        let mut run = Run::new(&crate::cartridge(), Start::new(seed));
        assert!(!seen.contains(&game(&run).crowd.walls().to_vec()));
        seen.push(game(&run).crowd.walls().to_vec());
        let Survivor { elites, crowd, .. } = game_mut(&mut run);
        elites.spawn(crowd, Kind::Titan, Vec2::from_angle(seed as f32) * 2_300.0, 1.0);
        let titan = elites.titan.unwrap();
        while Vec2::from(game(&run).titan().unwrap().position()).length() > 300.0 {
            assert!(run.ticks() < ticks(40.0), "seed {seed} holds the Titan at {:?}", game(&run).titan());
            game_mut(&mut run).player.health = 100.0;
            steps_alone(&mut run, 10, &[titan]);
        }
    }
}

#[test]
fn walls_stop_the_firefly_and_the_ward_keeps_it_in() {
    let mut run = stage();
    game_mut(&mut run).crowd.add_wall(Wall::rect([100.0, 0.0], [20.0, 400.0]));
    run.tilt(Vec2::X);
    steps_alone(&mut run, 120, &[]);
    assert_near(game(&run).player.at.x, 81.0);
    run.tilt(Vec2::NEG_X);
    steps_alone(&mut run, 800, &[]);
    assert_near(game(&run).player.at.x, -WARD);
}

#[test]
fn a_spitter_holds_its_fire_behind_a_wall() {
    let fired = [false, true].map(|has_wall| {
        let mut run = stage();
        let Survivor { elites, crowd, .. } = game_mut(&mut run);
        _ = has_wall && crowd.add_wall(Wall::rect([200.0, 0.0], [20.0, 900.0]));
        elites.spawn(crowd, Kind::Spitter, vec2(330.0, 0.0), 100.0);
        let spitter = elites.elites.iter().next().unwrap().handle;
        steps_alone(&mut run, 125, &[spitter]);
        game(&run).elites.shots.len()
    });
    assert_eq!(fired, [1, 0]);
}
