//! Which walls are near a point: a wrapped table of cells, each naming a list of walls.
//!
//! Cells with the same walls share one list, so the lists take a few links a wall whatever its size.

use wide::{f32x4, i32x4};

use super::shape::{Gap, LOW, Wall};
use crate::grid::cells;
use crate::teams::Pass;

/// Cells along each side. Walls a whole table apart share cells, which costs only a distance test.
pub(super) const SIDE: i32 = 512;
/// A cell lists the walls that a usual agent in it could touch after moving this many radii further.
pub(super) const SLACK: f32 = 0.25;
/// Room is made for this many with the first.
pub(crate) const USUAL_WALLS: usize = 2048;
pub(crate) const MAX_WALLS: usize = 1 << 20;
const USUAL_LINKS: usize = 8 * USUAL_WALLS;
/// The list of no walls.
pub(super) const EMPTY: u32 = 0;

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Link {
    pub wall: u32,
    /// Always an earlier link.
    pub rest: u32,
    /// The list last made by putting a wall in front of this one.
    pub longer: u32,
}

pub(crate) struct Walls {
    /// One that was removed stays until its place is taken, open to everyone.
    pub all: Vec<Wall>,
    /// Stands for all the walls, in order. It is 0 with none.
    pub digest: u64,
    /// Whether any agent may be in one, and not only those that were placed since the last step.
    pub may_trap_any: bool,
    pub usual_radius: f32,
    pub(super) lists: Vec<u32>,
    pub(super) links: Vec<Link>,
    /// The links that there may be before they are made afresh. That changes the order of each list, and so it must not
    /// go by the memory that they happen to have.
    pub(super) link_room: usize,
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
            link_room: USUAL_LINKS,
        }
    }

    pub fn clear(&mut self) {
        self.all.clear();
        self.lists.clear();
        self.links.clear();
        self.link_room = USUAL_LINKS;
        self.digest = 0;
        self.may_trap_any = false;
    }

    /// Takes the memory for the usual number.
    pub fn reserve(&mut self) {
        self.all.reserve(USUAL_WALLS);
        self.lists.reserve((SIDE * SIDE) as usize);
        self.links.reserve(USUAL_LINKS);
    }

    pub fn add(&mut self, wall: Wall) -> bool {
        self.put(self.all.len(), wall)
    }

    /// Puts a wall in the place of one that was removed, or after the last.
    pub fn put(&mut self, place: usize, wall: Wall) -> bool {
        if !wall.is_valid() || place == MAX_WALLS {
            return false;
        }
        if self.all.is_empty() {
            self.reserve();
            self.lists.resize((SIDE * SIDE) as usize, EMPTY);
            self.links.push(Link::default());
        }
        match self.all.get_mut(place) {
            Some(old) => *old = wall,
            None => self.all.push(wall),
        }
        self.may_trap_any = true;
        // Adding 0 makes both zeros one.
        self.digest =
            wall.figures().iter().fold(self.digest, |sum, figure| digest(sum, (figure + 0.0).to_bits()));
        if wall.open_to != LOW {
            self.digest = digest(self.digest, wall.open_to.0);
        }
        self.relist(wall, |walls, list| walls.with_wall(place as u32, list));
        true
    }

    pub fn remove(&mut self, place: usize) {
        self.digest = digest(self.digest, place as u32);
        self.all[place].open_to = Pass::EVERYONE;
        // Lists that no cell names any more are left behind, until they would make the memory grow.
        if self.links.len() > self.link_room / 8 * 7 {
            self.fit(self.usual_radius);
            self.link_room = self.link_room.max(2 * self.links.len());
            self.links.reserve(self.link_room - self.links.len());
        } else {
            self.relist(self.all[place], |walls, list| walls.without_wall(place as u32, list));
        }
    }

    /// Lists every wall afresh, for agents of another size.
    pub fn fit(&mut self, usual_radius: f32) {
        self.usual_radius = usual_radius;
        self.lists.fill(EMPTY);
        self.links.truncate(1);
        self.links.fill(Link::default());
        for place in 0..self.all.len() {
            if self.all[place].stops(Pass::WALKER) {
                self.relist(self.all[place], |walls, list| walls.with_wall(place as u32, list));
            }
        }
    }

    /// Changes the list of each cell that `wall` is near.
    fn relist(&mut self, wall: Wall, change: impl Fn(&mut Self, u32) -> u32) {
        let (side, reach) = (2.0 * self.usual_radius, self.usual_radius * (1.0 + SLACK));
        let [min, max] = wall.bounds(reach);
        let [left, top, right, bottom] = self.cells_in(min, max);
        if i64::from(right - left) * i64::from(bottom - top) > i64::from(16 * SIDE * SIDE) {
            for key in 0..self.lists.len() {
                self.lists[key] = change(self, self.lists[key]);
            }
            return;
        }
        for row in top..=bottom {
            for column in left..=right {
                // A cell's corners are 0.707 of a side from its middle.
                if wall.is_within([column as f32 * side, row as f32 * side], reach + 0.72 * side) {
                    self.lists[key(column, row)] = change(self, self.lists[key(column, row)]);
                }
            }
        }
    }

    fn with_wall(&mut self, wall: u32, rest: u32) -> u32 {
        let starts_with_it = |links: &[Link], list: u32| list != EMPTY && links[list as usize].wall == wall;
        if starts_with_it(&self.links, rest) {
            return rest;
        }
        if !starts_with_it(&self.links, self.links[rest as usize].longer) {
            self.links[rest as usize].longer = self.links.len() as u32;
            self.links.push(Link { wall, rest, longer: EMPTY });
        }
        self.links[rest as usize].longer
    }

    /// Every cell with this list has the wall near it, so the list is cut in place where it can be.
    fn without_wall(&mut self, wall: u32, list: u32) -> u32 {
        if list != EMPTY && self.links[list as usize].wall == wall {
            return self.links[list as usize].rest;
        }
        let mut link = list as usize;
        while link != EMPTY as usize {
            let next = self.links[link].rest as usize;
            if next != EMPTY as usize && self.links[next].wall == wall {
                self.links[link].rest = self.links[next].rest;
                // It would hand out this link again as one that leads to `next`.
                self.links[next].longer = EMPTY;
                break;
            }
            link = next;
        }
        list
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

    /// The walls that stop `who`.
    #[inline(always)]
    pub fn against(&self, who: Pass) -> Obstacles<'_> {
        Obstacles { walls: self, who }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a> {
    pub walls: &'a Walls,
    pub who: Pass,
}

impl Obstacles<'_> {
    /// Visits every wall that is nearer than `distance`, which is positive, and perhaps more than once. It gives each
    /// one's place too.
    #[inline]
    pub fn within(self, point: [f32; 2], distance: f32, mut visit: impl FnMut(&Wall, usize)) {
        let Self { walls, who } = self;
        let mut offer = |place: usize| {
            let wall = &walls.all[place];
            if wall.stops(who) && wall.is_within(point, distance) {
                visit(wall, place);
            }
        };
        let beyond = (distance - walls.usual_radius * (1.0 + SLACK)).max(0.0);
        let [left, top, right, bottom] =
            walls.cells_in(point.map(|at| at - beyond), point.map(|at| at + beyond));
        if i64::from(right - left + 1) * i64::from(bottom - top + 1) > walls.all.len() as i64 {
            return (0..walls.all.len()).for_each(offer);
        }
        let mut last = EMPTY;
        for row in top..=bottom {
            for column in left..=right {
                let mut list = walls.lists[key(column, row)];
                if std::mem::replace(&mut last, list) == list {
                    continue;
                }
                while list != EMPTY {
                    let link = &walls.links[list as usize];
                    offer(link.wall as usize);
                    list = link.rest;
                }
            }
        }
    }

    /// Whether a wall is nearer than `distance`.
    pub fn any_within(self, point: [f32; 2], distance: f32) -> bool {
        let mut is_found = false;
        self.within(point, distance, |_, _| is_found = true);
        is_found
    }

    /// The nearest wall, if that is nearer than `distance`.
    pub fn nearest_within(self, point: [f32; 2], distance: f32) -> Option<Gap> {
        let mut nearest: Option<Gap> = None;
        self.within(point, distance, |wall, _| {
            let gap = wall.gap(point);
            nearest = nearest.filter(|nearest| nearest.distance <= gap.distance).or(Some(gap));
        });
        nearest
    }

    /// The place of the first wall that a moving circle touches, and when, from 0 to 1. The lower place wins a tie. There
    /// must be a wall.
    #[inline]
    pub fn first_along(self, from: [f32; 2], to: [f32; 2], radius: f32) -> Option<(usize, f64)> {
        // Most shots are short, and nowhere near a wall.
        let reach = ((to[0] - from[0]).abs() + (to[1] - from[1]).abs()) / 2.0 + radius;
        if reach < self.walls.usual_radius * (1.0 + SLACK) {
            let [x, y] = [0, 1].map(|axis| f32x4::splat(from[axis] / 2.0 + to[axis] / 2.0));
            if self.walls.lists_at(x, y)[0] == EMPTY {
                return None;
            }
        }
        let travel = [0, 1].map(|axis| f64::from(to[axis]) - f64::from(from[axis]));
        let length = (travel[0] * travel[0] + travel[1] * travel[1]).sqrt();
        // Pieces this short need one cell each. With few walls, trying them all is quicker.
        let pieces = (length / f64::from(2.0 * self.walls.usual_radius)).ceil().max(1.0);
        let pieces = if pieces > self.walls.all.len() as f64 { 1 } else { pieces as u32 };
        let mut first: Option<(usize, f64)> = None;
        for piece in 0..pieces {
            let share = (f64::from(piece) + 0.5) / f64::from(pieces);
            let middle = [0, 1].map(|axis| (f64::from(from[axis]) + travel[axis] * share) as f32);
            // The rest covers the rounding of `middle`.
            let slack = 0.01 * self.walls.usual_radius + 1e-6 * (middle[0].abs() + middle[1].abs());
            self.within(
                middle,
                (length * 0.501 / f64::from(pieces)) as f32 + radius + slack,
                |wall, place| {
                    if let Some(time) = wall.first_touch(from, travel, radius)
                        && first.is_none_or(|(earlier, least)| (time, place) < (least, earlier))
                    {
                        first = Some((place, time));
                    }
                },
            );
            if first.is_some_and(|(_, time)| time < f64::from(piece + 1) / f64::from(pieces)) {
                break;
            }
        }
        first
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
