//! Reading a field, four points at a time.

use wide::{f32x4, i32x4};

use super::FlowField;
use super::survey::PATCHES;
use crate::lanes::LANES;

/// By a wall, agents make for a point this many cells ahead of their cell's middle. One that only copied the cell's
/// direction could walk into a doorpost for ever.
const LEAD: f32 = 1.5;

/// Where four points are in a field. One that is outside is given the first cell.
pub(super) struct Places {
    pub are_inside: f32x4,
    pub cells: [i32; LANES],
    pub patches: [i32; LANES],
    /// From each point to its cell's middle, in cells.
    to_middle: [f32x4; 2],
}

impl FlowField {
    #[inline(always)]
    pub(super) fn places(&self, x: f32x4, y: f32x4) -> Places {
        let (x, y) = ((x - self.min[0]) * (1.0 / self.cell), (y - self.min[1]) * (1.0 / self.cell));
        let fits = |at: f32x4, axis: usize| {
            at.simd_ge(f32x4::ZERO) & at.simd_lt(f32x4::splat(self.cells[axis] as f32))
        };
        let are_inside = fits(x, 0) & fits(y, 1);
        let (x, y) = (x & are_inside, y & are_inside);
        let (across, down) = ((x * PATCHES as f32).fast_trunc_int(), (y * PATCHES as f32).fast_trunc_int());
        let (shift, last) = (PATCHES.ilog2(), i32x4::splat(PATCHES as i32 - 1));
        let (column, row) = (across >> shift, down >> shift);
        Places {
            are_inside,
            cells: (row * i32x4::splat(self.cells[0] as i32) + column).to_array(),
            patches: (((down & last) << shift) + (across & last)).to_array(),
            to_middle: [column.round_float() + 0.5 - x, row.round_float() + 0.5 - y],
        }
    }

    /// The cell whose way holds in a patch of `cell`, and its offset.
    #[inline(always)]
    pub(super) fn lender(&self, cell: i32, patch: i32) -> (usize, [i32; 2]) {
        let [across, down] = self.ground[cell as usize].lender(patch as usize);
        ((cell + across + down * self.cells[0] as i32) as usize, [across, down])
    }

    /// The way that agents at four points should go, at any length.
    #[inline]
    pub(crate) fn aim(&self, x: f32x4, y: f32x4) -> [f32x4; 2] {
        let Places { are_inside, cells, patches, to_middle } = self.places(x, y);
        let (mut ways, mut are_by_walls, mut centring) = ([[0.0; LANES]; 2], [0; LANES], [f32x4::ZERO; 2]);
        for lane in 0..LANES {
            [ways[0][lane], ways[1][lane]] = self.ways[cells[lane] as usize];
            are_by_walls[lane] = -i32::from(self.ground[cells[lane] as usize].is_near_wall);
        }
        let are_by_walls: f32x4 = bytemuck::cast(i32x4::from(are_by_walls));
        if are_by_walls.any() {
            let mut offsets = [[0; LANES]; 2];
            for lane in 0..LANES {
                let lender;
                (lender, [offsets[0][lane], offsets[1][lane]]) = self.lender(cells[lane], patches[lane]);
                [ways[0][lane], ways[1][lane]] = self.ways[lender];
            }
            for axis in 0..2 {
                centring[axis] = (to_middle[axis] + i32x4::from(offsets[axis]).round_float()) & are_by_walls;
            }
        }
        let ways = [f32x4::from(ways[0]), f32x4::from(ways[1])];
        let have_ways = are_inside & (ways[0].simd_ne(f32x4::ZERO) | ways[1].simd_ne(f32x4::ZERO));
        let straight = if have_ways.all() { ways } else { self.toward_nearest_goal(x, y) };
        let along = |axis: usize| have_ways.select(ways[axis] * LEAD + centring[axis], straight[axis]);
        [along(0), along(1)]
    }

    #[inline]
    pub(super) fn toward_nearest_goal(&self, x: f32x4, y: f32x4) -> [f32x4; 2] {
        let (mut best, mut least) = ([f32x4::ZERO; 2], f32x4::splat(f32::INFINITY));
        for goal in &self.goals {
            let (dx, dy) = (goal[0] - x, goal[1] - y);
            let square = dx * dx + dy * dy;
            let is_nearer = square.simd_lt(least);
            (best, least) = (
                [is_nearer.select(dx, best[0]), is_nearer.select(dy, best[1])],
                is_nearer.select(square, least),
            );
        }
        best
    }
}
