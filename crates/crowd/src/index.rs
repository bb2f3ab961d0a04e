//! Sorts the agents by cell at each step, and remembers where each cell's rows start.
//!
//! Usual agents come first, in a fine grid. Giants follow, in a coarse grid of their own, because cells
//! wide enough for them would multiply everyone else's neighbours.

use std::ops::Range;

use wide::f32x4;

use crate::crew::Crew;
use crate::grid::{COLUMNS_PER_DIAMETER, Grid};
use crate::lanes::{LANES, groups_in};
use crate::sort::Sorted;
use crate::store::{DEAD, Store};

/// A giants' cell, in usual diameters.
const GIANT_CELL: f32 = 4.0;
const MAX_GIANT_KEYS: u32 = 1 << 16;
/// Enough that the three stretches of keys around a cell never overlap.
const MIN_KEYS: u32 = 64;
/// A spread crowd gets twice the keys, up to this many. Past it, memory counts for more.
const MAX_DOUBLED_KEYS: u32 = 1 << 20;
/// The rows that are looked at to tell whether it is spread.
const SAMPLES: usize = 64;

/// One size class of agents.
#[derive(Clone, Copy)]
pub(crate) struct Layer {
    pub grid: Grid,
    /// Where the layer's keys begin in `Index::starts`.
    first_key: u32,
    /// No agent in the layer is larger.
    pub radius: f32,
}

pub(crate) struct Index {
    pub usual: Layer,
    pub giants: Layer,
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

fn layers(usual_radius: f32, usual: usize, giants: usize, extent: f32) -> (Layer, Layer) {
    let mut fine = Grid::new(2.0 * usual_radius, keys_for(usual));
    // Where two packed parts of a crowd share keys, every run overflows its window.
    if extent > fine.period() && fine.size < MAX_DOUBLED_KEYS {
        fine = Grid::new(2.0 * usual_radius, 2 * fine.size);
    }
    let coarse = Grid::new(2.0 * usual_radius * GIANT_CELL, keys_for(giants).min(MAX_GIANT_KEYS));
    (
        Layer { grid: fine, first_key: 0, radius: usual_radius },
        Layer { grid: coarse, first_key: fine.size, radius: 0.0 },
    )
}

impl Index {
    pub fn new(capacity: usize, usual_radius: f32) -> Self {
        let (_, largest) = layers(usual_radius, capacity, capacity, f32::INFINITY);
        let (usual, giants) = layers(usual_radius, 0, 0, 0.0);
        Self {
            usual,
            giants,
            starts: vec![0; (largest.first_key + largest.grid.size) as usize + LANES + 1],
            keys: vec![0; capacity + LANES],
            drift: 0.0,
        }
    }

    pub fn clear(&mut self) {
        let dead_key = self.resize(0, 0, 0.0);
        self.starts[..=dead_key as usize].fill(0);
        self.drift = 0.0;
    }

    /// Fits the table to the crowd. Returns the key for the dead, which sorts last.
    fn resize(&mut self, usual: usize, giants: usize, extent: f32) -> u32 {
        (self.usual, self.giants) = layers(self.usual.radius, usual, giants, extent);
        self.giants.first_key + self.giants.grid.size
    }

    /// A stable counting sort by cell. Returns the live rows in their new order, for the store to take.
    /// `scratch` has room for two numbers a row, and a few over.
    pub fn sort<'a, T: Copy>(&mut self, store: &Store<T>, scratch: &'a mut [u32], crew: Crew) -> &'a [u32] {
        let dead_key = self.resize(store.live() - store.giants, store.giants, extent(store));
        let (order, keys) = scratch.split_at_mut(store.rows());
        self.find_keys(store, dead_key, keys, crew);
        store.slots.rehome(&store.slot_of_row, &store.loose, [keys, &self.keys], dead_key, crew);
        let (rows, ends) = (store.rows(), &mut self.starts[1..][..dead_key as usize + LANES]);
        let sorted = Sorted { first_key: 0, first_row: 0, ends, order, keys: &mut self.keys };
        sorted.fill(&keys[..rows], crew, crew.threads_for(rows));
        &order[..store.live()]
    }

    fn find_keys<T: Copy>(&mut self, store: &Store<T>, dead_key: u32, keys: &mut [u32], crew: Crew) {
        let (rows, has_dead) = (store.rows(), store.rows() > store.live());
        let (columns, grid) = (&store.columns, self.usual.grid);
        crew.each(rows, &mut *keys, |rows, keys| {
            let (xs, ys) = (groups_in(&columns.x, &rows), groups_in(&columns.y, &rows));
            for ((keys, x), y) in keys.as_chunks_mut::<LANES>().0.iter_mut().zip(xs).zip(ys) {
                *keys = bytemuck::cast(grid.keys(f32x4::from(*x), f32x4::from(*y)));
            }
        });
        if store.giants > 0 {
            for (row, &radius) in columns.radius[..rows].iter().enumerate() {
                if radius > self.usual.radius && store.flags[row] & DEAD == 0 {
                    let key = self.giants.grid.key(columns.x[row], columns.y[row]);
                    keys[row] = self.giants.first_key + key;
                    self.giants.radius = self.giants.radius.max(radius);
                }
            }
        }
        if has_dead {
            for (key, flags) in keys.iter_mut().zip(&store.flags) {
                *key = if flags & DEAD == 0 { *key } else { dead_key };
            }
        }
    }

    #[inline]
    pub fn rows(&self, layer: &Layer) -> Range<u32> {
        self.rows_with_keys(layer, 0..layer.grid.size)
    }

    #[inline]
    pub fn rows_with_keys(&self, layer: &Layer, keys: Range<u32>) -> Range<u32> {
        let start_of = |key| self.starts[(layer.first_key + key) as usize];
        start_of(keys.start)..start_of(keys.end)
    }

    /// Visits runs of rows that hold, once each, all of the layer's agents whose centre was sorted within
    /// `reach` of the box, and some others.
    #[inline]
    pub fn runs_near(&self, layer: &Layer, area: Area, reach: f64, mut visit: impl FnMut(Range<u32>)) {
        if self.rows(layer).is_empty() {
            return;
        }
        // The extra thousandth covers rounding in the caller's own distance test.
        let reach = reach * 1.001;
        let (min, max) = (area.min.map(|v| (v - reach) as f32), area.max.map(|v| (v + reach) as f32));
        layer.grid.keys_in_box(min, max, |keys| visit(self.rows_with_keys(layer, keys)));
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
