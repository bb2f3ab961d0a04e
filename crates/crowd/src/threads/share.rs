//! Shares out rows. Each thread starts on a stretch of its own, which is then still in its cache at the next stage, and
//! goes on to help with the others'.

use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use wide::i32x4;

use super::{MAX_THREADS, Mark, Spin, Split, Threads};
use crate::lanes::{LANES, rows_in};

/// Rows in a part: enough to outweigh handing it over, and a whole number of the solver's blocks.
pub(crate) const PART: usize = 1024;
/// Fewer rows than this are done before another thread would wake.
const ROWS_A_THREAD: usize = 2 * PART;
/// A thread takes one in this many of a stretch's rows at a time, so that the last parts are small.
const BITES: usize = 4;
/// One bit each in a `u64`.
pub(crate) const BLOCK: usize = 64;

/// What is left of one thread's stretch.
type Stretch<C> = Option<(Range<usize>, C)>;

/// Takes the first `length` rows, or all of them with whatever padding follows.
fn take<C: Split>(stretch: &mut Stretch<C>, length: impl FnOnce(usize) -> usize) -> Stretch<C> {
    let (rows, columns) = stretch.take()?;
    let length = length(rows.len());
    if length >= rows.len() {
        return Some((rows, columns));
    }
    let (first, rest) = columns.split(length);
    *stretch = Some((rows.start + length..rows.end, rest));
    Some((rows.start..rows.start + length, first))
}

impl Threads {
    /// How many threads are worth having for this many rows.
    #[inline]
    pub(crate) fn worth(&self, rows: usize) -> usize {
        self.count().min(rows / ROWS_A_THREAD).max(1)
    }

    /// Gives `work` ranges that make up `0..rows` and start at multiples of `grain`, each with `columns` from that
    /// range's start on.
    #[inline]
    pub(crate) fn share<C: Split>(
        &self,
        threads: usize,
        [rows, grain]: [usize; 2],
        columns: C,
        work: impl Fn(Range<usize>, C) + Sync,
    ) {
        if self.count() == 1 || threads <= 1 {
            return work(0..rows, columns);
        }
        self.mark(Mark::Shared);
        let (mut rest, length) = (Some((0..rows, columns)), rows.div_ceil(threads).next_multiple_of(grain));
        let stretches: [_; MAX_THREADS] = std::array::from_fn(|_| Spin::new(take(&mut rest, |_| length)));
        self.together(&mut || {}, &|thread| {
            for turn in thread..thread + threads {
                let bite = |left: usize| left.div_ceil(BITES).next_multiple_of(grain);
                let next = || take(&mut stretches[turn % threads].lock(), bite);
                while let Some((rows, columns)) = next() {
                    work(rows, columns);
                }
            }
        });
        self.mark(Mark::Serial);
    }

    /// As `share`, for work of a few nanoseconds a row.
    #[inline]
    pub(crate) fn each<C: Split>(&self, rows: usize, columns: C, work: impl Fn(Range<usize>, C) + Sync) {
        self.share(self.worth(rows), [rows, PART], columns, work);
    }

    /// As `each`, and returns the largest of the answers, none of which is negative.
    #[inline]
    pub(crate) fn largest<C: Split>(
        &self,
        rows: usize,
        columns: C,
        work: impl Fn(Range<usize>, C) -> f32 + Sync,
    ) -> f32 {
        // Such floats are in the order of their bits.
        let largest = AtomicU32::new(0);
        self.each(rows, columns, |rows, columns| {
            _ = largest.fetch_max(work(rows, columns).to_bits(), Relaxed)
        });
        f32::from_bits(largest.into_inner())
    }

    /// As `scatter`, where `wanted` has a bit for each row of a whole block that must not be left out.
    ///
    /// Each thread takes a stretch of `out` and looks over all the places. Sharing the rows instead would have threads
    /// take cache lines from each other at nearly every write.
    #[inline]
    pub(crate) fn scatter_some<T: Send>(
        &self,
        places: &[u32],
        out: &mut [T],
        wanted: impl Fn(usize) -> u64 + Sync,
        work: impl Fn(usize, &mut T) + Sync,
    ) {
        let (threads, length) = (self.worth(places.len()), out.len());
        self.share(threads, [length, length.div_ceil(threads).max(1)], out, |own, out| {
            let mut give = |row: usize| {
                if let Some(item) = out.get_mut((places[row] as usize).wrapping_sub(own.start)) {
                    work(row, item);
                }
            };
            let (blocks, rest) = places.as_chunks::<BLOCK>();
            for (number, block) in blocks.iter().enumerate() {
                let rows = wanted(number) & if threads == 1 { u64::MAX } else { places_within(block, &own) };
                rows_in(number * BLOCK, rows).for_each(&mut give);
            }
            (places.len() - rest.len()..places.len()).for_each(give);
        });
    }

    /// Gives `work` each task, any of which is worth a thread.
    #[inline]
    pub(crate) fn tasks<T: Send>(&self, tasks: &mut [T], work: impl Fn(&mut T) + Sync) {
        let count = tasks.len();
        self.share(self.count().min(count), [count, 1], tasks, |_, tasks| tasks.iter_mut().for_each(&work));
    }
}

// None of this is a stable interface. It is for packing a crowd to be drawn.
#[doc(hidden)]
impl Threads {
    /// Gives `work` parts of a list, with the place where each starts.
    #[inline]
    pub fn fill<T: Send>(&self, list: &mut [T], work: impl Fn(usize, &mut [T]) + Sync) {
        self.each(list.len(), list, |rows, part| work(rows.start, part));
    }

    /// Likewise for two lists of one length.
    #[inline]
    pub fn fill_both<A: Send, B: Send>(
        &self,
        lists: (&mut [A], &mut [B]),
        work: impl Fn(usize, &mut [A], &mut [B]) + Sync,
    ) {
        self.each(lists.0.len(), lists, |rows, (first, second)| work(rows.start, first, second));
    }

    /// Gives `work` each row with `out[places[row]]`, if there is one, in the order of the rows.
    #[inline]
    pub fn scatter<T: Send>(&self, places: &[u32], out: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
        if self.worth(places.len()) > 1 {
            return self.scatter_some(places, out, |_| u64::MAX, work);
        }
        for (row, &place) in places.iter().enumerate() {
            if let Some(item) = out.get_mut(place as usize) {
                work(row, item);
            }
        }
    }
}

/// A bit for each place that is in the range.
#[inline]
pub(crate) fn places_within(places: &[u32; BLOCK], range: &Range<usize>) -> u64 {
    let (before, end) = (i32x4::splat(range.start as i32 - 1), i32x4::splat(range.end as i32));
    let mut bits = 0;
    for &four in places.as_chunks::<LANES>().0 {
        let four: i32x4 = bytemuck::cast(four);
        let are_within = four.simd_gt(before) & four.simd_lt(end);
        bits = bits >> LANES | u64::from(are_within.to_bitmask()) << (BLOCK - LANES);
    }
    bits
}
