//! Counts the allocations of each game over a whole run and a retry. It has a binary to itself because it
//! replaces the allocator.

use hotarubi_core::{Cartridge, Run, Snapshot, Start, ticks};

/// Bots that never lose are stopped here. Survivor's run ends sooner.
const LONGEST_RUN: u32 = ticks(600.0);

/// With those that are played together, which a bot needs no room for.
fn modes(game: &Cartridge) -> impl Iterator<Item = &'static str> + use<> {
    let modes = game.spec().modes.iter();
    modes.filter(|mode| !mode.is_online || mode.seats > 0).map(|mode| mode.name)
}

#[test]
fn no_game_allocates_in_update_draw_or_a_retry() {
    assert_eq!(allocation_counter::measure(|| drop(std::hint::black_box(Box::new(1)))).count_total, 1);
    for game in arcade::games() {
        for mode in modes(&game) {
            let start = |seed| Start::new(seed).mode(mode).bot();
            let mut run = Run::new(&game, start(1));
            let (mut frame, mut first_score) = (run.frame(), 0);
            let longest = match (game.id(), mode) {
                _ if arcade::is_crowded(mode) => ticks(4.0),
                // The small siege is played whole, by the same code.
                ("siege", "normal" | "last-small") => ticks(45.0),
                _ => LONGEST_RUN,
            };
            let counted = allocation_counter::measure(|| {
                for (seed, limit) in [(2, longest), (3, ticks(2.0))] {
                    while !run.is_over() && run.ticks() < limit {
                        run.set_portrait(run.ticks() % 2000 > 1000);
                        run.steps(1);
                        run.draw(&mut frame, 0.5);
                    }
                    first_score = first_score.max(run.score());
                    run.restart(start(seed));
                }
            });
            assert!(first_score > 0, "{} {mode} was not played", game.id());
            assert_eq!(counted.count_total, 0, "{} {mode}", game.id());
        }
    }
}

#[test]
fn no_game_allocates_to_take_a_snapshot_or_return_to_it() {
    let mut snapshots = [(); 2].map(|()| Snapshot::with_capacity(16 << 20));
    for game in arcade::games() {
        for mode in modes(&game) {
            let mut run = Run::new(&game, Start::new(1).mode(mode).bot());
            let counted = allocation_counter::measure(|| {
                for snapshot in &mut snapshots {
                    run.steps(if arcade::is_crowded(mode) { 3 } else { 900 });
                    run.snapshot(snapshot).unwrap();
                }
                for snapshot in snapshots.iter().chain(&snapshots) {
                    run.restore(snapshot).unwrap();
                    run.step();
                }
            });
            assert_eq!(counted.count_total, 0, "{} {mode}", game.id());
        }
    }
}
