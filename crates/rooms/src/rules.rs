//! What a game tells a room about itself.

use serde::{Deserialize, Serialize};

/// A room accepts a move that is up to this many ticks old: 400 ms. It will never rise.
pub const MAX_LATE_TICKS: u32 = 24;

/// How a match came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    /// The side that won, 0 or 1.
    Winner(usize),
    /// Neither did.
    Draw,
}

/// A match between sides 0 and 1, as a pure function of their moves. The room and both players each run it,
/// and run it again whenever a move comes late, so it should be small. The default is its start.
pub trait Rules: Clone + Default {
    /// The id in the game's `Config`.
    const GAME: &'static str;
    /// The rules version in the game's `Config`. A client with another is told to reload.
    const VERSION: u32 = 1;
    /// A match that reaches this many ticks is a draw.
    const MAX_TICKS: u32 = 5 * 60 * 60;

    /// What happened on a tick.
    type Events;

    /// Whether an honest client could send this. One that sends anything else is disconnected.
    fn is_move(code: u32) -> bool;

    /// Runs one tick, with each side's move if it made one.
    fn step(&mut self, moves: [Option<u32>; 2]) -> Self::Events;

    /// `Some` once the match is over.
    fn ending(&self) -> Option<Ending>;

    /// Whether the tick decided something that must never be shown and taken back and, if so, for each side
    /// whether its moves of the last [`MAX_LATE_TICKS`] ticks could have changed that. Only those sides are waited for.
    ///
    /// By default every tick waits for both, which is right for any game.
    fn hinges_on(_events: &Self::Events) -> Option<[bool; 2]> {
        Some([true; 2])
    }
}
