//! Whole runs. How often the bot wins is for `cargo xtask bench balance` to measure.

use crate::balance::play;
use hotarubi_core::prelude::*;

#[test]
fn the_bot_outlasts_ten_thousand_and_kills_the_titan() {
    let played = play(Start::new(3).bot());
    assert_eq!(played.outcome, Outcome::Won);
    assert!(played.fight > 0.0 && played.fewest_alive > 10_000 && played.mean_in_view >= 5_000, "{played:?}");
}

#[test]
fn a_player_who_stands_still_loses() {
    for seed in 1..=5 {
        assert_eq!(play(Start::new(seed).unattended()).outcome, Outcome::Lost);
    }
}
