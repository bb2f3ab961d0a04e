//! Values that move at 60 Hz and are drawn at any rate.

use super::tick::Tick;
use crate::math::{Animated, Blend, Moment};
use crate::state::{Checksum, Restore};
use std::ops::{Add, Deref};

/// A value and what it was a tick ago, so that [`Frame::now`](crate::Frame::now) can draw between the two.
/// One that was not moved on the last tick is drawn still. It dereferences to the current value.
#[derive(Clone, Copy, Debug, Default, Checksum, Restore)]
pub struct Smooth<T> {
    value: T,
    #[checksum(skip)]
    before: T,
    #[checksum(skip)]
    moved_on: u32,
}

impl<T: Blend> Smooth<T> {
    /// A value at rest.
    pub const fn new(value: T) -> Self {
        Self { value, before: value, moved_on: 0 }
    }

    /// Glides to `value` over this tick.
    pub fn move_to(&mut self, value: T, tick: &Tick) {
        if self.moved_on != tick.count() {
            self.before = self.value;
            self.moved_on = tick.count();
        }
        self.value = value;
    }

    /// Glides by `change` over this tick.
    pub fn move_by(&mut self, change: T, tick: &Tick)
    where
        T: Add<Output = T>,
    {
        self.move_to(self.value + change, tick);
    }

    /// Jumps to `value` without being drawn on the way.
    pub fn teleport(&mut self, value: T) {
        *self = Self::new(value);
    }
}

impl<T> Deref for Smooth<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Blend> Animated for Smooth<T> {
    type Value = T;

    fn at(&self, moment: Moment) -> T {
        if self.moved_on == moment.tick { self.before.blend(self.value, moment.blend) } else { self.value }
    }
}
