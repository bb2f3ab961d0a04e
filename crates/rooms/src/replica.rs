//! A player's own copy of the match.

use crate::log::Log;
use crate::protocol::{MAX_MOVES, Play, Word, with_bytes};
use crate::{Ending, MAX_LATE_TICKS, Rules};

/// A room is told of passed ticks at most this often, which is 10 times a second.
const PASS_GAP: u32 = 6;
/// While a verdict is awaited the room is asked this often, so that the second time finds it timed out.
const ASK_GAP: u32 = MAX_LATE_TICKS / 2 + 1;
const MAX_PENDING: usize = 32;

/// One tick of the match, as [`Replica::advance`] now sees it. A tick is shown again and again until no move can
/// change it.
#[non_exhaustive]
pub struct Step<'a, R: Rules> {
    /// Its number. The first is 1.
    pub tick: u32,
    /// The state after it.
    pub state: &'a R,
    /// What happened on it.
    pub events: &'a R::Events,
    /// Whether its verdict stands. Until then, it is only foreseen.
    pub is_settled: bool,
    /// True once for each tick, when it has just been settled: the time to show its verdict.
    pub is_news: bool,
}

/// A match as one player knows it. It runs ahead of the room's word, so that the player's own moves show at
/// once, and runs again when the other's arrive. It allocates only when it is made.
pub struct Replica<R> {
    log: Log<R>,
    side: usize,
    /// The room's tick, as of the last word.
    clock: Option<i32>,
    tick: i32,
    /// Own moves that the room has not answered.
    pending: Vec<(u32, u32)>,
    foreseen: R,
    settled: (u32, R),
    /// The last tick that the room was told has passed, and the last verdict that this covered.
    passed: (u32, u32),
    ended: Option<(u32, Ending, bool)>,
}

impl<R: Rules> Default for Replica<R> {
    fn default() -> Self {
        let mut log = Log::default();
        log.moves.iter_mut().for_each(|moves| moves.reserve(MAX_MOVES));
        Self {
            log,
            side: 0,
            clock: None,
            tick: i32::MIN,
            pending: Vec::with_capacity(MAX_PENDING),
            foreseen: R::default(),
            settled: (0, R::default()),
            passed: (0, 0),
            ended: None,
        }
    }
}

impl<R: Rules> Replica<R> {
    /// Starts a new match in the same memory.
    pub fn clear(&mut self) {
        self.log.clear();
        self.pending.clear();
        (self.foreseen, self.settled, self.passed) = Default::default();
        (self.side, self.clock, self.tick, self.ended) = (0, None, i32::MIN, None);
    }

    /// Takes one of `Input::messages`.
    pub fn receive(&mut self, message: &[u8]) {
        match postcard::from_bytes(message) {
            Ok(Word::Clock { side: side @ 0..2, tick }) => {
                (self.side, self.clock) = (side.into(), Some(tick))
            }
            Ok(Word::Moved { side: side @ 0..2, tick, code }) => {
                let side = usize::from(side);
                // After a reconnection, every move is told again.
                if tick > self.log.closed[side] && self.log.moves[side].len() < MAX_MOVES && R::is_move(code)
                {
                    self.log.moves[side].push((tick, code));
                    self.log.close(side, tick);
                }
            }
            Ok(Word::Refused { tick }) => self.pending.retain(|made| made.0 != tick),
            Ok(Word::Closed(ticks)) => (0..2).for_each(|side| self.log.close(side, ticks[side])),
            Ok(Word::Ended { tick, ending, is_forfeit }) => self.ended = Some((tick, ending, is_forfeit)),
            _ => {}
        }
    }

    /// Moves on by a tick, or to the room's clock if that is elsewhere, making the move `code` if there is one.
    /// Call it once in each `update`, and hand what it returns to `Tick::send`.
    pub fn advance(&mut self, code: Option<u32>, mut visit: impl FnMut(Step<R>)) -> Outgoing {
        let Some(clock) = self.clock else { return Outgoing::default() };
        // A tick of slack keeps the motion even, though frames and the room's ticks drift past each other.
        let next = self.tick.saturating_add(1);
        self.tick = if next < clock.saturating_sub(1) { clock } else { next.min(clock).max(self.tick) };
        let (side, now) = (self.side, self.tick.max(0) as u32);
        let closed = self.log.closed[side];
        self.pending.retain(|made| made.0 > closed);

        let last = self.pending.last().map_or(closed, |made| made.0).max(self.passed.0);
        let has_room = self.pending.len() < MAX_PENDING && self.ended.is_none() && now > 0;
        // The clock may have stood still since the last move or word, and then this one is for the next tick.
        let made = code.filter(|_| has_room && last <= now).map(|code| (now.max(last + 1), code));
        self.pending.extend(made);

        let (pending, settled, mut awaited) = (&self.pending, &mut self.settled, None);
        let (until, told) = (self.ended.map_or(now, |ended| ended.0.min(now)), settled.0);
        let guess = |of, tick| pending.iter().find(|made| of == side && made.0 == tick).map(|made| made.1);
        self.foreseen = self.log.walk(until, guess, |walked| {
            let (tick, state, events) = (walked.tick, walked.state, walked.events);
            if walked.is_settled {
                *settled = (tick.max(told), state.clone());
            } else if R::hinges_on(events).is_some() || tick == R::MAX_TICKS {
                awaited = Some(tick);
            }
            let is_news = walked.is_settled && tick > told;
            visit(Step { tick, state, events, is_settled: walked.is_settled, is_news });
        });

        let gap = |verdict| if verdict > self.passed.1 { PASS_GAP } else { ASK_GAP };
        let passes = awaited.filter(|&verdict| self.ended.is_none() && now >= self.passed.0 + gap(verdict));
        if let Some(verdict) = passes {
            self.passed = (now, verdict);
        }
        Outgoing([made.map(|(tick, code)| Play::Move { tick, code }), passes.map(|_| Play::Passed(now))])
    }

    /// The player's side, 0 or 1.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The tick on this player's screen. Before the start it is negative, and counts the ticks to go.
    pub fn tick(&self) -> Option<i32> {
        (self.tick > i32::MIN).then_some(self.tick)
    }

    /// The state now, if no move is on its way. What it shows may yet be taken back.
    pub fn foreseen(&self) -> &R {
        &self.foreseen
    }

    /// The state after the last settled tick.
    pub fn settled(&self) -> &R {
        &self.settled.1
    }

    /// The room's decision, once every tick before it has been shown.
    pub fn ending(&self) -> Option<Ending> {
        self.ended.filter(|ended| self.settled.0 >= ended.0 || ended.2).map(|ended| ended.1)
    }

    /// Whether the match ended because a player left.
    pub fn is_forfeit(&self) -> bool {
        self.ended.is_some_and(|ended| ended.2)
    }
}

/// What a [`Replica`] has to say to its room.
#[derive(Default)]
#[must_use]
pub struct Outgoing([Option<Play>; 2]);

impl Outgoing {
    /// Calls `send` with each message.
    pub fn for_each(self, mut send: impl FnMut(&[u8])) {
        self.0.iter().flatten().for_each(|play| with_bytes(play, &mut send));
    }
}
