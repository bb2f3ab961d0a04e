//! Whole runs. With `--nocapture` they print the table to tune the game by.

use super::*;
use crate::waves::TITAN_TICK;

#[derive(Debug)]
struct Played {
    outcome: Outcome,
    /// The seconds from the Titan's arrival to its death.
    fight: f32,
    /// The fewest alive, and the mean number in view, from 4:10 to 5:00.
    fifth_minute: Option<(usize, usize)>,
}

fn play(start: Start) -> Played {
    let (mut run, mut samples) = (Run::new(&crate::cartridge(), start), Vec::new());
    while !run.is_over() {
        assert!(run.ticks() < ticks(900.0), "the run does not end");
        run.steps(60);
        let game = game(&run);
        if (ticks(250.0)..TITAN_TICK).contains(&game.waves.clock()) {
            let (view, mut seen) = (Camera::new(*game.camera, *game.zoom).view(vec2(960.0, 540.0)), 0);
            game.crowd.in_box(view.min().into(), view.max().into(), |_| seen += 1);
            samples.push((game.crowd.len(), seen));
        }
    }
    let (game, seen) = (game(&run), samples.iter().map(|sample| sample.1).sum::<usize>());
    let fifth_minute = samples.iter().map(|sample| sample.0).min().map(|alive| (alive, seen / samples.len()));
    let played =
        Played { outcome: run.outcome(), fight: game.waves.clock() as f32 * DT - 300.0, fifth_minute };
    let left = game.titan().map(|titan| titan.data().health as u32);
    println!("{played:.0?} level {} health {} Titan {left:?}", game.player.level, game.player.health);
    played
}

#[test]
fn the_bot_wins_8_to_15_of_20_seeds_after_45_to_75_seconds_with_the_titan() {
    let some = |seeds: std::ops::RangeInclusive<u64>| {
        seeds.map(|seed| play(Start::new(seed).bot())).collect::<Vec<_>>()
    };
    let runs = std::thread::scope(|scope| {
        let halves = [1..=10, 11..=20].map(|seeds| scope.spawn(move || some(seeds)));
        halves.into_iter().flat_map(|half| half.join().unwrap()).collect::<Vec<_>>()
    });
    let mut fights: Vec<f32> =
        runs.iter().filter(|run| run.outcome == Outcome::Won).map(|run| run.fight).collect();
    fights.sort_by(f32::total_cmp);
    println!("{} wins, with fights of {fights:.0?} s", fights.len());
    assert!((8..=15).contains(&fights.len()));
    assert!((45.0..=75.0).contains(&fights[fights.len() / 2]));
    for (alive, in_view) in runs.iter().filter(|run| run.fight > 0.0).filter_map(|run| run.fifth_minute) {
        assert!(alive > 10_000 && in_view >= 5_000, "{alive} alive and {in_view} in view");
    }
}

#[test]
fn a_player_who_stands_still_loses() {
    for seed in 1..=5 {
        assert_eq!(play(Start::new(seed).unattended()).outcome, Outcome::Lost);
    }
}
