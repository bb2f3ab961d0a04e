//! Agents that are heaped on one spot, as by a spawner, would cost contacts quadratic time and then fly apart.
//!
//! So each is given a place of its own in a disc around its heap, and glides there through the others.

use crate::index::Index;
use crate::roster::Duty;
use crate::store::{DEAD, Store};
use crate::tag::Tag;
use crate::teams::Pass;
use crate::walls::{Obstacles, Walls, length};

/// A cell holds a pile only with this many agents, which together would cover it this many times over.
const PILE: usize = 6;
const PILE_COVER: f32 = 8.0;
/// More piles than this at once are taken as one, with the nearest.
const MAX_HEAPS: usize = 256;
/// The share of its disc that a heap is spread to cover. A sunflower's pattern overlaps past about 0.7.
const COVER: f32 = 0.68;
/// The rim glides at this many of its agents' radii a second, unless it would then take longer than the limits.
const GLIDE_PACE: f32 = 40.0;
const GLIDE_SECONDS: [f32; 2] = [0.2, 3.0];
/// Places behind a wall are passed over, up to this many for an agent. They are told by a ray in each of this many sectors.
const TRIES: u32 = 4;
const SECTORS: usize = 32;
/// The time left of one that has no place yet.
const UNLAUNCHED: f32 = f32::MAX;
/// The cosine and sine of the golden angle.
const GOLDEN_TURN: [f64; 2] = [-0.737_368_878_078_319_7, 0.675_490_294_261_523_8];

#[derive(Clone, Copy)]
struct Heap {
    centre: [f32; 2],
    count: u32,
    /// The sum of its agents' squared radii.
    area: f32,
    /// The heap that it has joined, or itself.
    joined: usize,
    /// While places are dealt: the part of `area` that has one, and the direction of the last.
    dealt: f32,
    turn: [f64; 2],
    /// In each sector, how far there is no wall.
    room: [f32; SECTORS],
}

impl Heap {
    fn radius(&self) -> f32 {
        (self.area / COVER).sqrt()
    }

    /// From its disc to the other's.
    fn gap(&self, other: &Self) -> f32 {
        length([0, 1].map(|axis| self.centre[axis] - other.centre[axis])) - self.radius() - other.radius()
    }

    fn look_for_walls(&mut self, walls: Obstacles) {
        let reach = self.radius() * (TRIES as f32).sqrt();
        for (sector, room) in self.room.iter_mut().enumerate() {
            let way = middle_of(sector);
            let end = [0, 1].map(|axis| self.centre[axis] + way[axis] / length(way) * reach);
            *room = walls
                .first_along(self.centre, end, 0.0)
                .map_or(f32::INFINITY, |(_, share)| share as f32 * reach);
        }
    }

    /// The next place in a sunflower's pattern, for an agent with this squared radius.
    fn deal(&mut self, square: f32) -> [f32; 2] {
        let mut tries = 0;
        loop {
            let ([x, y], [cos, sin]) = (self.turn, GOLDEN_TURN);
            let (way, distance) = ([x as f32, y as f32], ((self.dealt + square / 2.0) / COVER).sqrt());
            self.turn = [x * cos - y * sin, x * sin + y * cos];
            self.dealt += square;
            tries += 1;
            if tries == TRIES || distance < self.room[sector_of(way)] {
                return [0, 1].map(|axis| self.centre[axis] + way[axis] * distance);
            }
        }
    }

    fn absorb(&mut self, other: &Self) {
        self.area += other.area;
        self.count += other.count;
        let share = other.area / self.area;
        self.centre = [0, 1].map(|axis| self.centre[axis] + (other.centre[axis] - self.centre[axis]) * share);
    }
}

pub(super) struct Piles {
    heaps: Vec<Heap>,
    /// By slot: the heap of an agent that is about to glide.
    heap_of: Vec<u8>,
}

impl Piles {
    pub fn new(capacity: usize) -> Self {
        Self { heaps: Vec::with_capacity(MAX_HEAPS), heap_of: vec![0; capacity] }
    }

    /// Takes the agents that are piled out of the contacts. Returns whether there were any, which need another sort.
    pub fn scatter<T: Copy>(&mut self, store: &mut Store<T>, index: &Index) -> bool {
        self.heaps.clear();
        for shelf in index.shelves().take(3) {
            let rows = index.rows(shelf);
            let (first, keys) = (rows.start as usize, &index.keys[rows.start as usize..rows.end as usize]);
            let cell_area = 1.0 / (shelf.grid.scale[0] * shelf.grid.scale[1]);
            let mut next = 0;
            while let Some(start) = next_full_cell(keys, next) {
                next = start + keys[start..].iter().take_while(|&&key| key == keys[start]).count();
                self.gather(store, first + start..first + next, cell_area, 2.0 / shelf.grid.scale[1]);
            }
        }
        self.merge();
        !self.heaps.is_empty()
    }

    /// The rows share a key, but may be from distant cells.
    fn gather<T: Copy>(
        &mut self,
        store: &mut Store<T>,
        rows: std::ops::Range<usize>,
        cell_area: f32,
        reach: f32,
    ) {
        let middle = [&store.columns.x, &store.columns.y].map(|column| column[rows.start + rows.len() / 2]);
        let is_here = |store: &Store<T>, row: usize| {
            (store.columns.x[row] - middle[0]).abs() < reach
                && (store.columns.y[row] - middle[1]).abs() < reach
        };
        let (mut count, mut area, mut largest) = (0, 0.0, 0.0_f32);
        for row in rows.clone().filter(|&row| is_here(store, row)) {
            let square = store.columns.radius[row] * store.columns.radius[row];
            count += 1;
            area += square;
            largest = largest.max(square);
        }
        // One large agent among small ones makes no pile.
        if count < PILE as u32 || (area - largest) * std::f32::consts::PI < PILE_COVER * cell_area * 0.95 {
            return;
        }
        let pile = Heap {
            centre: middle,
            count,
            area,
            joined: self.heaps.len(),
            dealt: 0.0,
            turn: [1.0, 0.0],
            room: [f32::INFINITY; SECTORS],
        };
        let nearest =
            self.heaps.iter().map(|heap| (heap.gap(&pile), heap.joined)).min_by(|a, b| a.0.total_cmp(&b.0));
        let heap = match nearest {
            Some((gap, heap)) if gap < 0.0 || self.heaps.len() == MAX_HEAPS => {
                self.heaps[heap].absorb(&pile);
                heap
            }
            _ => {
                self.heaps.push(pile);
                pile.joined
            }
        };
        for row in rows {
            if is_here(store, row) {
                self.heap_of[store.slot_of_row[row] as usize] = heap as u8;
                store.duty_mut(row).glide = UNLAUNCHED;
                store.retag(row, store.tag(row).without(Tag::DROWSY).with(Tag::GLIDES, 1));
            }
        }
    }

    /// Joins heaps whose discs would overlap.
    fn merge(&mut self) {
        let mut has_merged = true;
        while std::mem::take(&mut has_merged) {
            for later in 0..self.heaps.len() {
                let heap = self.heaps[later];
                let overlaps = |earlier: &usize| {
                    self.heaps[*earlier].joined == *earlier && self.heaps[*earlier].gap(&heap) < 0.0
                };
                if let Some(earlier) = (0..if heap.joined == later { later } else { 0 }).find(overlaps) {
                    self.heaps[earlier].absorb(&heap);
                    self.heaps[later].joined = earlier;
                    has_merged = true;
                }
            }
        }
    }

    /// Sends those that [`scatter`](Self::scatter) took on their way. It follows the step, which makes velocities anew.
    pub fn launch<T: Copy>(&mut self, store: &mut Store<T>, walls: &Walls) {
        if self.heaps.is_empty() {
            return;
        }
        if !walls.all.is_empty() {
            self.heaps.iter_mut().for_each(|heap| heap.look_for_walls(walls.against(Pass::WALKER)));
        }
        for row in 0..store.rows() {
            if !store.tag(row).has(Tag::GLIDES) || store.duty(row).glide != UNLAUNCHED {
                continue;
            }
            let mut heap = usize::from(self.heap_of[store.slot_of_row[row] as usize]);
            while self.heaps[heap].joined != heap {
                heap = self.heaps[heap].joined;
            }
            let (heap, c) = (&mut self.heaps[heap], &mut store.columns);
            let [x, y] = heap.deal(c.radius[row] * c.radius[row]);
            let radii = (heap.count as f32 / COVER).sqrt();
            let seconds = (radii / GLIDE_PACE).clamp(GLIDE_SECONDS[0], GLIDE_SECONDS[1]);
            c.velocity_x[row] = (x - c.x[row]) / seconds;
            c.velocity_y[row] = (y - c.y[row]) / seconds;
            store.duty_mut(row).glide = seconds;
        }
    }
}

/// Sectors are equal steps along a diamond, which takes no angle to find.
fn sector_of([x, y]: [f32; 2]) -> usize {
    let half_turn = 1.0 - x / (x.abs() + y.abs());
    let quarters = if y < 0.0 { 4.0 - half_turn } else { half_turn };
    (quarters * (SECTORS / 4) as f32) as usize % SECTORS
}

fn middle_of(sector: usize) -> [f32; 2] {
    let quarters = (sector as f32 + 0.5) / (SECTORS / 4) as f32;
    let x = (quarters - 2.0).abs() - 1.0;
    [x, (1.0 - x.abs()).copysign(2.0 - quarters)]
}

/// The first place from `from` at which `PILE` keys in a row are equal.
fn next_full_cell(keys: &[u32], from: usize) -> Option<usize> {
    const BLOCK: usize = 64;
    let (firsts, lasts) = (&keys[from..], keys.get(from + PILE - 1..)?);
    for (block, (firsts, lasts)) in firsts.chunks(BLOCK).zip(lasts.chunks(BLOCK)).enumerate() {
        // Folded, since a search that stops early is not vectorised.
        if firsts.iter().zip(lasts).fold(false, |any, (first, last)| any | (first == last)) {
            return firsts
                .iter()
                .zip(lasts)
                .position(|(first, last)| first == last)
                .map(|at| from + block * BLOCK + at);
        }
    }
    None
}

/// Counts down the gliders' time, and lands those that are there.
pub(super) fn glide<T: Copy>(store: &mut Store<T>, index: &Index, dt: f32) {
    let Some([_, ghosts]) = &index.extra else { return };
    for row in index.rows(ghosts).map(|row| row as usize) {
        let tag = store.tag(row);
        if !tag.has(Tag::GLIDES) || store.flags[row] & DEAD != 0 {
            continue;
        }
        store.duty_mut(row).glide -= dt;
        if store.duty(row).glide < -dt / 2.0 {
            let post = [store.columns.x[row], store.columns.y[row]];
            [store.columns.velocity_x[row], store.columns.velocity_y[row]] = [0.0; 2];
            *store.duty_mut(row) = Duty { post, glide: 0.0, ..*store.duty(row) };
            store.retag(row, tag.without(Tag::GLIDES));
            store.loosen(row);
        }
    }
}
