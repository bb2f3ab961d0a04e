//! The rules, which both players and the server run.

use hotarubi_rooms::{Ending, Rules};

/// A side wins when it is this many pulls ahead.
pub const GOAL: i32 = 12;

/// How far side 0 is ahead.
#[derive(Clone, Copy, Default)]
pub struct Rope(pub i32);

impl Rules for Rope {
    const GAME: &'static str = "tug";
    const MAX_TICKS: u32 = 30 * 60;
    type Events = ();

    fn is_move(code: u32) -> bool {
        code == 0
    }

    fn step(&mut self, [first, second]: [Option<u32>; 2]) {
        self.0 += i32::from(first.is_some()) - i32::from(second.is_some());
    }

    fn ending(&self) -> Option<Ending> {
        (self.0.abs() >= GOAL).then_some(Ending::Winner((self.0 < 0).into()))
    }
}
