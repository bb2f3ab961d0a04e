//! The score, and the figures on the result screen.

use crate::rules::{Duel, Event, ROUND_TICKS, Side};
use hotarubi_core::{Restore, TICK_RATE, prelude::*};

#[derive(Default, Checksum, Restore)]
pub struct Tally {
    pub points: u64,
    pub guards: u64,
    pub perfects: u64,
    pub casts: u64,
    /// The sum over `casts`.
    penmanship: u64,
    pub ticks: u32,
}

impl Tally {
    /// `duel` is the state after the event.
    pub fn count(&mut self, event: Event, me: Side, duel: &Duel) {
        match event {
            Event::Cast(cast) if cast.side == me => {
                self.casts += 1;
                self.penmanship += u64::from(cast.penmanship);
            }
            Event::Hit { side, power } if side != me => self.points += 20 * u64::from(power),
            Event::ClashEnded { winner, .. } if winner != Some(me.other()) => self.points += 50,
            Event::Guarded(side) if side == me => {
                self.guards += 1;
                self.points += 50;
            }
            Event::Reflected { side, returns } if side == me => {
                self.perfects += 1;
                self.points += 200 * u64::from(returns);
            }
            Event::Ended(verdict) if verdict.winner == Some(me) => {
                let seconds_left = ROUND_TICKS.saturating_sub(self.ticks) / TICK_RATE;
                self.points += 20 * u64::from(duel.fighter(me).hp) + 30 * u64::from(seconds_left);
            }
            _ => {}
        }
    }

    pub fn report(&self, report: &mut Report) {
        report.count(crate::view::PENMANSHIP, self.penmanship / self.casts.max(1));
        report.count(Phrase::new("REFLECTED", "反射"), self.perfects);
        report.count(Phrase::new("GUARDED", "ガード"), self.guards);
        report.time(Phrase::new("TIME", "タイム"), self.ticks);
    }
}
