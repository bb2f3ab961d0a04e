//! The way to the nearest goal from everywhere in an area, around walls and away from jams.

mod aim;
mod field;
mod stored;
mod survey;
mod sweep;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

use wide::f32x4;

use crate::Crowd;
use crate::agent::{RADII, is_position};
use crate::walls::length;
pub use field::Field;
use survey::Ground;
use sweep::{Stage, Toll};

const MAX_CELLS: usize = 1 << 22;
const MAX_GOALS: usize = 64;
/// The way of a cell from which agents make straight for the nearest goal.
const STRAIGHT: [f32; 2] = [0.0; 2];

/// A grid of directions for a crowd to [follow](Crowd::follow): around its walls, and away from its jams, to the
/// goal that is quickest to reach.
///
/// Agents that are outside the area, or walled off from every goal, make straight for the nearest.
///
/// ```
/// use hotarubi_crowd::{Agent, Crowd, FlowField, Wall};
///
/// let mut crowd = Crowd::new(1);
/// crowd.add_wall(Wall::rect([0.0, 0.0], [20.0, 400.0]));
/// let walker = crowd.spawn(Agent::at([-100.0, 0.0]), ())?;
///
/// let mut field = FlowField::new([-400.0, -400.0], [400.0, 400.0], 32.0);
/// for _ in 0..600 {
///     field.update(&crowd, &[[100.0, 0.0]], 500);
///     crowd.follow(&field, 1.0 / 60.0);
/// }
/// assert_eq!(crowd.nearest([100.0, 0.0], 10.0).map(|agent| agent.handle()), Some(walker));
/// # Ok::<(), hotarubi_crowd::SpawnError>(())
/// ```
pub struct FlowField {
    min: [f32; 2],
    cell: f32,
    /// Columns and rows.
    cells: [usize; 2],
    ground: Vec<Ground>,
    /// Each is of length 1, or `STRAIGHT`. A sweep rewrites them in place, nearest first.
    ways: Vec<[f32; 2]>,
    tolls: Vec<Toll>,
    /// The bits of a total, and its cell.
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
    goals: Vec<[f32; 2]>,
    stage: Stage,
    /// The digest of the walls that `ground` is for.
    surveyed: Option<u64>,
    /// The work that the last update did beyond its budget.
    debt: u32,
    digest: u64,
    /// What crossing each cell costs, in a [`Field`]. A plain flow field has none, and each costs 1.
    costs: Vec<f32>,
}

impl FlowField {
    /// Covers the box from `min` to `max` with square cells, and takes all its memory: 52 bytes a cell.
    ///
    /// Two or three agents' widths make a good cell. A gap is sure to be found if it is a cell and an agent wide, or
    /// if the cells are a tile grid's own.
    ///
    /// # Panics
    /// Unless `cell` is from 10⁻⁴ to 10⁶, and the box has from 1 to 2²² cells.
    pub fn new(min: [f32; 2], max: [f32; 2], cell: f32) -> Self {
        assert!(RADII.contains(&cell), "a flow field's cell must be from 1e-4 to 1e6");
        let cells = [0, 1].map(|axis| ((max[axis] - min[axis]) / cell).ceil() as usize);
        let count = cells[0].saturating_mul(cells[1]);
        assert!((1..=MAX_CELLS).contains(&count), "a flow field must have from 1 to 2^22 cells");
        Self {
            min,
            cell,
            cells,
            ground: vec![Ground::default(); count],
            ways: vec![STRAIGHT; count],
            tolls: vec![Toll::UNKNOWN; count],
            // Each border between two cells is offered once.
            frontier: BinaryHeap::with_capacity(2 * count + MAX_GOALS),
            goals: Vec::with_capacity(MAX_GOALS),
            stage: Stage::Begin,
            surveyed: None,
            debt: 0,
            digest: 0,
            costs: Vec::new(),
        }
    }

    /// Makes the field as new.
    pub fn clear(&mut self) {
        self.ground.fill(Ground::default());
        self.ways.fill(STRAIGHT);
        self.tolls.fill(Toll::UNKNOWN);
        self.goals.clear();
        self.frontier.clear();
        self.stage = Stage::Begin;
        self.surveyed = None;
        self.debt = 0;
        self.digest = 0;
    }

    /// Takes this tick's goals, and carries the field's refresh on by `budget` units of work. Returns `true`, and
    /// stops early, when a refresh is complete and the walls are still those that it began with; so at set-up, a budget
    /// of `u32::MAX` makes the field ready.
    ///
    /// A refresh takes about a unit for each cell and one for every eight agents. At first, and after any wall
    /// changes, it surveys the whole field again before it turns to the goals, at another unit for each cell and 48 for
    /// each that is by a wall. An army's [`Field`] surveys only what has changed. Goals past the 64th are left out, and so are
    /// those where no agent could be.
    pub fn update<T: Copy>(&mut self, crowd: &Crowd<T>, goals: &[[f32; 2]], budget: u32) -> bool {
        self.goals.clear();
        self.goals.extend(goals.iter().filter(|&&goal| is_position(goal)).take(MAX_GOALS));
        let mut spent = std::mem::take(&mut self.debt);
        while spent < budget {
            let Some(cost) = self.work(crowd) else { return true };
            spent = spent.saturating_add(cost);
        }
        self.debt = spent - budget;
        false
    }

    /// The direction, of length 1, in which an agent at `point` would steer. It is zero on a goal, or with none.
    pub fn heading(&self, point: [f32; 2]) -> [f32; 2] {
        let aim = self.aim(f32x4::splat(point[0]), f32x4::splat(point[1])).map(|part| part.to_array()[0]);
        let length = length(aim);
        if length.is_normal() { aim.map(|part| part / length) } else { [0.0; 2] }
    }

    /// Stands for the field in a checksum. This is not a stable interface.
    #[doc(hidden)]
    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// Whether there is one at an offset from `cell`.
    #[inline]
    fn has_cell(&self, cell: usize, offset: [i32; 2]) -> bool {
        let place = [cell % self.cells[0], cell / self.cells[0]];
        (0..2).all(|axis| place[axis].wrapping_add_signed(offset[axis] as isize) < self.cells[axis])
    }

    fn middle(&self, cell: usize) -> [f32; 2] {
        let place = [cell % self.cells[0], cell / self.cells[0]];
        [0, 1].map(|axis| self.min[axis] + (place[axis] as f32 + 0.5) * self.cell)
    }
}

impl fmt::Debug for FlowField {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("FlowField")
            .field("cells", &self.cells)
            .field("goals", &self.goals)
            .finish_non_exhaustive()
    }
}
