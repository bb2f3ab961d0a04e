//! The referee of one match.

use super::KeyHash;
use crate::clock::{TICK_RATE, tick_at};
use crate::log::{self, Log};
use crate::protocol::{MAX_MOVES, Play, Ranked, Token, Word};
use crate::{Ending, MAX_LATE_TICKS, Rules};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(bound = "R: Default")]
pub(super) struct Bout<R> {
    pub number: u32,
    pub at: u64,
    /// Who plays each side.
    pub players: [(Token, Option<KeyHash>); 2],
    log: Log<R>,
    /// Its last tick, its ending, and whether that was a forfeit.
    pub ended: Option<(u32, Ending, bool)>,
    pub ranked: Option<Ranked>,
}

impl<R: Rules> Bout<R> {
    pub fn new(number: u32, at: u64, players: [(Token, Option<KeyHash>); 2]) -> Self {
        Self { number, at, players, log: Log::default(), ended: None, ranked: None }
    }

    /// The time by which it has certainly ended.
    pub fn deadline(&self) -> u64 {
        self.at + u64::from(R::MAX_TICKS + MAX_LATE_TICKS + 2) * 1000 / TICK_RATE as u64
    }

    /// Closes what is now too old to be changed, and returns the tick.
    fn catch_up(&mut self, now: u64) -> u32 {
        let tick = tick_at(self.at, now).clamp(0, u32::MAX.into()) as u32;
        for side in 0..2 {
            let last_move = self.log.moves[side].last().map_or(0, |made| made.0);
            self.log.close(side, tick.saturating_sub(MAX_LATE_TICKS + 1).max(last_move));
        }
        tick
    }

    /// The word on a play: for both sides, unless it is a refusal.
    pub fn play(&mut self, side: usize, play: Play, now: u64) -> Word {
        let reached = self.catch_up(now);
        match play {
            Play::Move { tick, code } => {
                let moves = &mut self.log.moves[side];
                if tick <= self.log.closed[side] || tick > reached || moves.len() == MAX_MOVES {
                    return Word::Refused { tick };
                }
                moves.push((tick, code));
                self.log.close(side, tick);
                Word::Moved { side: side as u8, tick, code }
            }
            Play::Passed(tick) => {
                self.log.close(side, tick.min(reached));
                Word::Closed(self.log.closed)
            }
        }
    }

    /// Runs the rules as far as they are settled. Returns that tick, and the ending if it is one.
    pub fn judge(&mut self, now: u64) -> (u32, Option<Ending>) {
        let (reached, mut judged) = (self.catch_up(now), (0, None));
        self.log.walk(
            reached,
            |_, _| None,
            |walked| {
                if walked.is_settled {
                    judged = (walked.tick, log::ending(walked.state, walked.tick));
                }
            },
        );
        judged
    }

    /// How far each side's moves are closed, and the ending if there is one.
    pub fn standing(&self) -> Vec<Word> {
        match self.ended {
            None => vec![Word::Closed(self.log.closed)],
            Some((tick, ending, is_forfeit)) => {
                vec![Word::Closed([tick; 2]), Word::Ended { tick, ending, is_forfeit }]
            }
        }
    }

    /// Everything so far, for a player who has come back.
    pub fn history(&self) -> Vec<Word> {
        let moves = (0..).zip(&self.log.moves).flat_map(|(side, moves)| {
            moves.iter().map(move |&(tick, code)| Word::Moved { side, tick, code })
        });
        moves.chain(self.standing()).collect()
    }
}
