//! Which rows each usual agent must be tested against.
//!
//! An agent's neighbours are in three runs of rows: the cells above it, level with it and below it. A run
//! seldom holds more than four, so each gets a *window* of four rows. A window may reach past its run, since
//! testing a stranger does no harm, but never into another window, which would count a contact twice.

use std::ops::Range;

use crate::crew::{Crew, Split};
use crate::grid::COLUMNS_PER_DIAMETER;
use crate::index::Index;
use crate::lanes::{LANES, PADDING};

/// The cells in one line of a neighbourhood.
const STRETCH: usize = 2 * COLUMNS_PER_DIAMETER as usize + 1;
const WINDOW: u32 = LANES as u32;

/// Each agent has four bits of notes: one for each run that overflows its window, and this one.
/// It marks an agent at the table's seam or the ends of the rows, whose windows mean nothing.
const WINDOWLESS: u64 = 0b1000;
pub(crate) const AGENTS_A_WORD: usize = 16;

/// Found once a step, for both contact passes.
pub(crate) struct Neighbours {
    /// The first row of each window.
    pub windows: Vec<[u32; 3]>,
    /// Noting the exceptions for later costs less than mispredicting a branch for each.
    notes: Vec<u64>,
}

struct Notes<'a>(&'a mut [u64]);

impl Split for Notes<'_> {
    fn split(self, row: usize) -> (Self, Self) {
        let (earlier, later) = self.0.split_at_mut(row / AGENTS_A_WORD);
        (Self(earlier), Self(later))
    }
}

impl Neighbours {
    pub fn new(capacity: usize) -> Self {
        Self { windows: vec![[0; 3]; capacity + PADDING], notes: vec![0; capacity.div_ceil(AGENTS_A_WORD)] }
    }

    /// Lends out the windows' memory, which is idle until the next `find`.
    pub fn scratch(&mut self) -> &mut [u32] {
        self.windows.as_flattened_mut()
    }

    pub fn find(&mut self, index: &Index, crew: Crew) {
        let columns = (&mut self.windows[..], Notes(&mut self.notes));
        crew.each(index.rows(&index.usual).end as usize, columns, |rows, (windows, Notes(notes))| {
            find_windows(index, &index.keys[rows], windows, notes);
        });
    }

    /// Visits those of `rows` whose windows must be ignored.
    #[inline(always)]
    pub fn for_each_windowless(&self, rows: &Range<usize>, mut visit: impl FnMut(usize)) {
        self.for_each_note(rows, WINDOWLESS, |row, _| visit(row));
    }

    /// Visits, for each of `rows`, each run or end of a run that no window covers.
    #[inline(always)]
    pub fn for_each_leftover(
        &self,
        index: &Index,
        rows: &Range<usize>,
        mut visit: impl FnMut(usize, Range<u32>),
    ) {
        let width = index.usual.grid.width as usize;
        self.for_each_note(rows, WINDOWLESS - 1, |row, line| {
            let middle = index.keys[row] as usize + line * width - width;
            visit(row, self.windows[row][line] + WINDOW..index.starts[middle + STRETCH / 2 + 1]);
        });
        self.for_each_windowless(rows, |row| runs_around(index, index.keys[row], |run| visit(row, run)));
    }

    #[inline(always)]
    fn for_each_note(&self, rows: &Range<usize>, kinds: u64, mut visit: impl FnMut(usize, usize)) {
        debug_assert!(rows.start.is_multiple_of(AGENTS_A_WORD));
        for word in rows.start / AGENTS_A_WORD..rows.end.div_ceil(AGENTS_A_WORD) {
            let mut left = self.notes[word] & (kinds * 0x1111_1111_1111_1111);
            while left != 0 {
                let bit = left.trailing_zeros() as usize;
                visit(word * AGENTS_A_WORD + bit / 4, bit % 4);
                left &= left - 1;
            }
        }
    }
}

fn find_windows(index: &Index, keys: &[u32], windows: &mut [[u32; 3]], words: &mut [u64]) {
    let (grid, end_of_rows) = (index.usual.grid, index.rows(&index.usual).end);
    let (width, corner) = (grid.width as usize, grid.width + COLUMNS_PER_DIAMETER);
    // Where each line's run starts and ends, by the key of the neighbourhood's top left cell.
    let clear_of_seam = (grid.size - 2 * corner) as usize;
    let table = |offset: usize| &index.starts[offset..][..clear_of_seam];
    let starts = [table(0), table(width), table(2 * width)];
    let ends = [table(STRETCH), table(width + STRETCH), table(2 * width + STRETCH)];

    let windows_for = |key: u32| {
        let top_left = key.wrapping_sub(corner) as usize;
        let level = *starts[1].get(top_left)?;
        let above = starts[0][top_left].min(level.checked_sub(WINDOW)?);
        let below = starts[2][top_left].max(level + WINDOW);
        let overflows = |line: usize, start| u64::from(start + WINDOW < ends[line][top_left]) << line;
        let notes = overflows(0, above) | overflows(1, level) | overflows(2, below);
        (below + WINDOW <= end_of_rows).then_some(([above, level, below], notes))
    };
    for (word, keys) in keys.chunks(AGENTS_A_WORD).enumerate() {
        let (windows, mut notes) = (&mut windows[word * AGENTS_A_WORD..][..keys.len()], 0);
        for i in (0..keys.len()).rev() {
            notes <<= 4;
            if let Some((found, overflows)) = windows_for(keys[i]) {
                (windows[i], notes) = (found, notes | overflows);
            } else {
                (windows[i], notes) = ([0; 3], notes | WINDOWLESS);
            }
        }
        words[word] = notes;
    }
}

/// The slow and general way: visits the exact runs around a cell, wrapping at the table's seam.
fn runs_around(index: &Index, key: u32, mut visit: impl FnMut(Range<u32>)) {
    let grid = index.usual.grid;
    let top_left = key + grid.size - grid.width - COLUMNS_PER_DIAMETER;
    for line in 0..3 {
        grid.wrap(top_left + line * grid.width, STRETCH as u32, |keys| {
            visit(index.rows_with_keys(&index.usual, keys));
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Agent, Crowd};

    #[test]
    fn every_row_of_every_run_is_offered_and_no_row_twice() {
        // From a heap, through a packed crowd, to a few agents on each wrap of the table.
        for (agents, side) in [(300, 40), (1_000, 500), (1_000, 900), (700, 30_000), (20, 90), (5, 20)] {
            let mut crowd = Crowd::new(agents);
            for i in 0..agents as u32 {
                let at = [0xc13f_a9a9, 0x91e1_0da5].map(|step| (i.wrapping_mul(step) % side) as f32);
                crowd.spawn(Agent::at(at), ()).unwrap();
            }
            crowd.step([0.0; 2], 1.0 / 60.0);
            let (index, neighbours) = (&crowd.index, &crowd.neighbours);
            let rows_in = |windows: &[u32; 3]| windows.iter().flat_map(|&w| w..w + WINDOW).collect();
            let mut offered: Vec<Vec<u32>> = neighbours.windows[..agents].iter().map(rows_in).collect();
            neighbours.for_each_windowless(&(0..agents), |row| offered[row].clear());
            neighbours.for_each_leftover(index, &(0..agents), |row, run| offered[row].extend(run));
            for (rows, &key) in offered.iter_mut().zip(&index.keys) {
                rows.sort();
                assert!(rows.is_sorted_by(|a, b| a < b) && rows[rows.len() - 1] < agents as u32);
                runs_around(index, key, |mut run| assert!(run.all(|row| rows.contains(&row))));
            }
        }
    }
}
