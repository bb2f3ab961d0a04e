//! Sorts the agents by cell at each step, and remembers where each cell's rows start.
//!
//! Usual agents come first, in a fine grid. Giants follow, in a coarse grid of their own, because cells
//! wide enough for them would multiply everyone else's neighbours. An army plans its shelves afresh from its
//! agents' sizes, and has two more.

use std::ops::Range;

use wide::{f32x4, i32x4};

use crate::grid::{COLUMNS_PER_DIAMETER, Grid};
use crate::lanes::{LANES, groups_in, rows_in};
use crate::sizes::{Class, Classes};
use crate::sort::Sorted;
use crate::store::{DEAD, Rows, Store};
use crate::tag::Tag;
use crate::teams::Layer;
use crate::threads::Threads;

/// A giants' cell, in usual diameters.
const GIANT_CELL: f32 = 4.0;
const MAX_GIANT_KEYS: u32 = 1 << 16;
/// Enough that the three stretches of keys around a cell never overlap.
pub(crate) const MIN_KEYS: u32 = 64;
/// A spread crowd gets twice the keys, up to this many. Past it, memory counts for more.
const MAX_DOUBLED_KEYS: u32 = 1 << 20;
/// The rows that are looked at to tell whether it is spread.
const SAMPLES: usize = 64;

/// One size class of agents.
#[derive(Clone, Copy)]
pub(crate) struct Shelf {
    pub grid: Grid,
    /// Where the shelf's keys begin in `Index::starts`.
    pub first_key: u32,
    /// No agent in the shelf is larger.
    pub radius: f32,
}

pub(crate) struct Index {
    pub usual: Shelf,
    /// In an army, these are its `Classes::mixed`.
    pub giants: Shelf,
    /// An army's huge agents, then its ghosts.
    pub extra: Option<[Shelf; 2]>,
    /// The agents with key `k` are in rows `starts[k]..starts[k + 1]`.
    pub starts: Vec<u32>,
    /// Each row's key.
    pub keys: Vec<u32>,
    /// The furthest that contacts have moved an agent along either axis since it was sorted.
    pub drift: f32,
}

/// A packed round crowd needs 1.1 square cells an agent for no two to share a key.
fn keys_for(agents: usize) -> u32 {
    (agents as u32 * COLUMNS_PER_DIAMETER * 5 / 4).next_power_of_two().max(MIN_KEYS)
}

/// About how wide or tall the crowd is, whichever is more.
fn extent<T: Copy>(store: &Store<T>) -> f32 {
    let span = |column: &[f32]| {
        let samples = column[..store.rows()].iter().step_by(store.rows() / SAMPLES + 1);
        let (least, most) =
            samples.fold((f32::MAX, f32::MIN), |(least, most), &at| (at.min(least), at.max(most)));
        most - least
    };
    span(&store.columns.x).max(span(&store.columns.y))
}

fn grid_for(radius: f32, agents: usize, extent: f32) -> Grid {
    let grid = Grid::new(2.0 * radius, keys_for(agents));
    // Where two packed parts of a crowd share keys, every run overflows its window.
    if extent > grid.period() && grid.size < MAX_DOUBLED_KEYS {
        Grid::new(2.0 * radius, 2 * grid.size)
    } else {
        grid
    }
}

fn shelves(usual_radius: f32, usual: usize, giants: usize, extent: f32) -> (Shelf, Shelf) {
    let fine = grid_for(usual_radius, usual, extent);
    let coarse = Grid::new(2.0 * usual_radius * GIANT_CELL, keys_for(giants).min(MAX_GIANT_KEYS));
    (
        Shelf { grid: fine, first_key: 0, radius: usual_radius },
        Shelf { grid: coarse, first_key: fine.size, radius: 0.0 },
    )
}

impl Index {
    pub fn new(capacity: usize, usual_radius: f32) -> Self {
        let (_, largest) = shelves(usual_radius, capacity, capacity, f32::INFINITY);
        let (usual, giants) = shelves(usual_radius, 0, 0, 0.0);
        Self {
            usual,
            giants,
            extra: None,
            starts: vec![0; (largest.first_key + largest.grid.size) as usize + LANES + 1],
            keys: vec![0; capacity + LANES],
            drift: 0.0,
        }
    }

    pub fn for_army(capacity: usize) -> Self {
        // Rounding up can double each shelf's keys, and so can spread.
        let keys = 5 * capacity + (5 * capacity).min(4 * MAX_DOUBLED_KEYS as usize) + 8 * MIN_KEYS as usize;
        let mut index = Self { starts: vec![0; keys + LANES + 1], ..Self::new(0, 1.0) };
        index.keys = vec![0; capacity + LANES];
        index.plan(&Classes::default(), 0.0);
        index
    }

    /// Every shelf, in the order of their rows.
    #[inline]
    pub fn shelves(&self) -> impl Iterator<Item = &Shelf> {
        [&self.usual, &self.giants].into_iter().chain(self.extra.iter().flatten())
    }

    /// Fits the table to an army. Returns the key for the dead.
    fn plan(&mut self, classes: &Classes, extent: f32) -> u32 {
        let mut next_key = 0;
        let mut shelf = |class: Class| {
            let radius = if class.count == 0 { 1.0 } else { class.typical };
            let shelf = Shelf {
                grid: grid_for(radius, class.count, extent),
                first_key: next_key,
                radius: class.largest,
            };
            next_key += shelf.grid.size;
            shelf
        };
        self.usual = shelf(classes.usual);
        self.giants = shelf(classes.mixed);
        self.extra = Some([shelf(classes.huge), shelf(classes.ghosts)]);
        next_key
    }

    pub fn clear(&mut self) {
        let dead_key =
            if self.extra.is_some() { self.plan(&Classes::default(), 0.0) } else { self.resize(0, 0, 0.0) };
        self.starts[..=dead_key as usize].fill(0);
        self.drift = 0.0;
    }

    /// Fits the table to the crowd. Returns the key for the dead, which sorts last.
    fn resize(&mut self, usual: usize, giants: usize, extent: f32) -> u32 {
        (self.usual, self.giants) = shelves(self.usual.radius, usual, giants, extent);
        self.giants.first_key + self.giants.grid.size
    }

    /// A stable counting sort by cell. Returns the live rows in their new order, for the store to take.
    /// `scratch` has room for three numbers a row, and a few over.
    pub fn sort<'a, T: Copy>(
        &mut self,
        store: &mut Store<T>,
        scratch: &'a mut [u32],
        threads: &Threads,
    ) -> &'a [u32] {
        let dead_key = match store.is_army() {
            true => self.plan(&store.roster.sizes.classes(), extent(store)),
            false => self.resize(store.live() - store.giants, store.giants, extent(store)),
        };
        let (order, rest) = scratch.split_at_mut(store.rows());
        let (keys, scratch) = rest.split_at_mut(store.rows().next_multiple_of(LANES));
        self.find_keys(store, dead_key, keys, threads);
        store.slots.rehome(&store.slot_of_row, &store.loose, [keys, &self.keys], dead_key, threads);
        let (rows, ends) = (store.rows(), &mut self.starts[1..][..dead_key as usize + LANES]);
        Sorted { ends, order, keys: &mut self.keys }.fill(&keys[..rows], scratch, threads);
        &order[..store.live()]
    }

    fn find_keys<T: Copy>(&mut self, store: &Store<T>, dead_key: u32, keys: &mut [u32], threads: &Threads) {
        let (agents, has_dead, has_giants) = (store.view(), store.rows() > store.live(), store.giants > 0);
        // Most rows' shelf, whose keys are found four at a time.
        let main = if self.usual.radius > 0.0 { self.usual } else { self.giants };
        let (grid, first_key) = (main.grid, i32x4::splat(main.first_key as i32));
        let largest_giant = threads.largest(store.rows(), keys, |rows, keys| {
            let (xs, ys) = (groups_in(&agents.columns.x, &rows), groups_in(&agents.columns.y, &rows));
            for ((keys, x), y) in keys.as_chunks_mut::<LANES>().0.iter_mut().zip(xs).zip(ys) {
                *keys = bytemuck::cast(grid.keys(f32x4::from(*x), f32x4::from(*y)) + first_key);
            }
            let mut largest_giant = 0.0;
            if let Some(extra) = self.extra {
                self.rekey_the_unusual(agents, rows.clone(), main.radius, extra, keys);
            } else if has_giants {
                largest_giant = self.rekey_giants(agents, rows.clone(), keys);
            }
            if has_dead {
                for (key, flags) in keys.iter_mut().zip(&agents.flags[rows]) {
                    *key = if flags & DEAD == 0 { *key } else { dead_key };
                }
            }
            largest_giant
        });
        self.giants.radius = self.giants.radius.max(largest_giant);
    }

    /// Gives a plain crowd's giants their own shelf's keys, which start at the first of `rows`. Returns the largest radius.
    fn rekey_giants(&self, agents: Rows, rows: Range<usize>, keys: &mut [u32]) -> f32 {
        let (c, mut largest) = (agents.columns, 0.0_f32);
        for (first, &radii) in rows.clone().step_by(LANES).zip(groups_in(&c.radius, &rows)) {
            let lanes = f32x4::from(radii).simd_gt(f32x4::splat(self.usual.radius)).to_bitmask();
            for row in rows_in(first, lanes.into()) {
                if agents.flags.get(row).is_some_and(|flags| flags & DEAD == 0) {
                    keys[row - rows.start] = self.giants.first_key + self.giants.grid.key(c.x[row], c.y[row]);
                    largest = largest.max(c.radius[row]);
                }
            }
        }
        largest
    }

    /// Gives an army's agents that are off the ground, or larger than `main_radius`, their own shelves' keys.
    fn rekey_the_unusual(
        &self,
        Rows { columns: c, tags, .. }: Rows,
        rows: Range<usize>,
        main_radius: f32,
        [huge, ghosts]: [Shelf; 2],
        keys: &mut [u32],
    ) {
        let groups = groups_in(&c.radius, &rows).iter().zip(tags[rows.start..].as_chunks::<LANES>().0);
        for (first, (&radii, &four)) in (rows.start..).step_by(LANES).zip(groups) {
            let aloft = bytemuck::cast::<_, i32x4>(four) & i32x4::splat((Tag::LAYER | Tag::GLIDES) as i32);
            let mut lanes = aloft.simd_ne(i32x4::ZERO).to_bitmask()
                | f32x4::from(radii).simd_gt(f32x4::splat(main_radius)).to_bitmask();
            while lanes != 0 {
                let row = first + lanes.trailing_zeros() as usize;
                let shelf = match tags[row].solid_layer() {
                    Layer::Ghost => &ghosts,
                    _ if c.radius[row] > self.giants.radius => &huge,
                    _ => &self.giants,
                };
                keys[row - rows.start] = shelf.first_key + shelf.grid.key(c.x[row], c.y[row]);
                lanes &= lanes - 1;
            }
        }
    }

    #[inline]
    pub fn rows(&self, shelf: &Shelf) -> Range<u32> {
        self.rows_with_keys(shelf, 0..shelf.grid.size)
    }

    /// How many rows it has sorted.
    pub fn live_rows(&self) -> usize {
        self.shelves().last().map_or(0, |shelf| self.rows(shelf).end as usize)
    }

    #[inline]
    pub fn rows_with_keys(&self, shelf: &Shelf, keys: Range<u32>) -> Range<u32> {
        let start_of = |key| self.starts[(shelf.first_key + key) as usize];
        start_of(keys.start)..start_of(keys.end)
    }

    /// Visits runs of rows that hold, once each, all of the shelf's agents whose centre was sorted within
    /// `reach` of the box, and some others.
    #[inline]
    pub fn runs_near(&self, shelf: &Shelf, area: Area, reach: f64, mut visit: impl FnMut(Range<u32>)) {
        if self.rows(shelf).is_empty() {
            return;
        }
        // The extra thousandth covers rounding in the caller's own distance test.
        let reach = reach * 1.001;
        let (min, max) = (area.min.map(|v| (v - reach) as f32), area.max.map(|v| (v + reach) as f32));
        shelf.grid.keys_in_box(min, max, |keys| visit(self.rows_with_keys(shelf, keys)));
    }

    /// It is `false` only if no agent was sorted with its edge within `reach` of the point. It costs far less than a query.
    #[inline]
    pub fn may_hold_any_near(&self, [x, y]: [f32; 2], reach: f32) -> bool {
        let mut is_found = false;
        for shelf in self.shelves().filter(|shelf| shelf.radius > 0.0) {
            let reach = (reach + shelf.radius) * 1.001;
            shelf.grid.keys_in_box([x - reach, y - reach], [x + reach, y + reach], |keys| {
                is_found |= !self.rows_with_keys(shelf, keys).is_empty();
            });
        }
        is_found
    }
}

/// A box with no NaN, and `min` at most `max`.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub min: [f64; 2],
    pub max: [f64; 2],
}

impl Area {
    pub fn point(point: [f32; 2]) -> Self {
        Self { min: point.map(f64::from), max: point.map(f64::from) }
    }
}
