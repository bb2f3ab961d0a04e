//! Fields as bytes, with a refresh that is under way. One of another size is made anew.

use std::cmp::Reverse;

use super::field::{self, Field, MAX_COST};
use super::survey::{Ground, PATCHES};
use super::sweep::{Stage, Toll};
use super::{FlowField, MAX_CELLS, MAX_GOALS};
use crate::agent::{Agent, RADII, is_position};
use crate::bytes::{Pull, Put, ensure};
use crate::stored::SIZES;
use crate::teams::Layer;
use crate::walls::{pull_walls, put_walls};

/// The least that a cell takes.
const CELL_BYTES: usize = 26;

// None of this is a stable interface: a game stores a field through `hotarubi::Restore`.
#[doc(hidden)]
impl FlowField {
    /// One to restore into.
    pub fn blank() -> Self {
        Self::new([0.0; 2], [1.0; 2], 1.0)
    }

    pub fn store_bytes(&self, out: &mut Vec<u8>) {
        out.put(self.cells.map(|count| count as u32));
        out.put([self.min[0], self.min[1], self.cell]);
        for (cell, (ground, toll)) in self.ground.iter().zip(&self.tolls).enumerate() {
            let marks = [ground.is_near_wall, toll.is_final, toll.is_in_sight].map(u8::from);
            out.put(ground.lenders);
            out.put([toll.total, toll.jam]);
            out.put([ground.closed | self.edges_of(cell), marks[0] | marks[1] << 1 | marks[2] << 2]);
        }
        out.put_all(&self.ways);
        out.put_count(self.frontier.len());
        self.frontier.as_slice().iter().for_each(|&Reverse((total, cell))| out.put([total, cell]));
        out.put_list(&self.goals);
        out.put(match self.stage {
            Stage::Begin => [0, 0],
            Stage::Survey(cell) => [1, cell as u32],
            Stage::Clear(cell) => [2, cell as u32],
            Stage::Count(row) => [3, row as u32],
            Stage::March => [4, 0],
        });
        out.put(u8::from(self.surveyed.is_some()));
        out.put([self.surveyed.unwrap_or(0), self.digest]);
        out.put(self.debt);
    }

    /// After a failure it is as if cleared.
    pub fn restore_bytes(&mut self, from: &mut &[u8]) -> Option<()> {
        if self.restore_cells(from).is_some()
            && (self.frontier.is_empty() || matches!(self.stage, Stage::March))
        {
            return Some(());
        }
        self.clear();
        None
    }
}

impl FlowField {
    /// A bit for each of `SIDES` on which the field ends. A cell that is not yet surveyed lacks them, and is not read.
    fn edges_of(&self, cell: usize) -> u8 {
        let [width, height] = self.cells;
        let (column, line) = (cell % width, cell / width);
        let ends = [column == 0, column + 1 == width, line == 0, line + 1 == height].map(u8::from);
        ends[0] | ends[1] << 1 | ends[2] << 2 | ends[3] << 3
    }

    fn restore_cells(&mut self, from: &mut &[u8]) -> Option<()> {
        let cells = [from.pull_count(MAX_CELLS)?, from.pull_count(MAX_CELLS)?];
        let count = cells[0].checked_mul(cells[1])?;
        ensure((1..=MAX_CELLS.min(from.len() / CELL_BYTES)).contains(&count))?;
        if cells != self.cells {
            *self = Self::new([0.0; 2], cells.map(|count| count as f32), 1.0);
        }
        self.min = [from.pull_figure(f32::MIN..=f32::MAX)?, from.pull_figure(f32::MIN..=f32::MAX)?];
        self.cell = from.pull_figure(RADII)?;
        for cell in 0..count {
            let lenders = from.pull()?;
            let (total, jam) = (from.pull_figure(0.0..=f32::INFINITY)?, from.pull_figure(0.0..=1.0)?);
            let [closed, marks]: [u8; 2] = from.pull()?;
            let ground =
                Ground { lenders, closed: closed | self.edges_of(cell), is_near_wall: marks & 1 != 0 };
            ensure(
                lenders == 0 || (0..PATCHES * PATCHES).all(|patch| self.has_cell(cell, ground.lender(patch))),
            )?;
            self.ground[cell] = ground;
            self.tolls[cell] = Toll { total, jam, is_final: marks & 2 != 0, is_in_sight: marks & 4 != 0 };
        }
        from.pull_figures(self.ways.as_flattened_mut(), -2.0..=2.0)?;
        self.frontier.clear();
        for _ in 0..from.pull_count(usize::MAX)? {
            let [total, cell]: [u32; 2] = from.pull()?;
            ensure(self.tolls.get(cell as usize)?.total < 1e18)?;
            self.frontier.push(Reverse((total, cell)));
        }
        from.pull_list(&mut self.goals, MAX_GOALS)?;
        ensure(self.goals.iter().all(|&goal| is_position(goal)))?;
        self.stage = match (from.pull::<u32>()?, from.pull::<u32>()? as usize) {
            (0, _) => Stage::Begin,
            (1, cell) => Stage::Survey(cell),
            (2, cell) => Stage::Clear(cell),
            (3, row) => Stage::Count(row),
            (4, _) => Stage::March,
            _ => return None,
        };
        self.surveyed = from.pull_flag()?.then_some(from.pull()?);
        self.digest = from.pull()?;
        self.debt = from.pull()?;
        Some(())
    }
}

#[doc(hidden)]
impl Field {
    pub fn blank() -> Self {
        Self::new([0.0; 2], [1.0; 2], 1.0)
    }

    pub fn store_bytes(&self, out: &mut Vec<u8>) {
        self.flow.store_bytes(out);
        out.put_all(&self.flow.costs);
        out.put_all(&self.goal_of);
        put_walls(out, &self.goals);
        out.put(u8::from(self.walker.is_some()));
        if let Some(walker) = self.walker {
            out.put(walker.radius);
            out.put([walker.team, walker.layer as u8]);
        }
        out.put(self.radius);
        out.put_count(self.stale.len());
        self.stale.iter().for_each(|&cell| out.put(cell));
        out.put(match self.stage {
            field::Stage::Clear(cell) => [0, cell as u32],
            field::Stage::Count(row) => [1, row as u32],
            field::Stage::Seed(goal) => [2, goal as u32],
            field::Stage::March => [3, 0],
        });
        out.put(self.budget);
        out.put(self.digest);
    }

    /// After a failure it is as if cleared.
    pub fn restore_bytes(&mut self, from: &mut &[u8]) -> Option<()> {
        let is_whole = self.flow.restore_cells(from).is_some();
        let cells = self.flow.ways.len();
        self.flow.costs.resize(cells, 1.0);
        self.goal_of.resize(cells, 0);
        self.is_stale.clear();
        self.is_stale.resize(cells, false);
        if is_whole && self.restore_the_rest(from).is_some() {
            return Some(());
        }
        self.clear();
        None
    }
}

impl Field {
    fn restore_the_rest(&mut self, from: &mut &[u8]) -> Option<()> {
        from.pull_figures(&mut self.flow.costs, 1.0..=MAX_COST)?;
        from.pull_all(&mut self.goal_of)?;
        pull_walls(from, &mut self.goals, usize::MAX)?;
        self.walker = None;
        if from.pull_flag()? {
            let (radius, [team, layer]) = (from.pull_figure(RADII)?, from.pull::<[u8; 2]>()?);
            let layer = *Layer::ALL.get(usize::from(layer))?;
            self.walker = Some(Agent::at([0.0; 2]).radius(radius).team(team).layer(layer));
        }
        self.radius = from.pull().filter(|radius| *radius == 0.0 || SIZES.contains(radius))?;
        self.stale.clear();
        for _ in 0..from.pull_count(self.is_stale.len())? {
            let cell: u32 = from.pull()?;
            *self.is_stale.get_mut(cell as usize)? = true;
            self.stale.push_back(cell);
        }
        self.stage = match (from.pull::<u32>()?, from.pull::<u32>()? as usize) {
            (0, cell) => field::Stage::Clear(cell),
            (1, row) => field::Stage::Count(row),
            (2, goal) => field::Stage::Seed(goal),
            (3, _) => field::Stage::March,
            _ => return None,
        };
        self.budget = from.pull::<u32>()?.max(2);
        self.digest = from.pull()?;
        ensure(
            self.flow.frontier.is_empty()
                || matches!(self.stage, field::Stage::Seed(_) | field::Stage::March),
        )
    }
}
