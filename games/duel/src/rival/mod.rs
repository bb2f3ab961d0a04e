//! A person in another browser. What they did arrives late, so the picture runs ahead on a guess, and holds back
//! only what must not be taken back.

#[cfg(test)]
mod tests;

use crate::rules::{Cast, Duel, Event, Side, Verdict};
use arrayvec::ArrayVec;
use hotarubi_core::prelude::*;
use hotarubi_rooms::{Ending, Outgoing, Replica};

/// An event that is heard of later than this many ticks, as after a reload, passes unseen.
const FRESH_TICKS: u32 = 120;

#[derive(Default, Checksum)]
pub struct Rival {
    #[checksum(skip)]
    replica: Replica<Duel>,
    /// The fresh events that have been shown, since the replica runs their ticks again and again.
    #[checksum(skip)]
    shown: ArrayVec<(u32, Event), 64>,
    #[checksum(skip)]
    outgoing: Outgoing,
}

impl Rival {
    /// Call it first in each tick. It returns the player's side.
    pub fn listen(&mut self, input: &Input) -> Side {
        input.messages().for_each(|message| self.replica.receive(message));
        Side::BOTH[self.replica.side()]
    }

    /// Call it last.
    pub fn speak(&mut self, tick: &mut Tick) {
        std::mem::take(&mut self.outgoing).for_each(|message| tick.send(message));
    }

    /// Lets a tick of the countdown pass, and says whether that is over.
    pub fn count_down(&mut self) -> bool {
        self.outgoing = self.replica.advance(None, |_| {});
        self.replica.tick().is_some_and(|tick| tick > 0)
    }

    /// The room's verdict, if a player has left.
    pub fn walkover(&self) -> Option<Verdict> {
        let winner = match self.replica.ending().filter(|_| self.replica.is_forfeit())? {
            Ending::Winner(side) => Side::BOTH.get(side).copied(),
            _ => None,
        };
        Some(Verdict { winner, knockout: false })
    }

    pub fn step(&mut self, duel: &mut Duel, mine: Option<Cast>, mut report: impl FnMut(Event)) {
        let oldest = (self.replica.tick().unwrap_or(0).max(0) as u32).saturating_sub(FRESH_TICKS);
        self.shown.retain(|shown| shown.0 >= oldest);
        // The state before the tick being walked, and the first landing that awaits its verdict.
        let (mut before, mut awaited) = (*self.replica.settled(), None);
        self.outgoing = self.replica.advance(mine.map(Cast::code), |step| {
            for &event in step.events.iter().filter(|_| step.tick >= oldest) {
                let is_due = match (event, event.landed_on()) {
                    (_, Some(defender)) if !step.is_settled => {
                        awaited.get_or_insert((before, defender));
                        false
                    }
                    (_, Some(_)) => step.is_news,
                    (Event::Ended(_), _) => false,
                    (Event::Cast(_) | Event::Refused(..) | Event::Launched(_), _) => true,
                    _ => awaited.is_none(),
                };
                let is_new = event.landed_on().is_some() || !self.shown.contains(&(step.tick, event));
                if is_due && is_new && self.shown.try_push((step.tick, event)).is_ok() {
                    report(event);
                }
            }
            before = *step.state;
        });
        *duel = self.replica.foreseen().hedged(self.replica.settled(), awaited);
        if let Some(verdict) = self.replica.ending().and(self.replica.settled().verdict()) {
            *duel = *self.replica.settled();
            report(Event::Ended(verdict));
        }
    }
}
