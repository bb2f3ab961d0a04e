//! Rhythms, written as a drum machine shows them.

use super::BAR_STEPS;

const STEPS: u32 = 2 * BAR_STEPS;

/// Two bars of steps, a bit each, that repeat.
#[derive(Clone, Copy)]
pub(super) struct Pattern(u32);

/// An `x` for each hit. A short pattern repeats to fill two bars.
pub(super) const fn pattern(text: &str) -> Pattern {
    assert!((STEPS as usize).is_multiple_of(text.len()), "a pattern must divide two bars");
    let (mut bits, mut step) = (0, 0);
    while step < STEPS {
        bits |= ((text.as_bytes()[step as usize % text.len()] == b'x') as u32) << step;
        step += 1;
    }
    Pattern(bits)
}

impl Pattern {
    pub fn hits(self, step: u32) -> bool {
        self.0 >> (step % STEPS) & 1 == 1
    }

    /// Steps from this one to the next hit, or to the bar's end, where the chord may change.
    pub fn gap_after(self, step: u32) -> u32 {
        let to_next = self.0.rotate_right(step % STEPS + 1).trailing_zeros() + 1;
        to_next.min(BAR_STEPS - step % BAR_STEPS)
    }

    /// How many hits come before this step, within the two bars.
    pub fn count_before(self, step: u32) -> u32 {
        (self.0 & ((1 << (step % STEPS)) - 1)).count_ones()
    }

    /// This pattern's first bar, then the other's second.
    pub fn then(self, other: Self) -> Self {
        Self(self.0 & 0xffff | other.0 & !0xffff)
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn only(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
