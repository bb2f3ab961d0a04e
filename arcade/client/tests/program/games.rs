//! What holds for every game.

use hotarubi_core::{Run, Start};

fn length_of(mode: &str) -> u32 {
    match mode {
        _ if arcade::is_crowded(mode) => 30,
        "last-small" => 600,
        _ => 2400,
    }
}

#[test]
fn a_retry_plays_exactly_like_a_first_run() {
    for game in arcade::games() {
        for mode in crate::modes(&game) {
            let (start, length) = (|seed| Start::new(seed).mode(mode).bot(), length_of(mode));
            let (mut first, mut retried) = (Run::new(&game, start(5)), Run::new(&game, start(6)));
            retried.steps(length);
            retried.restart(start(5));
            for run in [&mut first, &mut retried] {
                run.steps(length);
            }
            assert_eq!(first.checksum(), retried.checksum(), "{} {mode}", game.id());
        }
    }
}

#[test]
fn every_bot_scores_on_any_seed() {
    for game in arcade::games() {
        for seed in [0, 1, 2, 3, 1 << 32, u64::MAX] {
            let mut run = Run::new(&game, Start::new(seed).bot());
            run.steps(1200);
            assert!(run.score() > 0, "{} with seed {seed}", game.id());
        }
    }
}
