//! Eased motion from one value to another.

use super::tick::Tick;
use crate::math::{Animated, Blend, Ease, Moment, ticks};
use crate::state::{Checksum, Restore};

/// A number, vector or colour on its way to another. It needs no stepping: read it with
/// [`value`](Self::value) in `update`, or [`Frame::now`](crate::Frame::now) in `draw`.
#[derive(Clone, Copy, Debug, Default, Checksum, Restore)]
pub struct Tween<T> {
    from: T,
    to: T,
    start: u32,
    length: u32,
    ease: Ease,
}

impl<T: Blend> Tween<T> {
    /// Starts on this tick. With a length of zero it has already ended, on `to`.
    pub fn new(from: T, to: T, seconds: f32, ease: Ease, tick: &Tick) -> Self {
        Self { from, to, start: tick.count(), length: ticks(seconds), ease }
    }

    /// The value on this tick.
    pub fn value(&self, tick: &Tick) -> T {
        self.at(tick.into())
    }

    /// Whether it has reached its end.
    pub fn is_done(&self, tick: &Tick) -> bool {
        tick.count().saturating_sub(self.start) >= self.length
    }
}

impl<T: Blend> Animated for Tween<T> {
    type Value = T;

    fn at(&self, moment: Moment) -> T {
        let elapsed = moment.ticks_since(self.start);
        if elapsed >= self.length as f32 {
            return self.to;
        }
        self.from.blend(self.to, self.ease.apply(elapsed / self.length as f32))
    }
}
