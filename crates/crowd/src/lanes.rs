//! Four-lane SIMD over columns of `f32`.
//!
//! The lane count and the order of every reduction are fixed, so that all targets give the same bits.

use std::ops::Range;

use wide::{f32x4, i32x4};

pub(crate) const LANES: usize = 4;

/// Spare rows at the end of each column, so that a load may start at any row, or just past the last.
pub(crate) const PADDING: usize = 2 * LANES;

#[inline(always)]
pub(crate) fn load(column: &[f32], row: usize) -> f32x4 {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&column[row..row + LANES]))
}

#[inline(always)]
pub(crate) fn store(column: &mut [f32], row: usize, values: f32x4) {
    column[row..row + LANES].copy_from_slice(values.as_array());
}

/// The groups of four that cover a column's first `rows` rows.
#[inline(always)]
pub(crate) fn groups(column: &mut [f32], rows: usize) -> &mut [[f32; LANES]] {
    &mut column.as_chunks_mut().0[..rows.div_ceil(LANES)]
}

/// The groups of four that cover `rows`, which start at a multiple of four.
#[inline(always)]
pub(crate) fn groups_in<'a>(column: &'a [f32], rows: &Range<usize>) -> &'a [[f32; LANES]] {
    &column[rows.start..].as_chunks().0[..rows.len().div_ceil(LANES)]
}

/// The row of each lane in a load that starts at `first`.
#[inline(always)]
pub(crate) fn rows_from(first: u32) -> i32x4 {
    i32x4::splat(first as i32) + i32x4::from_array([0, 1, 2, 3])
}

/// A mask of the lanes whose row comes before `end`.
#[inline(always)]
pub(crate) fn before(rows: i32x4, end: u32) -> f32x4 {
    bytemuck::cast(rows.simd_lt(i32x4::splat(end as i32)))
}

/// A mask of every lane but one, or of all four if there is no such lane.
#[inline(always)]
pub(crate) fn all_but(lane: u32) -> f32x4 {
    bytemuck::cast(rows_from(0).simd_ne(i32x4::splat(lane as i32)))
}

/// Holds each lane within ±`limit`, which is positive.
#[inline(always)]
pub(crate) fn within(values: f32x4, limit: f32x4) -> f32x4 {
    values.fast_max(-limit).fast_min(limit)
}

/// Compares as integers, which keep a float's sign: in wasm, `fast_max` with zero takes two instructions.
#[inline(always)]
pub(crate) fn at_least_zero(values: f32x4) -> f32x4 {
    bytemuck::cast(bytemuck::cast::<_, i32x4>(values).max(i32x4::ZERO))
}

/// Reduces each of four vectors to one lane of the result.
#[inline(always)]
pub(crate) fn reduce_each([a, b, c, d]: [f32x4; LANES], join: impl Fn(f32x4, f32x4) -> f32x4) -> f32x4 {
    let fold = |p: f32x4, q: f32x4| join(p.interleave_low(q), p.interleave_high(q));
    fold(fold(a, c), fold(b, d))
}

/// `reduce_add` from `wide` adds in a different order on each CPU.
#[inline(always)]
pub(crate) fn sum(values: f32x4) -> f32 {
    let [a, b, c, d] = values.to_array();
    (a + c) + (b + d)
}

/// No lane may be NaN, which `f32::max` would spend instructions on.
#[inline(always)]
pub(crate) fn largest(values: f32x4) -> f32 {
    let [a, b, c, d] = values.to_array();
    let [first, second, ..] = f32x4::from([a, b, c, d]).fast_max(f32x4::from([c, d, a, b])).to_array();
    if first > second { first } else { second }
}

/// The rows whose bits are set, counted from `first`.
#[inline(always)]
pub fn rows_in(first: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let row = (bits != 0).then(|| first + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        row
    })
}
