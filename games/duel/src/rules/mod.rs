//! The rules of a duel: a state machine of integers, cheap to copy and to run again, so that a server can
//! referee with it. Both sides are treated alike, and times are in ticks of a sixtieth of a second.
//!
//! ```
//! use duel::rules::{Cast, Duel, Event, Move, Side};
//!
//! let mut duel = Duel::new();
//! duel.step(&[Cast { side: Side::First, kind: Move::Fire, penmanship: 100 }], |_| {});
//! let lands = duel.next_landing(Side::Second).unwrap();
//! let mut events = Vec::new();
//! while duel.tick() < lands {
//!     duel.step(&[], |event| events.push(event));
//! }
//! assert_eq!(events.last(), Some(&Event::Hit { side: Side::Second, power: 28 }));
//! ```

mod beam;
mod event;
mod fighter;
mod referee;
#[cfg(test)]
mod tests;

pub use beam::{Beam, Stage};
pub use event::{Cast, Event, Move, Refusal, Side, Verdict};
pub use fighter::{Fighter, Shield};

use hotarubi_core::{Checksum, Restore};
use std::cmp::Ordering;

/// What each side starts with.
pub const MAX_HP: u8 = 100;
/// What each side starts with, and refills to.
pub const MAX_MP: u8 = 100;
/// The MP that a beam costs.
pub const FIRE_COST: u8 = 30;
/// One MP comes back in this many ticks.
pub const REFILL_TICKS: u32 = 7;
/// A cast's penmanship counts for no more than this.
pub const MAX_PENMANSHIP: u8 = 100;
/// From a cast to its beam leaving. Until then it touches nothing, so a パ that is heard of late, by less than
/// this, changes no landing and no clash that has been seen.
pub const CHARGE_TICKS: u8 = 48;
/// From a beam leaving to its landing, unless [`Duel::with_flights`] says otherwise.
pub const FLIGHT_TICKS: u8 = 90;
/// No beam crosses faster than this.
pub const FASTEST_FLIGHT_TICKS: u8 = 72;
/// A shield stops what lands on the tick of its cast, and for one tick less than this afterwards.
pub const SHIELD_TICKS: u8 = 72;
/// A beam that lands at most this long after the shield rose is reflected.
pub const PERFECT_TICKS: u8 = 18;
/// The wait after a shield that stopped nothing.
pub const WAIT_TICKS: u8 = 90;
/// How long two beams push against each other.
pub const CLASH_TICKS: u8 = 36;
/// Beams whose powers differ by no more than this cancel.
pub const NEAR_EQUAL: u8 = 2;
/// On this tick the side with more HP wins.
pub const ROUND_TICKS: u32 = 99 * 60;
/// The distance between the sides, in the units of [`Beam::distance`].
pub const LANE: u32 = 1 << 16;

/// How far the stronger beam of a clash gains each tick.
const PUSH: u32 = LANE / 400;

/// The whole state of one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub struct Duel {
    tick: u32,
    fighters: [Fighter; 2],
    /// The ticks left of the clash, or zero.
    clash: u8,
    verdict: Option<Verdict>,
}

impl Default for Duel {
    fn default() -> Self {
        Self::new()
    }
}

impl Duel {
    /// An even round, before its first tick.
    pub fn new() -> Self {
        Self::with_flights([FLIGHT_TICKS; 2])
    }

    /// A round in which each side's own beams take so many ticks to cross, at least [`FASTEST_FLIGHT_TICKS`].
    pub fn with_flights(ticks: [u8; 2]) -> Self {
        Self { tick: 0, fighters: ticks.map(Fighter::new), clash: 0, verdict: None }
    }

    /// The number of the last tick that was run. The first is 1.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// How a side stands.
    pub fn fighter(&self, side: Side) -> &Fighter {
        &self.fighters[side.index()]
    }

    /// The ticks left until the clash is decided, if there is one.
    pub fn clash(&self) -> Option<u8> {
        (self.clash > 0).then_some(self.clash)
    }

    /// How the round ended, if it has.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// Runs the tick numbered `self.tick() + 1`, with the casts that are stamped with it, and reports what
    /// happens. Only the first cast of each side counts, and it does not matter which side's comes first.
    /// After the verdict nothing changes, not even the tick.
    pub fn step(&mut self, casts: &[Cast], mut report: impl FnMut(Event)) {
        if self.verdict.is_some() {
            return;
        }
        self.tick += 1;
        for (side, fighter) in Side::BOTH.into_iter().zip(&mut self.fighters) {
            fighter.pass_time(side, self.tick, &mut report);
            if let Some(&cast) = casts.iter().find(|cast| cast.side == side) {
                report(fighter.cast(cast));
            }
        }
        if self.clash > 0 {
            self.push(&mut report);
        }
        if self.clash == 0 {
            self.meet(&mut report);
        }
        if self.clash == 0 {
            Side::BOTH.into_iter().for_each(|side| self.land_on(side, &mut report));
        }
        self.judge(&mut report);
    }

    /// The tick on which a beam next lands on `side`, shielded or not, if nobody casts any more.
    pub fn next_landing(&self, side: Side) -> Option<u32> {
        self.next(|event| event.landed_on() == Some(side))
    }

    /// The tick on which two beams next meet, if nobody casts any more.
    pub fn next_clash(&self) -> Option<u32> {
        self.next(|event| matches!(event, Event::Clashed { .. }))
    }

    /// The tick of the next event that is `wanted`, if nobody casts any more. It looks only as far as there
    /// are beams.
    pub fn next(&self, wanted: impl Fn(Event) -> bool) -> Option<u32> {
        let (mut future, mut found) = (*self, false);
        while !found && future.verdict.is_none() && future.has_beams() {
            future.step(&[], |event| found |= wanted(event));
        }
        found.then_some(future.tick)
    }

    fn has_beams(&self) -> bool {
        self.fighters.iter().any(|fighter| fighter.beams().next().is_some())
    }

    fn meet(&mut self, report: &mut impl FnMut(Event)) {
        let [Some(first), Some(second)] = self.fighters.each_mut().map(Fighter::foremost) else { return };
        let Some(overlap) = (first.distance + second.distance).checked_sub(LANE) else { return };
        for beam in [&mut *first, &mut *second] {
            (beam.stage, beam.distance) =
                (Stage::Clashing, beam.distance.saturating_sub(overlap / 2).min(LANE));
        }
        self.clash = CLASH_TICKS;
        report(Event::Clashed { distances: [first.distance, second.distance] });
    }

    fn push(&mut self, report: &mut impl FnMut(Event)) {
        for (side, fighter) in Side::BOTH.into_iter().zip(&mut self.fighters) {
            fighter.reinforce(side, report);
        }
        let [Some(first), Some(second)] = self.fighters.each_mut().map(Fighter::clashing) else { return };
        let mut winner = None;
        if first.power.abs_diff(second.power) > NEAR_EQUAL {
            let (side, stronger, weaker) = match first.power > second.power {
                true => (Side::First, &mut *first, &mut *second),
                false => (Side::Second, &mut *second, &mut *first),
            };
            let gain = PUSH.min(weaker.distance);
            (stronger.distance, weaker.distance) =
                ((stronger.distance + gain).min(LANE), weaker.distance - gain);
            if self.clash == 1 {
                (stronger.stage, stronger.power) = (Stage::Flying, stronger.power - weaker.power / 2);
            }
            winner = Some(side);
        }
        self.clash -= 1;
        if self.clash == 0 {
            report(Event::ClashEnded { winner, distances: [first.distance, second.distance] });
            self.fighters.iter_mut().for_each(Fighter::lose_clash);
        }
    }

    fn land_on(&mut self, side: Side, report: &mut impl FnMut(Event)) {
        while let Some(beam) = self.fighters[side.other().index()].take_landed() {
            report(self.fighters[side.index()].receive(side, beam));
        }
    }

    fn judge(&mut self, report: &mut impl FnMut(Event)) {
        let [first, second] = self.fighters.map(|fighter| fighter.hp);
        if first > 0 && second > 0 && self.tick < ROUND_TICKS {
            return;
        }
        let winner = match first.cmp(&second) {
            Ordering::Greater => Some(Side::First),
            Ordering::Less => Some(Side::Second),
            Ordering::Equal => None,
        };
        let verdict = Verdict { winner, knockout: first.min(second) == 0 };
        self.verdict = Some(verdict);
        report(Event::Ended(verdict));
    }
}
