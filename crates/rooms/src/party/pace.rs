//! Which tick a player is shown, and whether that is ahead of the room or behind it.

use super::messages::{BEAT_TICKS, SLOW_BEAT_TICKS};
use hotarubi_core::TICK_RATE;

/// Ticks allowed for a message that is slower than the quickest.
const JITTER_TICKS: f64 = 2.0;
/// The picture makes up this part of its error each tick, and so never runs more than a quarter too fast or slow.
const EASING: f64 = 0.02;
/// Further behind than this many ticks it jumps, and further ahead it waits.
const MAX_ERROR: f64 = 12.0;
/// A game goes ahead if playing its ticks again takes under the first of these seconds, until it takes the second.
const CHEAP: f64 = 0.005;
const COSTLY: f64 = 0.009;
/// A cost is the mean of about this many measures.
const MEASURES: u32 = 30;
/// Going ahead skips part of a second and going back holds the picture, so a game stays behind for this many ticks.
const SETTLING_TICKS: u32 = 20 * TICK_RATE;

/// A running mean, in seconds.
#[derive(Default)]
pub struct Cost {
    pub mean: f64,
    measures: u32,
}

impl Cost {
    pub fn note(&mut self, seconds: f64) {
        self.measures = MEASURES.min(self.measures + 1);
        // One stall of the page's own says nothing of the game.
        let seconds = if self.measures == MEASURES { seconds.min(4.0 * self.mean + 0.001) } else { seconds };
        self.mean += (seconds - self.mean) / f64::from(self.measures);
    }
}

#[derive(Default)]
pub struct Pace {
    /// The time on show, in ticks.
    pub place: f64,
    pub wants_to_foresee: bool,
    /// Of a tick, and of copying the confirmed run into the foreseen one.
    pub step: Cost,
    pub copy: Cost,
    behind_until: u32,
}

impl Pace {
    /// `room` is the room's clock and `one_way` the time that a message takes, both in ticks.
    pub fn follow(&mut self, room: f64, one_way: f64, elapsed: f64) {
        // Ahead, so that input reaches the room before its tick; or behind, so that each tick is closed when it is due.
        let target = match self.wants_to_foresee {
            true => room + one_way + JITTER_TICKS,
            false => room - one_way - JITTER_TICKS - f64::from(BEAT_TICKS) - 1.0,
        };
        let passed = elapsed * f64::from(TICK_RATE);
        let error = target - (self.place + passed);
        if error.abs() > MAX_ERROR {
            self.place = self.place.max(target);
        } else {
            self.place += passed + error * (EASING * passed).min(1.0);
            self.place = self.place.max(0.0);
        }
    }

    /// Goes by what a rollback would cost, as of the confirmed `tick`.
    pub fn choose(&mut self, one_way: f64, tick: u32) {
        let depth = 2.0 * one_way + JITTER_TICKS + f64::from(SLOW_BEAT_TICKS) + 1.0;
        let cost = depth * self.step.mean + self.copy.mean;
        if self.wants_to_foresee && cost > COSTLY {
            self.stop_foreseeing(tick);
        } else if cost < CHEAP && self.step.measures == MEASURES && tick >= self.behind_until {
            self.wants_to_foresee = true;
        }
    }

    pub fn stop_foreseeing(&mut self, tick: u32) {
        self.wants_to_foresee = false;
        self.behind_until = tick + SETTLING_TICKS;
    }
}
