//! A whole run, measured. `cargo xtask bench balance` plays many.

use crate::parade::Parade;
use crate::rules::buildings::Plan;
use hotarubi_core::prelude::*;

/// The kinds of tower that a bot can be kept to.
pub const TOWERS: [&str; 4] = ["arrows", "fire", "thunder", "ballista"];
/// Every run ends within this many ticks.
pub const LONGEST: u32 = 60_000;

/// How a run went.
#[derive(Debug)]
pub struct Played {
    /// It is still `Playing` only if the rules have a fault.
    pub outcome: Outcome,
    /// Its length.
    pub ticks: u32,
    /// The night that it ended in, from 1.
    pub night: u8,
    /// The most foes that were alive at once.
    pub most_foes: u32,
    /// The share of the keep that was left.
    pub keep: f32,
}

/// Plays to the end. With `only`, the bot builds no tower but that one of [`TOWERS`].
pub fn play(start: Start, only: Option<usize>) -> Played {
    let (mut run, mut most_foes) = (Run::new(&crate::cartridge(), start), 0);
    run.game_mut::<Parade>().bot_tower = only.map(|tower| Plan::TOWERS[tower]);
    while !run.is_over() && run.ticks() < LONGEST {
        run.steps(30);
        most_foes = most_foes.max(run.game::<Parade>().siege.battle.tally.foes());
    }
    let siege = &run.game::<Parade>().siege;
    let (night, keep) = (siege.number + 1, siege.village.keep().health);
    Played { outcome: run.outcome(), ticks: run.ticks(), night, most_foes, keep }
}
