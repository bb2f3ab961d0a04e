//! Finds the nearest foes of four agents at once, one in each lane.
//!
//! Neighbours have much the same candidates, so they share one search, which has no branch on what it finds.

use std::ops::Range;

use wide::{f32x4, i32x4};

use super::census::{Band, Census};
use super::search::{NEW_LINE, batches};
use crate::lanes::{LANES, at_least_zero, largest};

/// Lines of cells are looked over this many at a time.
const LINES: usize = 16;

/// Up to four entries of the census that are near each other. Spare lanes repeat the first.
pub(super) struct Seekers {
    pub entries: [usize; LANES],
    pub count: usize,
}

impl Seekers {
    /// Takes the first few of some entries, which are the bits of `due` counted from `first`. It stops where they go
    /// back to the start of the next line of cells.
    #[inline(always)]
    pub fn take(census: &Census, first: usize, due: &mut u32) -> Self {
        let next = |due: u32| first + due.trailing_zeros() as usize;
        let mut seekers = Self { entries: [next(*due); LANES], count: 1 };
        let left = census.x[next(*due)] - NEW_LINE * census.radius[next(*due)];
        *due &= *due - 1;
        while *due != 0 && seekers.count < LANES && census.x[next(*due)] > left {
            seekers.entries[seekers.count] = next(*due);
            seekers.count += 1;
            *due &= *due - 1;
        }
        seekers
    }
}

/// For each lane.
pub(super) struct Nearest {
    /// To the edge of its entry. It is infinite with none.
    pub distances: f32x4,
    pub entries: i32x4,
    /// To the next nearest that was met, which tells of a tie.
    pub runners_up: f32x4,
}

impl Census {
    /// An answer is right if it is within `range`, but may be an agent that has died. `hint` is any foe's entry.
    #[inline]
    pub(super) fn nearest_of_four(
        &self,
        seekers: &Seekers,
        bands: u32,
        range: f32,
        hint: Option<usize>,
    ) -> Nearest {
        let entry = |lane: usize| seekers.entries[lane];
        let gather = |column: &[f32]| {
            f32x4::from([column[entry(0)], column[entry(1)], column[entry(2)], column[entry(3)]])
        };
        let (x, y, nowhere) = (gather(&self.x), gather(&self.y), f32x4::splat(f32::INFINITY));
        let distances_to = |[at_x, at_y, radius]: [f32; 3]| {
            let (dx, dy) = (at_x - x, at_y - y);
            (dx * dx + dy * dy).sqrt() - radius
        };
        let hinted =
            hint.map_or(nowhere, |hint| distances_to([self.x[hint], self.y[hint], self.radius[hint]]));
        let limits = hinted.fast_min(f32x4::splat(range));
        // As `padded`.
        let slack = 1e-6 * (x.abs() + y.abs());

        let mut found = Nearest { distances: nowhere, entries: i32x4::ZERO, runners_up: nowhere };
        let reach_in =
            |band: &Band, found: &Nearest| (limits.fast_min(found.distances) + band.radius) * 1.001 + slack;
        for band in self.chosen(bands) {
            // Each has a reach of its own, or one at the rear would make one at the front read deep into the enemy.
            let run_in = |line: usize, reach: f32x4| {
                let [top, bottom] = band.edges_of(line);
                let aside = at_least_zero((top - y).fast_max(y - bottom));
                let (chord, is_reached) = (((reach - aside) * (reach + aside)).sqrt(), aside.simd_le(reach));
                let furthest = |x: f32x4| largest(is_reached.select(x + chord, -nowhere));
                self.run(band, line, -furthest(-x), furthest(x))
            };
            let meet = |run: Range<usize>, found: &mut Nearest| {
                for entry in run {
                    let distances = distances_to([self.x[entry], self.y[entry], self.radius[entry]]);
                    let is_nearer: i32x4 = bytemuck::cast(distances.simd_lt(found.distances));
                    found.entries = is_nearer.select(i32x4::splat(entry as i32), found.entries);
                    found.runners_up = found.runners_up.fast_min(distances.fast_max(found.distances));
                    found.distances = found.distances.fast_min(distances);
                }
            };
            // Their own line first, which usually narrows the search of the rest.
            let level = band.cell(1, y.to_array()[0]);
            meet(run_in(level, reach_in(band, &found)), &mut found);
            let reach = reach_in(band, &found);
            let lines = band.cell(1, -largest(reach - y))..band.cell(1, largest(y + reach)) + 1;
            for lines in batches(lines, LINES) {
                // Listed first and with no branch, since far from the enemy most are empty.
                let (mut runs, mut count) = ([[0; 2]; LINES], 0);
                for line in lines {
                    let run = run_in(line, reach);
                    runs[count % LINES] = [run.start as u32, run.end as u32];
                    count += usize::from((run.start < run.end) & (line != level));
                }
                for &[start, end] in &runs[..count] {
                    meet(start as usize..end as usize, &mut found);
                }
            }
        }
        found
    }
}
