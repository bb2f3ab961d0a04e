//! Which walls are near a point: a wrapped table of cells, each naming a list of walls.
//!
//! Cells with the same walls share one list, so the lists take a few links a wall whatever its size.

use wide::{f32x4, i32x4};

use super::shape::{Gap, Wall};
use crate::grid::cells;

/// Cells along each side. Walls a whole table apart share cells, which costs only a distance test.
const SIDE: i32 = 512;
/// A cell lists the walls that a usual agent in it could touch after moving this many radii further.
pub(super) const SLACK: f32 = 0.25;
/// Room is made for this many with the first.
const USUAL_WALLS: usize = 2048;
const MAX_WALLS: usize = 1 << 20;
/// The list of no walls.
pub(super) const EMPTY: u32 = 0;

#[derive(Clone, Copy, Default)]
struct Link {
    wall: u32,
    rest: u32,
    /// The list last made by putting a wall in front of this one.
    longer: u32,
}

pub(crate) struct Walls {
    pub all: Vec<Wall>,
    /// Stands for all the walls, in order. It is 0 with none.
    pub digest: u64,
    /// Whether any agent may be in one, and not only those that were placed since the last step.
    pub may_trap_any: bool,
    pub usual_radius: f32,
    lists: Vec<u32>,
    links: Vec<Link>,
}

impl Walls {
    /// Takes no memory until the first wall.
    pub fn new(usual_radius: f32) -> Self {
        Self {
            all: Vec::new(),
            digest: 0,
            may_trap_any: false,
            usual_radius,
            lists: Vec::new(),
            links: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.all.clear();
        self.lists.clear();
        self.links.clear();
        (self.digest, self.may_trap_any) = (0, false);
    }

    pub fn add(&mut self, wall: Wall) -> bool {
        if !wall.is_valid() || self.all.len() == MAX_WALLS {
            return false;
        }
        if self.all.is_empty() {
            self.all.reserve(USUAL_WALLS);
            self.lists.resize((SIDE * SIDE) as usize, EMPTY);
            self.links.reserve(8 * USUAL_WALLS);
            self.links.push(Link::default());
        }
        self.all.push(wall);
        self.may_trap_any = true;
        // Adding 0 makes both zeros one.
        self.digest =
            wall.figures().iter().fold(self.digest, |sum, figure| digest(sum, (figure + 0.0).to_bits()));

        let (side, reach) = (2.0 * self.usual_radius, self.usual_radius * (1.0 + SLACK));
        let [min, max] = wall.bounds(reach);
        let [left, top, right, bottom] = self.cells_in(min, max);
        if i64::from(right - left) * i64::from(bottom - top) > i64::from(16 * SIDE * SIDE) {
            (0..self.lists.len()).for_each(|key| self.list_last_wall(key));
            return true;
        }
        for row in top..=bottom {
            for column in left..=right {
                // A cell's corners are 0.707 of a side from its middle.
                if wall.is_within([column as f32 * side, row as f32 * side], reach + 0.72 * side) {
                    self.list_last_wall(key(column, row));
                }
            }
        }
        true
    }

    fn list_last_wall(&mut self, key: usize) {
        let (wall, rest) = (self.all.len() as u32 - 1, self.lists[key]);
        let starts_with_it = |links: &[Link], list: u32| list != EMPTY && links[list as usize].wall == wall;
        if starts_with_it(&self.links, rest) {
            return;
        }
        if !starts_with_it(&self.links, self.links[rest as usize].longer) {
            self.links[rest as usize].longer = self.links.len() as u32;
            self.links.push(Link { wall, rest, longer: EMPTY });
        }
        self.lists[key] = self.links[rest as usize].longer;
    }

    #[inline]
    fn cells_in(&self, min: [f32; 2], max: [f32; 2]) -> [i32; 4] {
        cells(f32x4::from([min[0], min[1], max[0], max[1]]) * (0.5 / self.usual_radius)).to_array()
    }

    /// The lists at four points. There must be a wall.
    #[inline(always)]
    pub(super) fn lists_at(&self, x: f32x4, y: f32x4) -> [u32; 4] {
        let [column, row] = [x, y].map(|at| cells(at * (0.5 / self.usual_radius)) & i32x4::splat(SIDE - 1));
        let lists = &self.lists[..(SIDE * SIDE) as usize];
        (row * i32x4::splat(SIDE) + column).to_array().map(|key| lists[key as usize])
    }

    /// The first wall of a list that is not empty, and the rest of the list.
    #[inline(always)]
    pub(super) fn first_of(&self, list: u32) -> (&Wall, u32) {
        let link = &self.links[list as usize];
        (&self.all[link.wall as usize], link.rest)
    }

    /// Visits every wall that is nearer than `distance`, which is positive, and perhaps more than once.
    #[inline]
    fn within(&self, point: [f32; 2], distance: f32, mut visit: impl FnMut(&Wall)) {
        let mut offer = |wall: &Wall| _ = wall.is_within(point, distance).then(|| visit(wall));
        let beyond = (distance - self.usual_radius * (1.0 + SLACK)).max(0.0);
        let [left, top, right, bottom] =
            self.cells_in(point.map(|at| at - beyond), point.map(|at| at + beyond));
        if i64::from(right - left + 1) * i64::from(bottom - top + 1) > self.all.len() as i64 {
            return self.all.iter().for_each(offer);
        }
        let mut last = EMPTY;
        for row in top..=bottom {
            for column in left..=right {
                let mut list = self.lists[key(column, row)];
                if std::mem::replace(&mut last, list) == list {
                    continue;
                }
                while list != EMPTY {
                    let wall;
                    (wall, list) = self.first_of(list);
                    offer(wall);
                }
            }
        }
    }

    /// Whether a wall is nearer than `distance`.
    pub fn any_within(&self, point: [f32; 2], distance: f32) -> bool {
        let mut is_found = false;
        self.within(point, distance, |_| is_found = true);
        is_found
    }

    /// The nearest wall, if that is nearer than `distance`.
    pub fn nearest_within(&self, point: [f32; 2], distance: f32) -> Option<Gap> {
        let mut nearest: Option<Gap> = None;
        self.within(point, distance, |wall| {
            let gap = wall.gap(point);
            nearest = nearest.filter(|nearest| nearest.distance <= gap.distance).or(Some(gap));
        });
        nearest
    }
}

#[inline(always)]
fn key(column: i32, row: i32) -> usize {
    ((row & (SIDE - 1)) * SIDE + (column & (SIDE - 1))) as usize
}

/// Folds a number into a running digest.
pub(crate) fn digest(sum: u64, bits: u32) -> u64 {
    (sum.rotate_left(23) ^ u64::from(bits)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
