//! Shares a stage's rows out among threads. No result depends on how they are cut.

use std::ops::Range;

/// Rows in a part: enough to outweigh handing it over, and a whole number of the solver's blocks.
pub(crate) const PART: usize = 2048;

/// Columns that can be cut in two at a row.
pub(crate) trait Split: Send + Sized {
    fn split(self, row: usize) -> (Self, Self);
}

impl Split for () {
    fn split(self, _row: usize) -> (Self, Self) {
        ((), ())
    }
}

impl<T: Send> Split for &mut [T] {
    fn split(self, row: usize) -> (Self, Self) {
        self.split_at_mut(row)
    }
}

impl<T: Send, const N: usize> Split for [&mut [T]; N] {
    fn split(mut self, row: usize) -> (Self, Self) {
        let later = self.each_mut().map(|column| column.split_off_mut(row..).expect("the row is in it"));
        (self, later)
    }
}

impl<A: Split, B: Split> Split for (A, B) {
    fn split(self, row: usize) -> (Self, Self) {
        let (first, second) = (self.0.split(row), self.1.split(row));
        ((first.0, second.0), (first.1, second.1))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Crew {
    Alone,
    #[cfg(feature = "rayon")]
    Rayon,
}

impl Crew {
    /// Gives `work` ranges that make up `0..rows`, each with `columns` from that range's start on. Returns the
    /// largest of its answers.
    #[inline]
    pub fn largest<C: Split>(
        self,
        rows: usize,
        columns: C,
        work: impl Fn(Range<usize>, C) -> f32 + Sync,
    ) -> f32 {
        self.halve(0..rows, columns, &work)
    }

    #[inline]
    fn halve<C: Split>(
        self,
        rows: Range<usize>,
        columns: C,
        work: &(impl Fn(Range<usize>, C) -> f32 + Sync),
    ) -> f32 {
        if self == Self::Alone || rows.len() <= PART {
            return work(rows, columns);
        }
        let middle = rows.start + (rows.len() / 2).next_multiple_of(PART);
        let (earlier, later) = columns.split(middle - rows.start);
        let (first, second) = self.join(
            || self.halve(rows.start..middle, earlier, work),
            || self.halve(middle..rows.end, later, work),
        );
        first.max(second)
    }

    /// How many threads are worth having for this many rows.
    pub fn threads_for(self, rows: usize) -> usize {
        let threads = match self {
            Self::Alone => 1,
            #[cfg(feature = "rayon")]
            Self::Rayon => rayon_core::current_num_threads(),
        };
        threads.min(rows / PART)
    }

    #[inline]
    pub fn join<A: Send, B: Send>(
        self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        match self {
            Self::Alone => (first(), second()),
            #[cfg(feature = "rayon")]
            Self::Rayon => rayon_core::join(first, second),
        }
    }

    /// As `largest`, with no answer.
    #[inline]
    pub fn each<C: Split>(self, rows: usize, columns: C, work: impl Fn(Range<usize>, C) + Sync) {
        self.largest(rows, columns, |rows, columns| {
            work(rows, columns);
            0.0
        });
    }

    /// As `join`, but `here` stays on this thread, so it may hold the game's data.
    #[inline]
    pub fn both(self, here: impl FnOnce(), anywhere: impl FnOnce() + Send) {
        match self {
            Self::Alone => _ = (here(), anywhere()),
            #[cfg(feature = "rayon")]
            Self::Rayon => rayon_core::in_place_scope(|scope| {
                scope.spawn(|_| anywhere());
                here();
            }),
        }
    }
}
