//! Ticks, timers and timelines.

use crate::state::{Checksum, Restore, StateReader, StateWriter};

/// Updates a second.
pub const TICK_RATE: u32 = 60;

/// The length of a tick, in seconds.
pub const DT: f32 = 1.0 / TICK_RATE as f32;

/// The whole number of ticks nearest to a time in seconds.
pub const fn ticks(seconds: f32) -> u32 {
    (seconds * TICK_RATE as f32 + 0.5) as u32
}

/// Counts whole ticks. The default is a timer that has already run out.
#[derive(Clone, Copy, Debug, Default, Checksum, Restore)]
pub struct Timer {
    length: u32,
    left: u32,
    repeats: bool,
}

impl Timer {
    /// Fires once, after `seconds` (at least one tick).
    pub const fn after(seconds: f32) -> Self {
        let length = if ticks(seconds) == 0 { 1 } else { ticks(seconds) };
        Self { length, left: length, repeats: false }
    }

    /// Fires again and again, the nearest whole number of ticks apart: 0.125 s becomes 8 ticks, or 0.133 s. For a true
    /// rate, use a [`Metronome`].
    pub const fn every(seconds: f32) -> Self {
        Self { repeats: true, ..Self::after(seconds) }
    }

    /// Counts one tick, and says whether the timer fired on it.
    pub fn step(&mut self) -> bool {
        let fired = self.left == 1;
        self.left = if fired && self.repeats { self.length } else { self.left.saturating_sub(1) };
        fired
    }

    /// Whether it has yet to fire.
    pub fn is_running(&self) -> bool {
        self.left > 0
    }

    /// How far it has come, from 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.left as f32 / self.length.max(1) as f32
    }
}

/// A tick is this many of a metronome's units. Then millionths, thirds and ticks are all whole.
const UNITS_A_TICK: u64 = 100_000;

/// Beats at a true rate, as for a gun or a spawner. It keeps what is left over from each beat, and one tick may have many.
///
/// ```
/// let mut spawner = hotarubi_core::Metronome::every(0.004);
/// assert_eq!((0..60).map(|_| spawner.step()).sum::<u32>(), 250);
/// ```
#[derive(Clone, Copy, Debug, Checksum, Restore)]
#[restore(check = |it: &Self| it.since_beat < it.period && it.since_beat < 1 << 63)]
pub struct Metronome {
    period: u64,
    since_beat: u64,
}

impl Metronome {
    /// The first beat is `seconds` away. They are kept to a sixth of a microsecond, and are at least that.
    pub const fn every(seconds: f32) -> Self {
        let period = (seconds as f64 * (TICK_RATE as u64 * UNITS_A_TICK) as f64 + 0.5) as u64;
        Self { period: if period == 0 { 1 } else { period }, since_beat: 0 }
    }

    /// Counts one tick, and gives the number of beats that fell in it.
    pub fn step(&mut self) -> u32 {
        let elapsed = self.since_beat + UNITS_A_TICK;
        self.since_beat = elapsed % self.period;
        (elapsed / self.period) as u32
    }
}

/// A script of cues, such as waves of enemies, each at its time in seconds.
#[derive(Clone, Copy, Debug, Checksum)]
pub struct Timeline<T: 'static> {
    #[checksum(skip)]
    cues: &'static [(f32, T)],
    next: u32,
    elapsed: u32,
}

impl<T> Timeline<T> {
    /// Starts at time zero.
    ///
    /// # Panics
    /// If the cues are not in order of time.
    pub fn new(cues: &'static [(f32, T)]) -> Self {
        assert!(cues.is_sorted_by(|a, b| a.0 <= b.0), "a Timeline's cues must be in order of time");
        Self { cues, next: 0, elapsed: 0 }
    }

    /// Counts one tick, and gives the cues that fell due, each exactly once.
    pub fn step(&mut self) -> impl Iterator<Item = &'static T> + use<T> {
        self.elapsed += 1;
        let waiting = &self.cues[self.next as usize..];
        let due = waiting.iter().take_while(|cue| ticks(cue.0) <= self.elapsed).count();
        self.next += due as u32;
        waiting[..due].iter().map(|cue| &cue.1)
    }

    /// The last cue that fell due.
    pub fn current(&self) -> Option<&'static T> {
        self.cues[..self.next as usize].last().map(|cue| &cue.1)
    }

    /// The ticks counted so far.
    pub fn elapsed(&self) -> u32 {
        self.elapsed
    }

    fn times_sum(&self) -> u64 {
        self.cues.iter().fold(0, |sum, cue| cue.0.checksum(sum))
    }
}

/// It must have the cues of the one that was stored, which are known by their times. A game that changes its script
/// says how to find it again: `#[restore(from = Timeline::new(STAGES.get(*stage)?))]`.
impl<T> Restore for Timeline<T> {
    fn store(&self, out: &mut StateWriter) {
        (self.times_sum(), self.next, self.elapsed).store(out);
    }

    fn restore(&mut self, from: &mut StateReader) {
        match <(u64, u32, u32)>::rebuild(from) {
            Some((sum, next, elapsed))
                if sum == self.times_sum() && next as usize <= self.cues.len() && elapsed < 1 << 31 =>
            {
                self.next = next;
                self.elapsed = elapsed;
            }
            _ => _ = from.refuse::<()>("a Timeline with these cues"),
        }
    }
}

/// The moment that a frame shows: between the last tick and the one before it.
/// This is not a stable interface.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    pub(crate) tick: u32,
    /// 0 shows the state before `tick`, and 1 the state after it.
    pub(crate) blend: f32,
}

impl Moment {
    pub(crate) fn ticks_since(self, tick: u32) -> f32 {
        (self.tick.saturating_sub(tick) as f32 - 1.0 + self.blend).max(0.0)
    }
}

/// Something that [`Frame::now`](crate::Frame::now) can read between two ticks. It is not for games to implement.
pub trait Animated {
    /// What is read.
    type Value;

    /// The value at `moment`.
    /// This is not a stable interface.
    #[doc(hidden)]
    fn at(&self, moment: Moment) -> Self::Value;
}

/// A point that stands still.
impl Animated for glam::Vec2 {
    type Value = Self;

    fn at(&self, _: Moment) -> Self {
        *self
    }
}
