//! A stable counting sort of rows by key. Threads take a range of keys each, so the result is the same for any number.

use wide::i32x4;

use crate::crew::Crew;
use crate::lanes::LANES;

/// Keys are looked over this many at a time. Rows are nearly in order, so most blocks are all one thread's.
const BLOCK: usize = 64;

/// The results for the keys from `first_key`, whose rows start at `first_row`.
pub(crate) struct Sorted<'a> {
    pub first_key: u32,
    pub first_row: u32,
    /// Where each key's rows end. Its length is a multiple of four.
    pub ends: &'a mut [u32],
    /// The row that each row comes from.
    pub order: &'a mut [u32],
    pub keys: &'a mut [u32],
}

impl Sorted<'_> {
    pub fn fill(self, unsorted: &[u32], crew: Crew, threads: usize) {
        let Self { first_key, first_row, ends, order, keys } = self;
        if threads < 2 || order.is_empty() {
            return Self { first_key, first_row, ends, order, keys }.count_and_place(unsorted);
        }
        // The middle row's key is close to the median.
        let middle = unsorted[first_row as usize + order.len() / 2].saturating_sub(first_key) as usize;
        let split = middle.min(ends.len()) / LANES * LANES;
        let rows: u32 =
            unsorted.iter().map(|key| u32::from(key.wrapping_sub(first_key) < split as u32)).sum();
        let (ends, order, keys) =
            (ends.split_at_mut(split), order.split_at_mut(rows as usize), keys.split_at_mut(rows as usize));
        let earlier = Self { first_key, first_row, ends: ends.0, order: order.0, keys: keys.0 };
        let (first_key, first_row) = (first_key + split as u32, first_row + rows);
        let later = Self { first_key, first_row, ends: ends.1, order: order.1, keys: keys.1 };
        crew.join(
            || earlier.fill(unsorted, crew, threads / 2),
            || later.fill(unsorted, crew, threads - threads / 2),
        );
    }

    fn count_and_place(self, unsorted: &[u32]) {
        let Self { first_key, first_row, ends, order, keys } = self;
        let (has_all, span, keys) =
            (order.len() == unsorted.len(), ends.len() as u32, &mut keys[..order.len()]);
        let blocks = || {
            let has_any = move |block: &[u32]| {
                block.iter().fold(false, |any, key| any | (key.wrapping_sub(first_key) < span))
            };
            (0..)
                .step_by(BLOCK)
                .zip(unsorted.chunks(BLOCK))
                .filter(move |(_, block)| has_all || has_any(block))
        };
        ends.fill(0);
        for (_, block) in blocks() {
            for key in block {
                if let Some(count) = ends.get_mut(key.wrapping_sub(first_key) as usize) {
                    *count += 1;
                }
            }
        }
        counts_to_starts(ends, first_row);
        // Placing a key's rows moves its start on to its end.
        for (first, block) in blocks() {
            for (row, &key) in (first..).zip(block) {
                if let Some(next) = ends.get_mut(key.wrapping_sub(first_key) as usize) {
                    let at = (*next - first_row) as usize;
                    *next += 1;
                    (order[at], keys[at]) = (row, key);
                }
            }
        }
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
