//! Finds the nearest foes of four agents at once, one in each lane.
//!
//! Neighbours have much the same candidates, so they share one search, which has no branch on what it finds.

use wide::{f32x4, i32x4};

use super::census::{Band, Census};
use super::search::padded;
use crate::lanes::{LANES, largest};

/// An entry that is this many radii to the left of the one before it is taken to be on the next line.
const NEW_LINE: f32 = 8.0;

/// Up to four entries of the census that are near each other. Spare lanes repeat the first.
pub(super) struct Seekers {
    pub entries: [usize; LANES],
    pub count: usize,
}

impl Seekers {
    /// Takes the first few of some entries, and stops where they go back to the start of the next line of cells.
    #[inline(always)]
    pub fn take(census: &Census, entries: &mut &[usize]) -> Self {
        let mut seekers = Self { entries: [entries[0]; LANES], count: 1 };
        let left = census.x[entries[0]] - NEW_LINE * census.radius[entries[0]];
        for &entry in entries[1..].iter().take(LANES - 1).take_while(|&&entry| census.x[entry] > left) {
            seekers.entries[seekers.count] = entry;
            seekers.count += 1;
        }
        *entries = &entries[seekers.count..];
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
        let (min, max) = ([-largest(-x), -largest(-y)], [largest(x), largest(y)]);

        let mut found = Nearest { distances: nowhere, entries: i32x4::ZERO, runners_up: nowhere };
        let reach_in = |band: &Band, found: &Nearest| {
            padded(largest(limits.fast_min(found.distances)) + band.radius, min)
        };
        for band in self.chosen(bands) {
            let meet = |line: usize, reach: f32, found: &mut Nearest| {
                let [top, bottom] = band.edges_of(line);
                let aside = (top - max[1]).max(min[1] - bottom).max(0.0);
                if aside > reach {
                    return;
                }
                let chord = ((reach - aside) * (reach + aside)).sqrt();
                let run = self.run(band, line, min[0] - chord, max[0] + chord);
                let others =
                    self.x[run.clone()].iter().zip(&self.y[run.clone()]).zip(&self.radius[run.clone()]);
                for (entry, ((&x, &y), &radius)) in (run.start as i32..).zip(others) {
                    let distances = distances_to([x, y, radius]);
                    let is_nearer: i32x4 = bytemuck::cast(distances.simd_lt(found.distances));
                    found.entries = is_nearer.select(i32x4::splat(entry), found.entries);
                    found.runners_up = found.runners_up.fast_min(distances.fast_max(found.distances));
                    found.distances = found.distances.fast_min(distances);
                }
            };
            // Their own line first, which usually narrows the search of the rest.
            let level = band.cell(1, min[1] / 2.0 + max[1] / 2.0);
            meet(level, reach_in(band, &found), &mut found);
            let reach = reach_in(band, &found);
            for line in band.cell(1, min[1] - reach)..band.cell(1, max[1] + reach) + 1 {
                if line != level {
                    meet(line, reach, &mut found);
                }
            }
        }
        found
    }
}
