//! An unbounded plane of cells, wrapped onto a table of fixed size.
//!
//! A cell's key is `(row · width + column) mod size`, so cells that are side by side have consecutive keys,
//! and agents sorted by key are contiguous too. Distant cells share keys; that costs only a distance test.

use std::ops::Range;

use wide::{f32x4, i32x4};

use crate::lanes::within;

/// Cells are a diameter high and half as wide. Narrow cells fit a neighbourhood more tightly: five of
/// them span 2.5 diameters, where three square ones span 3.
pub(crate) const COLUMNS_PER_DIAMETER: u32 = 2;

/// Adding this to a float within ±2²² leaves the nearest whole number in the low bits.
const ROUNDER: f32 = (3 << 22) as f32;
/// Everything further out shares the outermost cell.
const LAST_CELL: f32 = (1 << 22) as f32;

#[derive(Clone, Copy)]
pub(crate) struct Grid {
    /// Columns and rows a pixel.
    pub scale: [f32; 2],
    /// The distance in keys from a cell to the one below it.
    pub width: u32,
    /// The number of keys, a power of two.
    pub size: u32,
}

impl Grid {
    pub fn new(diameter: f32, size: u32) -> Self {
        assert!(size.is_power_of_two());
        // Square in pixels. An odd width spreads a vertical line of agents over the whole table.
        let width = (size * COLUMNS_PER_DIAMETER).isqrt() | 1;
        Self { scale: [COLUMNS_PER_DIAMETER as f32 / diameter, 1.0 / diameter], width, size }
    }

    /// The side, in pixels, of the largest square in which no two cells share a key.
    pub fn period(&self) -> f32 {
        self.width as f32 / self.scale[0]
    }

    #[inline(always)]
    pub fn keys(&self, x: f32x4, y: f32x4) -> i32x4 {
        let (column, row) = (cells(x * self.scale[0]), cells(y * self.scale[1]));
        // The origin goes mid-table, far from the seam, where contacts take a slower path.
        let origin = i32x4::splat((self.size / 2) as i32);
        (row * i32x4::splat(self.width as i32) + column + origin) & i32x4::splat(self.size as i32 - 1)
    }

    pub fn key(&self, x: f32, y: f32) -> u32 {
        self.keys(f32x4::splat(x), f32x4::splat(y)).to_array()[0] as u32
    }

    /// Visits the keys of every cell that the box touches, none twice.
    #[inline]
    pub fn keys_in_box(&self, min: [f32; 2], max: [f32; 2], mut visit: impl FnMut(Range<u32>)) {
        let [sx, sy] = self.scale;
        let corners = f32x4::from_array([min[0] * sx, min[1] * sy, max[0] * sx, max[1] * sy]);
        let [left, top, right, bottom] = cells(corners).to_array();
        let (columns, rows) = ((right - left + 1) as u32, (bottom - top + 1) as u32);
        let first = self.key(min[0], min[1]);
        let span = u64::from(rows - 1) * u64::from(self.width) + u64::from(columns);
        let (stretches, length) = if span > u64::from(self.size) {
            (1, self.size)
        } else if columns > self.width {
            (1, span as u32)
        } else {
            (rows, columns)
        };
        for stretch in 0..stretches {
            self.wrap(first + stretch * self.width, length, &mut visit);
        }
    }

    /// Visits `length` keys from `first`, in two parts if they cross the table's end.
    #[inline]
    pub fn wrap(&self, first: u32, length: u32, mut visit: impl FnMut(Range<u32>)) {
        let mut start = first & (self.size - 1);
        let mut left = length;
        while left > 0 {
            let part = left.min(self.size - start);
            visit(start..start + part);
            (start, left) = (0, left - part);
        }
    }
}

/// Rounds coordinates to cells. A float-to-int instruction would treat huge values differently on each CPU.
#[inline(always)]
pub(crate) fn cells(scaled: f32x4) -> i32x4 {
    let shifted = within(scaled, f32x4::splat(LAST_CELL)) + f32x4::splat(ROUNDER);
    bytemuck::cast::<f32x4, i32x4>(shifted) - i32x4::splat(ROUNDER.to_bits() as i32)
}
