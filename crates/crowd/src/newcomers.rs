//! Finds an army's agents that were spawned or moved since the last sort, without testing them all.
//!
//! They are filed in a hashed grid of linked lists, but never during a query, whose visitor may move them.

use wide::f32x4;

use crate::grid::cells;
use crate::index::Area;

const NONE: u32 = u32::MAX;
/// A cell's side, in the army's common radii.
const CELL: f32 = 8.0;
/// Fewer than this many are as quickly tested one by one.
pub(crate) const WORTH_FILING: usize = 32;

#[derive(Default)]
pub(crate) struct Newcomers {
    /// The first row in each bucket. Their number is a power of two.
    heads: Vec<u32>,
    /// For each row, the next in its bucket, and its cell.
    links: Vec<(u32, [i32; 2])>,
    /// How many of the store's loose rows have been seen to.
    pub seen: usize,
    /// Those of them that are not where they are filed, or are too large for the cells.
    pub strays: Vec<u32>,
    pub side: f32,
}

impl Newcomers {
    pub fn new(capacity: usize) -> Self {
        Self {
            heads: vec![NONE; (capacity / 4).next_power_of_two().max(2)],
            links: vec![(0, [0; 2]); capacity],
            strays: Vec::with_capacity(capacity),
            ..Self::default()
        }
    }

    pub fn clear(&mut self) {
        if self.seen > 0 {
            self.heads.fill(NONE);
        }
        self.seen = 0;
        self.strays.clear();
    }

    /// Call it before the first is filed.
    pub fn fit(&mut self, common_radius: f32) {
        self.side = CELL * common_radius;
    }

    /// Returns `false` if it is too large.
    pub fn file(&mut self, row: u32, [x, y]: [f32; 2], radius: f32) -> bool {
        if radius > self.side / 2.0 {
            return false;
        }
        let [column, line, ..] = self.cells([x, y, x, y]);
        let bucket = self.bucket([column, line]);
        self.links[row as usize] = (std::mem::replace(&mut self.heads[bucket], row), [column, line]);
        true
    }

    /// The first and last cells, as left, top, right and bottom, whose agents may be within `margin` of the box.
    pub fn cells_near(&self, area: Area, margin: f64) -> [i32; 4] {
        let reach = (margin + f64::from(self.side) / 2.0) * 1.001;
        let corners = [area.min[0] - reach, area.min[1] - reach, area.max[0] + reach, area.max[1] + reach];
        self.cells(corners.map(|part| part as f32))
    }

    /// The first row that is filed under a cell, or else the one after `last`.
    pub fn next_in(&self, cell: [i32; 2], last: Option<u32>) -> Option<u32> {
        let mut row = last.map_or_else(|| self.heads[self.bucket(cell)], |last| self.links[last as usize].0);
        while row != NONE && self.links[row as usize].1 != cell {
            row = self.links[row as usize].0;
        }
        (row != NONE).then_some(row)
    }

    fn cells(&self, corners: [f32; 4]) -> [i32; 4] {
        cells(f32x4::from(corners) * (1.0 / self.side)).to_array()
    }

    fn bucket(&self, [column, line]: [i32; 2]) -> usize {
        let mixed =
            (column as u32).wrapping_mul(0xc13f_a9a9).wrapping_add((line as u32).wrapping_mul(0x91e1_0da5));
        (mixed >> (32 - self.heads.len().ilog2())) as usize
    }
}
