//! A stable counting sort of rows by key. Threads take ranges of keys, so the result is the same for any number.

use wide::i32x4;

use crate::lanes::{LANES, rows_in};
use crate::threads::{BLOCK, MAX_THREADS, PART, Threads, places_within};

/// More ranges than threads, so that a slow one holds up the rest less.
const RANGES_A_THREAD: usize = 2;
const MAX_RANGES: usize = RANGES_A_THREAD * MAX_THREADS;
/// The keys that are looked at for each range, to make them about equal.
const SAMPLES: usize = 8;

/// Where the results go. Rows whose keys are past `ends` are left out.
#[derive(Default)]
pub(crate) struct Sorted<'a> {
    /// Where each key's rows end. Its length is a multiple of four.
    pub ends: &'a mut [u32],
    /// The row that each row comes from.
    pub order: &'a mut [u32],
    /// Each row's key, or else empty.
    pub keys: &'a mut [u32],
}

/// The results for the keys from `first_key`, whose rows start at `first_row`.
#[derive(Default)]
struct Range<'a> {
    sorted: Sorted<'a>,
    first_key: u32,
    first_row: u32,
    rows: u32,
    /// A row that it takes. Each thread is given the ranges that draw on the rows in its own cache.
    home: u32,
}

impl Sorted<'_> {
    /// `scratch` has room for two numbers a block.
    pub fn fill(mut self, unsorted: &[u32], scratch: &mut [u32], threads: &Threads) {
        let count = threads.worth(unsorted.len());
        if count == 1 {
            let mut all = Range { sorted: self, ..Range::default() };
            all.count(unsorted, &[]);
            return all.place(unsorted, &[]);
        }
        let spans = &mut scratch.as_chunks_mut::<2>().0[..unsorted.len() / BLOCK];
        find_spans(unsorted, spans, threads);

        let mut ranges: [Range; MAX_RANGES] = std::array::from_fn(|_| Range::default());
        let ranges = &mut ranges[..RANGES_A_THREAD * count];
        cut(ranges, self.ends, unsorted);
        ranges.sort_unstable_by_key(|range| range.home);
        threads.tasks(ranges, |range| range.count(unsorted, spans));
        ranges.sort_unstable_by_key(|range| range.first_key);
        let mut first_row = 0;
        for range in &mut *ranges {
            let rows = range.rows as usize;
            range.first_row = first_row;
            range.sorted.order = self.order.split_off_mut(..rows).expect("there is room for every row");
            range.sorted.keys = self.keys.split_off_mut(..rows).unwrap_or_default();
            first_row += range.rows;
        }
        ranges.sort_unstable_by_key(|range| range.home);
        threads.tasks(ranges, |range| range.place(unsorted, spans));
    }
}

/// Notes each block's least and greatest key. Rows are nearly in order, so most blocks are all in one range.
fn find_spans(unsorted: &[u32], spans: &mut [[u32; 2]], threads: &Threads) {
    threads.share(threads.worth(unsorted.len()), [spans.len(), PART / BLOCK], spans, |blocks, spans| {
        for (span, block) in spans.iter_mut().zip(&unsorted.as_chunks::<BLOCK>().0[blocks]) {
            *span = block.iter().fold([u32::MAX, 0], |[least, most], &key| [least.min(key), most.max(key)]);
        }
    });
}

/// Shares the keys out, so that each range has about as many rows.
fn cut<'a>(ranges: &mut [Range<'a>], mut ends: &'a mut [u32], unsorted: &[u32]) {
    // Each is a key and its row.
    let samples = &mut [(0, 0); SAMPLES * MAX_RANGES][..SAMPLES * ranges.len()];
    let stride = unsorted.len() / samples.len();
    for (sample, row) in samples.iter_mut().zip((0..).step_by(stride)) {
        *sample = (unsorted[row], row as u32);
    }
    samples.sort_unstable();
    let (mut first_key, keys) = (0, ends.len());
    for (number, range) in ranges.iter_mut().enumerate() {
        let end = samples
            .get(SAMPLES * (number + 1))
            .map_or(keys, |&(key, _)| keys.min(key as usize / LANES * LANES));
        range.first_key = first_key as u32;
        range.home = samples[SAMPLES * number + SAMPLES / 2].1;
        range.sorted.ends = ends.split_off_mut(..end - first_key).expect("the samples are in order");
        first_key = end;
    }
}

impl Range<'_> {
    /// Visits each row whose key is one of the range's `keys`, with that key's place among them. With no `spans`, it
    /// looks at every row.
    #[inline(always)]
    fn for_each_row(
        &self,
        keys: usize,
        unsorted: &[u32],
        spans: &[[u32; 2]],
        mut visit: impl FnMut(u32, usize),
    ) {
        let own = self.first_key as usize..self.first_key as usize + keys;
        let mut visit_all = |first: usize, block: &[u32]| {
            for (row, &key) in (first as u32..).zip(block) {
                visit(row, (key as usize).wrapping_sub(own.start));
            }
        };
        let blocks = &unsorted.as_chunks::<BLOCK>().0[..spans.len()];
        for (first, (block, &[least, most])) in (0..).step_by(BLOCK).zip(blocks.iter().zip(spans)) {
            let (least, most) = (least as usize, most as usize);
            if least >= own.start && most < own.end {
                visit_all(first, block);
            } else if least < own.end && most >= own.start {
                for row in rows_in(0, places_within(block, &own)) {
                    visit_all(first + row, &block[row..=row]);
                }
            }
        }
        visit_all(blocks.len() * BLOCK, &unsorted[blocks.len() * BLOCK..]);
    }

    fn count(&mut self, unsorted: &[u32], spans: &[[u32; 2]]) {
        let (counts, mut rows) = (std::mem::take(&mut self.sorted.ends), 0);
        counts.fill(0);
        self.for_each_row(counts.len(), unsorted, spans, |_, key| {
            if let Some(count) = counts.get_mut(key) {
                *count += 1;
                rows += 1;
            }
        });
        self.sorted.ends = counts;
        self.rows = rows;
    }

    fn place(&mut self, unsorted: &[u32], spans: &[[u32; 2]]) {
        let (Sorted { ends, order, keys }, first_key, first_row) =
            (std::mem::take(&mut self.sorted), self.first_key, self.first_row);
        counts_to_starts(ends, first_row);
        // Placing a key's rows moves its start on to its end.
        self.for_each_row(ends.len(), unsorted, spans, |row, key| {
            if let Some(next) = ends.get_mut(key) {
                let at = (*next - first_row) as usize;
                *next += 1;
                order[at] = row;
                if let Some(sorted) = keys.get_mut(at) {
                    *sorted = first_key + key as u32;
                }
            }
        });
    }
}

pub(crate) fn counts_to_starts(counts: &mut [u32], first: u32) {
    let mut carry = i32x4::splat(first as i32);
    for group in counts.as_chunks_mut::<LANES>().0 {
        let singles: i32x4 = bytemuck::cast(*group);
        let [a, b, c, _] = singles.to_array();
        let pairs = singles + i32x4::from_array([0, a, b, c]);
        let [a, b, _, _] = pairs.to_array();
        let totals = pairs + i32x4::from_array([0, 0, a, b]);
        *group = bytemuck::cast(totals - singles + carry);
        carry += i32x4::splat(totals.to_array()[3]);
    }
}
