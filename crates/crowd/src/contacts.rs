//! Pushes overlapping agents apart: position-based contacts, in two Jacobi passes.
//!
//! A pass reads one set of positions and writes another, and each usual agent sums its own pushes, so the
//! result does not depend on the order in which blocks of agents are solved.

use std::ops::Range;

use wide::{f32x4, i32x4};

use crate::giants;
use crate::grid::COLUMNS_PER_DIAMETER;
use crate::index::Index;
use crate::lanes::{LANES, before, load, reduce_each, rows_from, store, within};
use crate::store::Columns;

/// The share of an overlap that one pass removes; the rest is the contact's compliance. At 1 a packed
/// crowd shakes.
pub(crate) const STIFFNESS: f32 = 0.8;
/// See `Bodies::contact`.
const CORE: f32 = 1.0 / 7.0;
/// The lighter of two agents with one centre feels a pressure of at least 2.
const BURIED_PRESSURE: f32 = 1.9;
/// Agents solved together, few enough that their sums stay in the first-level cache.
const BLOCK: usize = 128;
/// The cells in one row of a neighbourhood.
const STRETCH: u32 = 2 * COLUMNS_PER_DIAMETER + 1;

/// What a pass reads.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub x: &'a [f32],
    pub y: &'a [f32],
    pub radius: &'a [f32],
    pub mass: &'a [f32],
}

/// What a pass writes.
pub(crate) struct Target<'a> {
    pub x: &'a mut [f32],
    pub y: &'a mut [f32],
    pub pressure: &'a mut [f32],
}

/// Four agents, or one agent four times.
#[derive(Clone, Copy)]
pub(crate) struct Bodies {
    pub x: f32x4,
    pub y: f32x4,
    pub radius: f32x4,
    pub mass: f32x4,
}

/// Four contacts. Each side should move along `dx, dy` by `depth` times the other side's mass.
pub(crate) struct Contacts {
    pub dx: f32x4,
    pub dy: f32x4,
    pub depth: f32x4,
}

/// One agent's pushes, not yet summed across lanes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pushes {
    pub x: f32x4,
    pub y: f32x4,
    pub pressure: f32x4,
}

/// Candidates that an agent has yet to be tested against.
#[derive(Clone, Copy, Default)]
struct Leftover {
    row: u32,
    start: u32,
    end: u32,
}

impl Source<'_> {
    /// Lets the compiler check bounds once for all four columns.
    #[inline(always)]
    pub fn with_equal_lengths(self) -> Self {
        let n = self.x.len();
        Self { x: self.x, y: &self.y[..n], radius: &self.radius[..n], mass: &self.mass[..n] }
    }

    #[inline(always)]
    pub fn one(&self, row: u32) -> Bodies {
        let get = |column: &[f32]| f32x4::splat(column[row as usize]);
        Bodies { x: get(self.x), y: get(self.y), radius: get(self.radius), mass: get(self.mass) }
    }

    #[inline(always)]
    pub fn four(&self, first: u32) -> Bodies {
        let get = |column| load(column, first as usize);
        Bodies { x: get(self.x), y: get(self.y), radius: get(self.radius), mass: get(self.mass) }
    }
}

impl Bodies {
    /// With `d` the distance and `R` the sum of the radii, the overlap as a fraction of `d` is
    /// `(R² − d²) / (d² + dR)`. Taking `1.75 d² + 0.25 R²` for the divisor needs no square root, is exact
    /// at first touch and within a tenth down to `d = 0.3 R`, and stays finite at `d = 0`.
    #[inline(always)]
    pub fn contact(&self, others: &Bodies, wanted: f32x4) -> Contacts {
        let (dx, dy, reach) = (self.x - others.x, self.y - others.y, self.radius + others.radius);
        let (distance_squared, reach_squared) = (dx * dx + dy * dy, reach * reach);
        let overlap = (reach_squared - distance_squared).fast_max(f32x4::ZERO) & wanted;
        let depth = overlap / ((distance_squared + reach_squared * CORE) * (self.mass + others.mass));
        Contacts { dx, dy, depth }
    }
}

/// The factor left out of `Contacts::depth`, to be applied once to a sum.
pub(crate) const DEPTH_SCALE: f32 = (1.0 + CORE) / 2.0;

impl Pushes {
    #[inline(always)]
    pub fn add(&mut self, contacts: &Contacts, other_mass: f32x4) {
        let push = contacts.depth * other_mass;
        self.x += contacts.dx * push;
        self.y += contacts.dy * push;
        self.pressure = self.pressure.fast_max(push);
    }
}

/// Solves the sorted agents, leaving their positions in the velocity columns.
pub(crate) fn solve(columns: &mut Columns, index: &Index, slots: &[u32]) {
    let c = columns;
    let (radius, mass) = (&c.radius[..], &c.mass[..]);

    let source = Source { x: &c.x, y: &c.y, radius, mass };
    let mut target = Target { x: &mut c.spare_x, y: &mut c.spare_y, pressure: &mut c.pressure };
    pass::<false>(source, &mut target, index);

    let source = Source { x: &c.spare_x, y: &c.spare_y, radius, mass };
    let mut target = Target { x: &mut c.velocity_x, y: &mut c.velocity_y, pressure: &mut c.pressure };
    pass::<true>(source, &mut target, index);
    unbury(&mut target, radius, slots);
}

fn pass<const PRESSURE: bool>(source: Source, target: &mut Target, index: &Index) {
    let rows = index.rows(&index.giants).end as usize;
    let usual = index.rows(&index.usual).end as usize;
    // Giants start where they are; the lanes after the last row are copied so that they show no drift.
    let rest = usual..rows.next_multiple_of(LANES);
    target.x[rest.clone()].copy_from_slice(&source.x[rest.clone()]);
    target.y[rest.clone()].copy_from_slice(&source.y[rest.clone()]);
    target.pressure[rest].fill(0.0);

    let mut pushes = [Pushes::default(); BLOCK];
    let mut leftovers = [Leftover::default(); 4 * BLOCK];
    for first in (0..usual).step_by(BLOCK) {
        let count = BLOCK.min(usual - first);
        sum_pushes::<PRESSURE>(source, index, first, &mut pushes[..count], &mut leftovers);
        pushes[count..].fill(Pushes::default());
        let pushes = &pushes[..count.next_multiple_of(LANES)];
        apply_pushes::<PRESSURE>(source, target, first, pushes, 2.0 * index.usual.radius);
    }
    giants::pass(source, target, index);
}

/// An agent's neighbours are in three runs of rows. Each run's first four are tested without a branch,
/// and longer runs are queued, since a loop over them would be mispredicted too often.
#[inline(never)]
fn sum_pushes<const PRESSURE: bool>(
    source: Source,
    index: &Index,
    first: usize,
    pushes: &mut [Pushes],
    leftovers: &mut [Leftover; 4 * BLOCK],
) {
    let source = source.with_equal_lengths();
    let (grid, starts) = (index.usual.grid, &index.starts[..]);
    let (width, corner) = (grid.width as usize, grid.width + COLUMNS_PER_DIAMETER);
    let keys = &index.keys[first..][..pushes.len()];
    let mut queued = 0;
    for ((row, &key), out) in (first as u32..).zip(keys).zip(pushes.iter_mut()) {
        let top_left = key.wrapping_sub(corner);
        if top_left >= grid.size - 2 * corner {
            *out = pushes_at_seam(source, index, row, top_left);
            continue;
        }
        let around = &starts[top_left as usize..][..2 * width + STRETCH as usize + 1];
        let (me, mut sum) = (source.one(row), Pushes::default());
        for line in 0..3 {
            let (start, end) = (around[line * width], around[line * width + STRETCH as usize]);
            // An agent gives itself no push, but would count as pressure.
            let skip = (PRESSURE && line == 1).then_some(row);
            add_four(&mut sum, &me, source, start..end, skip);
            leftovers[queued % (4 * BLOCK)] = Leftover { row, start: start + LANES as u32, end };
            queued += usize::from(start + (LANES as u32) < end);
        }
        (out.x, out.y) = (sum.x, sum.y);
        if PRESSURE {
            out.pressure = sum.pressure;
        }
    }
    for &Leftover { row, start, end } in &leftovers[..queued] {
        add_run(&mut pushes[row as usize - first], source, row, start..end);
    }
}

/// The slow path for a neighbourhood that wraps around the end of the table.
#[cold]
fn pushes_at_seam(source: Source, index: &Index, row: u32, top_left: u32) -> Pushes {
    let (grid, mut sum) = (index.usual.grid, Pushes::default());
    for line in 0..3 {
        grid.wrap(top_left.wrapping_add(line * grid.width), STRETCH, |keys| {
            add_run(&mut sum, source, row, index.rows_with_keys(&index.usual, keys));
        });
    }
    sum
}

#[inline(always)]
fn add_run(sum: &mut Pushes, source: Source, row: u32, mut run: Range<u32>) {
    let me = source.one(row);
    while run.start < run.end {
        add_four(sum, &me, source, run.clone(), Some(row));
        run.start += LANES as u32;
    }
}

#[inline(always)]
fn add_four(sum: &mut Pushes, me: &Bodies, source: Source, run: Range<u32>, skip: Option<u32>) {
    let (others, rows) = (source.four(run.start), rows_from(run.start));
    let mut wanted = before(rows, run.end);
    if let Some(row) = skip {
        wanted &= bytemuck::cast::<i32x4, f32x4>(rows.simd_ne(i32x4::splat(row as i32)));
    }
    sum.add(&me.contact(&others, wanted), others.mass);
}

/// Moves each agent by its pushes, at most `limit` along each axis so that a pile does not explode.
fn apply_pushes<const PRESSURE: bool>(
    source: Source,
    target: &mut Target,
    first: usize,
    pushes: &[Pushes],
    limit: f32,
) {
    let shift =
        |sums| within(reduce_each(sums, |a, b| a + b) * (STIFFNESS * DEPTH_SCALE), f32x4::splat(limit));
    for (i, [a, b, c, d]) in pushes.as_chunks::<LANES>().0.iter().enumerate() {
        let row = first + i * LANES;
        store(target.x, row, load(source.x, row) + shift([a.x, b.x, c.x, d.x]));
        store(target.y, row, load(source.y, row) + shift([a.y, b.y, c.y, d.y]));
        if PRESSURE {
            let pressures = [a.pressure, b.pressure, c.pressure, d.pressure];
            store(target.pressure, row, reduce_each(pressures, f32x4::fast_max) * DEPTH_SCALE);
        }
    }
}

/// Agents with one centre have no direction to part in, so each is nudged in one drawn from its slot.
fn unbury(target: &mut Target, radius: &[f32], slots: &[u32]) {
    for (group, pressures) in target.pressure[..slots.len()].chunks(64).enumerate() {
        if !pressures.iter().fold(false, |any, &pressure| any | (pressure > BURIED_PRESSURE)) {
            continue;
        }
        for (row, _) in (group * 64..).zip(pressures).filter(|(_, pressure)| **pressure > BURIED_PRESSURE) {
            // Multiples of these two fractions of 2³² cover a square evenly (the R2 sequence).
            let nudge = |step: u32| (slots[row] + 1).wrapping_mul(step) as i32 as f32 / i32::MAX as f32;
            target.x[row] += 0.125 * radius[row] * nudge(0xc13f_a9a9);
            target.y[row] += 0.125 * radius[row] * nudge(0x91e1_0da5);
        }
    }
}
