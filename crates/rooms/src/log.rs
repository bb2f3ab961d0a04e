//! The moves of a match, and how far they settle it. The room and each replica keep one.

use crate::{Ending, MAX_LATE_TICKS, Rules};
use serde::{Deserialize, Serialize};

/// Each side's accepted moves, as (tick, code), in order.
pub(crate) type Moves = [Vec<(u32, u32)>; 2];

/// Only the moves are stored: the rest follows from them and the time.
#[derive(Default, Serialize, Deserialize)]
#[serde(bound = "R: Default")]
pub(crate) struct Log<R> {
    pub moves: Moves,
    /// Each side's moves up to this tick are all here.
    #[serde(skip)]
    pub closed: [u32; 2],
    /// A tick that no move can change any more, and the state after it.
    #[serde(skip)]
    base: (u32, R),
}

pub(crate) struct Walked<'a, R: Rules> {
    pub tick: u32,
    pub state: &'a R,
    pub events: &'a R::Events,
    /// Whether its verdict, and each before it, can no longer change.
    pub is_settled: bool,
}

impl<R: Rules> Log<R> {
    pub fn clear(&mut self) {
        self.moves.iter_mut().for_each(Vec::clear);
        (self.closed, self.base) = Default::default();
    }

    pub fn close(&mut self, side: usize, tick: u32) {
        self.closed[side] = self.closed[side].max(tick);
    }

    /// Runs the ticks that are not final yet, up to `until` or the ending, and returns the last state.
    /// `guess` gives moves that are not in the log.
    pub fn walk(
        &mut self,
        until: u32,
        guess: impl Fn(usize, u32) -> Option<u32>,
        mut visit: impl FnMut(Walked<R>),
    ) -> R {
        let ((mut tick, mut state), mut is_settled) = (self.base.clone(), true);
        let mut next = [0, 1].map(|side| self.moves[side].partition_point(|made| made.0 <= tick));
        while tick < until && ending(&state, tick).is_none() {
            tick += 1;
            let events = state.step([0, 1].map(|side| {
                let made = self.moves[side].get(next[side]).filter(|made| made.0 == tick);
                next[side] += usize::from(made.is_some());
                made.map(|made| made.1).or_else(|| guess(side, tick))
            }));
            let hinges = R::hinges_on(&events).unwrap_or_default();
            let slack = |side: usize| if hinges[side] { 0 } else { MAX_LATE_TICKS + 1 };
            is_settled &= (0..2).all(|side| self.closed[side].saturating_add(slack(side)) >= tick);
            visit(Walked { tick, state: &state, events: &events, is_settled });
            if tick == self.closed[0].min(self.closed[1]).min(until) {
                self.base = (tick, state.clone());
            }
        }
        state
    }
}

/// How the match stands after `tick`, with the time limit.
pub(crate) fn ending<R: Rules>(state: &R, tick: u32) -> Option<Ending> {
    state.ending().or((tick >= R::MAX_TICKS).then_some(Ending::Draw))
}
