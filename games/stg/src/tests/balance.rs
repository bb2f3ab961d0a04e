//! Whole stages. How often they are cleared is for `cargo xtask bench balance` to measure.

use crate::balance::{by_bot, standing_still};

#[test]
fn the_bot_clears_each_stage() {
    for mode in crate::stages::NAMES {
        assert!(by_bot(mode, 1).is_won, "stage {mode}");
    }
}

#[test]
fn standing_still_with_charges_and_a_perfect_shield_meets_the_boss_and_loses() {
    let played = standing_still(1);
    assert!(played.fight.is_some() && !played.is_won, "{played:?}");
}
