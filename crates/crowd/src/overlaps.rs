//! Every pair of agents that overlap.

use std::ops::Range;

use crate::contacts::Source;
use crate::crowd::Crowd;
use crate::grid::COLUMNS_PER_DIAMETER;
use crate::index::{Area, Index};
use crate::lanes::{LANES, before, rows_from};
use crate::view::AgentRef;

/// Groups of four are gathered, this many at a time, so that the search itself has no branch on what it finds.
const BATCH: usize = 256;

/// An agent's row, the first of four others, and a bit for each of those that it overlaps.
type Found = (u32, u32, u32);

struct Search<'a, F> {
    source: Source<'a>,
    found: [Found; BATCH],
    count: usize,
    visit: F,
}

impl<T: Copy> Crowd<T> {
    /// Visits, once each, every two agents that overlap, as when fire spreads from one to the next.
    ///
    /// It sorts the agents first, as a step does, so it changes the order in which they are visited.
    #[inline]
    pub fn for_each_overlap<'a>(&'a mut self, mut visit: impl FnMut(AgentRef<'a, T>, AgentRef<'a, T>)) {
        self.sort_at_rest();
        let (store, index) = (&self.store, &self.index);
        let c = &store.columns;
        let source = Source { x: &c.x, y: &c.y, radius: &c.radius, mass: &c.mass }.with_equal_lengths();
        let visit = |first, second| visit(AgentRef { store, row: first }, AgentRef { store, row: second });
        let mut search = Search { source, found: [(0, 0, 0); BATCH], count: 0, visit };
        search.usual(index);
        search.giants(index);
        search.flush();
    }
}

impl<F: FnMut(usize, usize)> Search<'_, F> {
    /// Each agent looks right and below, so each pair is met from one side.
    #[inline(always)]
    fn usual(&mut self, index: &Index) {
        let (grid, reach) = (index.usual.grid, COLUMNS_PER_DIAMETER);
        let start_of = |key: u32| index.starts[key as usize];
        for (row, &key) in (0..).zip(&index.keys[..index.rows(&index.usual).end as usize]) {
            let below = key + grid.width - reach;
            if below + 2 * reach < grid.size {
                self.meet(row, row + 1..start_of(key + reach + 1));
                self.meet(row, start_of(below)..start_of(below + 2 * reach + 1));
            } else {
                self.meet(row, row + 1..start_of(key + 1));
                for (first, length) in [(key + 1, reach), (below, 2 * reach + 1)] {
                    grid.wrap(first, length, |keys| self.meet(row, index.rows_with_keys(&index.usual, keys)));
                }
            }
        }
    }

    fn giants(&mut self, index: &Index) {
        for row in index.rows(&index.giants) {
            let at = row as usize;
            let (centre, radius) =
                (Area::point([self.source.x[at], self.source.y[at]]), self.source.radius[at]);
            for shelf in [&index.usual, &index.giants] {
                let reach = f64::from(radius + shelf.radius);
                index.runs_near(shelf, centre, reach, |run| self.meet(row, run.start..run.end.min(row)));
            }
        }
    }

    #[inline(always)]
    fn meet(&mut self, row: u32, mut run: Range<u32>) {
        let me = self.source.one(row);
        loop {
            let others = self.source.four(run.start);
            let (dx, dy, reach) = (me.x - others.x, me.y - others.y, me.radius + others.radius);
            let lanes = ((dx * dx + dy * dy).simd_lt(reach * reach) & before(rows_from(run.start), run.end))
                .to_bitmask();
            self.found[self.count % BATCH] = (row, run.start, lanes);
            self.count += usize::from(lanes != 0);
            if self.count == BATCH {
                self.flush();
            }
            run.start += LANES as u32;
            if run.start >= run.end {
                return;
            }
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        let (mut pairs, mut count) = ([(0, 0); LANES * BATCH], 0);
        for &(row, first, lanes) in &self.found[..std::mem::take(&mut self.count)] {
            for lane in 0..LANES as u32 {
                pairs[count % pairs.len()] = (row, first + lane);
                count += (lanes >> lane & 1) as usize;
            }
        }
        pairs[..count].iter().for_each(|&(first, second)| (self.visit)(first as usize, second as usize));
    }
}
