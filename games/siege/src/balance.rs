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
}

/// Plays to the end. With `only`, the bot builds no tower but that one of [`TOWERS`].
pub fn play(start: Start, only: Option<usize>) -> Played {
    let mut run = Run::new(&crate::cartridge(), start);
    run.game_mut::<Parade>().bot_tower = only.map(|tower| Plan::TOWERS[tower]);
    run.steps(LONGEST);
    Played { outcome: run.outcome(), ticks: run.ticks(), night: run.game::<Parade>().siege.number + 1 }
}
