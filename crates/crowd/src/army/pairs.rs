//! Contacts of an army's agents that windows do not suit: those of unlike sizes, and those in the air.
//!
//! A pair belongs to its larger agent, which so searches only as far as its own size asks. Pairs are listed,
//! and then solved one after another, each seeing what the last did. Summing pushes, as usual agents do, would overshoot for a
//! light agent between heavy ones.

use std::ops::Range;

use wide::{f32x4, i32x4};

use crate::contacts::{Bodies, Contacts, DEPTH_SCALE, Source, Target};
use crate::grid::cells;
use crate::index::{Area, Index, Shelf};
use crate::lanes::{LANES, PADDING, before, rows_from, store};
use crate::store::Store;
use crate::tag::Tag;

/// Room for each agent. A packed crowd lists about two, and past the room, the rest wait for the next step.
const PAIRS_AN_AGENT: usize = 8;
/// Runs of rows are gathered, this many at a time, so that the search has no branch on their lengths.
const RUNS: usize = ROOM - LANES * LINES;
const ROOM: usize = 512;
/// The lines of cells that a search takes without a loop. One that is taller goes the slow way.
const LINES: usize = 2 * LANES;
/// The list is solved from this many places at once, so that a pair seldom waits for the one before.
const STREAMS: usize = 4 * LANES;
/// Pairs are few when there are this many rows for each.
const FEW: usize = 6;
/// The share of an overlap that the one pass removes. From 0.6, a packed crowd shakes. A second pass would let it be
/// stiffer, for a quarter more time.
const STIFFNESS: f32 = 0.55;
/// Being softer, these contacts count for a little less as pressure, or a packed crowd would hardly move.
const FELT: f32 = 0.86;
/// Overlapped by this share of its diameter, a small agent resists in full.
const FIRM_SQUEEZE: f32 = 0.05;

/// For each mask of four lanes, what to add to four pairs so that the first ones name the lanes that are set.
const SET_LANES: [[[i32; LANES]; 2]; 16] = {
    let mut table = [[[0; LANES]; 2]; 16];
    let mut entry = 0;
    while entry < 16 * LANES {
        let (mask, lane) = (entry / LANES, entry % LANES);
        if mask >> lane & 1 == 1 {
            let pair = (mask & ((1 << lane) - 1)).count_ones() as usize;
            table[mask][pair / 2][pair % 2 * 2 + 1] = lane as i32;
        }
        entry += 1;
    }
    table
};

pub(super) struct Pairs {
    /// The larger one's row, then the other's.
    list: Vec<[u32; 2]>,
    count: usize,
    /// By row: x, y, radius and mass.
    bodies: Vec<f32x4>,
    /// Those in use, and two more for the pairs that pad the list.
    rows: usize,
}

/// For each, the row that searches, and the rows that it has yet to try.
struct Runs {
    owners: [u32; ROOM],
    starts: [u32; ROOM],
    ends: [u32; ROOM],
    count: usize,
}

impl Runs {
    /// The remainder only spares a check of bounds.
    #[inline(always)]
    fn set(&mut self, at: usize, owner: u32, rows: Range<u32>) {
        self.owners[at % ROOM] = owner;
        self.starts[at % ROOM] = rows.start;
        self.ends[at % ROOM] = rows.end;
    }
}

impl Pairs {
    pub fn new(capacity: usize) -> Self {
        let room = PAIRS_AN_AGENT * capacity + 4 * STREAMS;
        Self { list: vec![[0; 2]; room], count: 0, bodies: vec![f32x4::ZERO; capacity + PADDING], rows: 0 }
    }

    pub fn find<T>(&mut self, agents: &Store<T>, index: &Index) {
        self.count = 0;
        let (c, tags) = (&agents.columns, &agents.roster.tags[..]);
        let source = Source { x: &c.x, y: &c.y, radius: &c.radius, mass: &c.mass };
        let Some([huge, _]) = &index.extra else { return };
        let shelves = [&index.usual, &index.giants, huge];
        for owners in (1..shelves.len()).rev() {
            for shelf in shelves[..=owners].iter().filter(|shelf| shelf.radius > 0.0) {
                self.search(source, tags, index, index.rows(shelves[owners]), shelf);
            }
        }
        // The padding pairs two rows past the last, so it moves no one.
        let (whole, spare) = (self.count.next_multiple_of(STREAMS), index.live_rows() as u32);
        self.list[self.count..whole].fill([spare, spare + 1]);
        self.rows = index.live_rows() + 2;
        self.count = whole;
    }

    fn search(&mut self, source: Source, tags: &[Tag], index: &Index, owners: Range<u32>, shelf: &Shelf) {
        let zeros = [0; ROOM];
        let (mut runs, grid) = (Runs { owners: zeros, starts: zeros, ends: zeros, count: 0 }, shelf.grid);
        let starts = &index.starts[shelf.first_key as usize..];
        let down = rows_from(0) * i32x4::splat(grid.width as i32);
        for first in owners.clone().step_by(LANES) {
            let Bodies { x, y, radius, .. } = source.four(first);
            let reach = radius + radius.fast_min(f32x4::splat(shelf.radius));
            let span = |at: f32x4, axis: usize| {
                (cells((at + reach) * grid.scale[axis]) - cells((at - reach) * grid.scale[axis]) + 1)
                    .to_array()
            };
            let (columns, lines, keys) = (span(x, 0), span(y, 1), grid.keys(x - reach, y - reach).to_array());
            for (lane, row) in (first..owners.end).take(LANES).enumerate() {
                let (key, columns, lines) = (keys[lane] as u32, columns[lane] as u32, lines[lane] as u32);
                if shelf.first_key == 0 && tags[row as usize].has(Tag::LAYER) {
                    continue;
                }
                if lines as usize > LINES
                    || columns > grid.width
                    || key + (lines - 1) * grid.width + columns > grid.size
                {
                    let centre = Area::point([source.x[row as usize], source.y[row as usize]]);
                    index.runs_near(shelf, centre, f64::from(reach.to_array()[lane]), |run| {
                        run.clone().step_by(LANES).for_each(|start| {
                            self.count =
                                try_four(source, tags, row, start..run.end, &mut self.list, self.count)
                        });
                    });
                    continue;
                }
                for half in 0..LINES / LANES {
                    let at = runs.count + half * LANES;
                    let keys = down + i32x4::splat((key + (half * LANES) as u32 * grid.width) as i32);
                    put(&mut runs.owners, at, i32x4::splat(row as i32));
                    put(&mut runs.starts, at, keys);
                    put(&mut runs.ends, at, keys + i32x4::splat(columns as i32));
                }
                runs.count += lines as usize;
            }
            if runs.count >= RUNS {
                self.try_runs(source, tags, starts, &mut runs);
            }
        }
        self.try_runs(source, tags, starts, &mut runs);
    }

    /// The runs come as ranges of keys. Each round tries four rows of every run, and keeps the runs that have more.
    #[inline(never)]
    fn try_runs(&mut self, source: Source, tags: &[Tag], starts: &[u32], runs: &mut Runs) {
        let source = source.with_equal_lengths();
        let (tags, list, mut count, mut left) = (&tags[..source.x.len()], &mut self.list[..], self.count, 0);
        for i in 0..std::mem::take(&mut runs.count) {
            let (start, end) = (starts[runs.starts[i % ROOM] as usize], starts[runs.ends[i % ROOM] as usize]);
            runs.set(left, runs.owners[i % ROOM], start..end);
            left += usize::from(start < end);
        }
        while left > 0 {
            for i in 0..std::mem::take(&mut left) {
                let (owner, start, end) = (runs.owners[i % ROOM], runs.starts[i % ROOM], runs.ends[i % ROOM]);
                count = try_four(source, tags, owner, start..end, list, count);
                runs.set(left, owner, start + LANES as u32..end);
                left += usize::from(start + (LANES as u32) < end);
            }
        }
        self.count = count;
    }

    /// Adds the pairs' contacts to a target that already holds the usual agents'.
    pub fn solve(&mut self, source: Source, target: &mut Target) {
        if self.count == 0 {
            return;
        }
        let spare = self.rows - 2;
        let unmoved = (target.x[spare], target.y[spare]);
        if self.count * FEW < self.rows {
            self.solve_few(source, target);
        } else {
            self.solve_many(source, target);
        }
        // The padding must show no drift: its second row holds whatever was there before.
        (target.x[spare], target.y[spare]) = unmoved;
    }

    fn solve_many(&mut self, source: Source, target: &mut Target) {
        // Pairs reach all over the rows, so each agent's figures are first put side by side.
        let rows = self.rows.div_ceil(LANES);
        let columns = [&*target.x, target.y, source.radius, source.mass]
            .map(|column| &column.as_chunks::<LANES>().0[..rows]);
        for (i, bodies) in self.bodies.as_chunks_mut::<LANES>().0[..rows].iter_mut().enumerate() {
            let four = |column: usize| f32x4::from(columns[column][i]);
            *bodies = f32x4::transpose([four(0), four(1), four(2), four(3)]);
        }
        self.pass(target.pressure);
        for (first, &bodies) in (0..).step_by(LANES).zip(&self.bodies.as_chunks::<LANES>().0[..rows]) {
            let [x, y, ..] = f32x4::transpose(bodies);
            store(target.x, first, x);
            store(target.y, first, y);
        }
    }

    /// As `solve_many`, reading and writing only the rows that are listed.
    fn solve_few(&mut self, source: Source, target: &mut Target) {
        for row in self.list[..self.count].as_flattened().iter().map(|&row| row as usize) {
            self.bodies[row] =
                f32x4::from([target.x[row], target.y[row], source.radius[row], source.mass[row]]);
        }
        self.pass(target.pressure);
        for row in self.list[..self.count].as_flattened().iter().map(|&row| row as usize) {
            [target.x[row], target.y[row], _, _] = self.bodies[row].to_array();
        }
    }

    #[inline(never)]
    fn pass(&mut self, pressures: &mut [f32]) {
        let (bodies, pressures) = (&mut self.bodies[..self.rows], &mut pressures[..self.rows]);
        let stream = self.count / STREAMS;
        for step in 0..stream {
            for first in (0..STREAMS).step_by(LANES) {
                // Written out, since `map` is not inlined here.
                let pair = |lane: usize| self.list[(first + lane) * stream + step];
                let pairs = [pair(0), pair(1), pair(2), pair(3)];
                let side = |side: usize| {
                    let body = |lane: usize| bodies[pairs[lane][side] as usize];
                    let [x, y, radius, mass] = f32x4::transpose([body(0), body(1), body(2), body(3)]);
                    Bodies { x, y, radius, mass }
                };
                let (large, small) = (side(0), side(1));
                let Contacts { dx, dy, depth } = large.contact(&small);
                // As a share of the distance, and then of the small one's diameter.
                let overlap = depth * (large.mass + small.mass) * DEPTH_SCALE;
                let ratio = large.radius / small.radius;
                let squeeze = overlap * (ratio + 1.0) * 0.5;
                // By mass alone, heavy agents would crush a light one between them. So as it is squeezed, it resists as
                // if it were their size. One that is denser than it still wins: a boss that is meant to wade through.
                let firmness = (squeeze * (1.0 / FIRM_SQUEEZE)).fast_min(f32x4::ONE);
                let resistance = small.mass * (1.0 + (ratio * ratio - 1.0) * firmness);
                let share = resistance / (resistance + large.mass);
                let shares = [share, share - 1.0];
                for side in 0..2 {
                    let push = overlap * shares[side] * STIFFNESS;
                    let pushes = f32x4::transpose([dx * push, dy * push, f32x4::ZERO, f32x4::ZERO]);
                    for lane in 0..LANES {
                        bodies[pairs[lane][side] as usize] += pushes[lane];
                    }
                }
                for (side, felt) in
                    [overlap * FELT * share, overlap * FELT * (1.0 - share)].into_iter().enumerate()
                {
                    for (pair, felt) in pairs.into_iter().zip(felt.to_array()) {
                        let pressure = &mut pressures[pair[side] as usize];
                        *pressure = if felt > *pressure { felt } else { *pressure };
                    }
                }
            }
        }
    }
}

/// Lists after `count` the pairs that an owner has with the first four of `run`, and returns the new count.
#[inline(always)]
fn try_four(
    source: Source,
    tags: &[Tag],
    owner: u32,
    run: Range<u32>,
    list: &mut [[u32; 2]],
    count: usize,
) -> usize {
    let (me, others, rows) = (source.one(owner), source.four(run.start), rows_from(run.start));
    let (dx, dy, reach) = (me.x - others.x, me.y - others.y, me.radius + others.radius);
    // Positive floats are in the order of their bits. Adding a true mask takes 1 away, so between equals the pair belongs
    // to the later row.
    let rank = |radius: f32x4| bytemuck::cast::<_, i32x4>(radius);
    let is_mine = (rank(others.radius) + rows.simd_lt(i32x4::splat(owner as i32))).simd_lt(rank(me.radius));
    let their_tags: i32x4 =
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&tags[run.start as usize..][..LANES]));
    let layers = (their_tags ^ i32x4::splat(tags[owner as usize].0 as i32)) & i32x4::splat(Tag::LAYER as i32);
    let is_wanted: f32x4 = bytemuck::cast(is_mine & layers.simd_eq(i32x4::ZERO));
    let lanes = ((dx * dx + dy * dy).simd_lt(reach * reach) & is_wanted & before(rows, run.end)).to_bitmask()
        as usize
        & 15;

    let count = count.min(list.len() - 2 * STREAMS);
    let firsts: i32x4 = bytemuck::cast([owner, run.start, owner, run.start]);
    let pairs = [firsts + i32x4::from(SET_LANES[lanes][0]), firsts + i32x4::from(SET_LANES[lanes][1])];
    list[count..count + LANES].copy_from_slice(bytemuck::cast_slice(&pairs));
    count + lanes.count_ones() as usize
}

#[inline(always)]
fn put(list: &mut [u32], at: usize, values: i32x4) {
    list[at..at + LANES].copy_from_slice(bytemuck::cast_slice(values.as_array()));
}
