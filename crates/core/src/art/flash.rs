//! The white flash of something hit.

use crate::math::{Animated, DT, Moment};
use crate::state::{Checksum, Restore};

/// When something was last hit. [`Frame::now`](crate::Frame::now) reads it as 1 (pure white) falling to 0
/// (its own colour) in 80 ms. It costs nothing a tick, so any number of agents can flash at once.
#[derive(Clone, Copy, Debug, Default, Restore)]
pub struct Flash {
    /// 0 for never.
    pub(crate) hit_on: u32,
}

impl Flash {
    /// `crowd.wgsl` has the same figure.
    const SECONDS: f32 = 0.08;

    #[inline]
    pub(crate) fn age(self, tick: u32) -> u8 {
        if self.hit_on == 0 { u8::MAX } else { tick.saturating_sub(self.hit_on).min(255) as u8 }
    }
}

impl Animated for Flash {
    type Value = f32;

    fn at(&self, moment: Moment) -> f32 {
        if self.hit_on == 0 {
            0.0
        } else {
            (1.0 - moment.ticks_since(self.hit_on) * DT / Self::SECONDS).max(0.0)
        }
    }
}

/// A flash is a look, so it stays out of the checksum.
impl Checksum for Flash {
    fn checksum(&self, sum: u64) -> u64 {
        sum
    }
}
