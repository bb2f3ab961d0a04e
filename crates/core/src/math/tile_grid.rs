//! A box that moves and slides against a grid of tiles.

use super::collide::Rect;
use crate::state::{Checksum, Restore};
use glam::{IVec2, Vec2};
use hotarubi_crowd::Wall;

/// Overlaps smaller than this are rounding, and count as touching.
const SKIN: f32 = 1.0 / 32.0;

// A variant's place is in games' checksums: add them only at the end.
/// What a cell of a [`TileGrid`] does to a box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Checksum, Restore)]
#[non_exhaustive]
pub enum Block {
    /// Nothing.
    #[default]
    Empty,
    /// Stops it from every side.
    Solid,
    /// Stops it only as it comes down on the cell's top.
    OneWay,
}

/// Where a box came to rest, and what stopped it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// The box's new middle.
    pub center: Vec2,
    /// It stands on something, and was not moving up.
    pub is_grounded: bool,
    /// It was stopped going left or right.
    pub hit_wall: bool,
    /// It was stopped going up.
    pub hit_ceiling: bool,
}

/// Cells that stop a box. All that is outside it is empty.
#[derive(Clone, Debug, PartialEq, Checksum, Restore)]
#[restore(check = Self::is_sound)]
pub struct TileGrid {
    corner: Vec2,
    cell_size: Vec2,
    cells: IVec2,
    blocks: Vec<Block>,
}

impl TileGrid {
    /// A grid `cells` wide and high, whose top left is at `corner`. `block` is asked about each cell.
    ///
    /// # Panics
    /// Unless `cell_size` is above zero.
    pub fn new(corner: Vec2, cell_size: Vec2, cells: IVec2, block: impl FnMut(IVec2) -> Block) -> Self {
        assert!(cell_size.min_element() > 0.0, "a TileGrid's cells must have a size");
        let places = (0..cells.y).flat_map(|y| (0..cells.x).map(move |x| IVec2::new(x, y)));
        Self { corner, cell_size, cells, blocks: places.map(block).collect() }
    }

    /// What is at a point.
    pub fn at(&self, point: Vec2) -> Block {
        self.index(self.cell_at(point)).map_or(Block::Empty, |index| self.blocks[index])
    }

    /// Changes the cell at a point, as for a door. Outside the grid it does nothing.
    pub fn set(&mut self, point: Vec2, block: Block) {
        if let Some(index) = self.index(self.cell_at(point)) {
            self.blocks[index] = block;
        }
    }

    /// Whether a box reaches into any cell that is not empty, as for spikes.
    pub fn overlaps(&self, area: Rect) -> bool {
        self.span(area, 1).any(|row| self.stops(area, 1, row, true))
    }

    /// Boxes that cover its solid cells, for [`Crowd::add_wall`](crate::Crowd::add_wall).
    pub fn walls(&self) -> impl Iterator<Item = Wall> {
        let is_solid = |[x, y]: [u32; 2]| self.blocks[(y * self.cells.x as u32 + x) as usize] == Block::Solid;
        let cells = self.cells.to_array().map(|count| count.max(0) as u32);
        Wall::tiles(self.corner.into(), self.cell_size.into(), cells, is_solid)
    }

    /// Moves a box by `motion`: across, and then up or down. It passes through nothing, at any speed, and a box
    /// that starts inside a cell is free to leave it.
    pub fn slide(&self, area: Rect, motion: Vec2) -> Slide {
        self.travel(area, motion, true)
    }

    /// As [`slide`](Self::slide), but falling through one-way cells.
    pub fn drop_through(&self, area: Rect, motion: Vec2) -> Slide {
        self.travel(area, motion, false)
    }

    fn is_sound(&self) -> bool {
        let (count, sides) = (i64::from(self.cells.x) * i64::from(self.cells.y), 0..1 << 24);
        self.cell_size.min_element() > 0.0
            && self.cells.to_array().iter().all(|side| sides.contains(side))
            && count == self.blocks.len() as i64
    }

    fn travel(&self, mut area: Rect, motion: Vec2, lands: bool) -> Slide {
        let mut hits = [false; 2];
        for axis in 0..2 {
            let wanted = if motion[axis].is_finite() { motion[axis] } else { 0.0 };
            let stop = self.first_stop(area, axis, wanted, lands && axis == 1 && wanted >= 0.0);
            hits[axis] = stop.is_some();
            area.center[axis] = stop.unwrap_or(area.center[axis] + wanted);
        }
        let is_rising = motion.y < 0.0;
        Slide {
            center: area.center,
            is_grounded: hits[1] && !is_rising,
            hit_wall: hits[0] && motion.x != 0.0,
            hit_ceiling: hits[1] && is_rising,
        }
    }

    /// Where on `axis` the box's middle is when it meets the first line of cells that stops it.
    fn first_stop(&self, area: Rect, axis: usize, motion: f32, lands: bool) -> Option<f32> {
        let (size, corner, half) = (self.cell_size[axis], self.corner[axis], area.size[axis] / 2.0);
        let in_cells = |place: f32| ((place - corner) / size).clamp(-1.0, self.cells[axis] as f32 + 1.0);
        let stops = |line: i32| self.stops(area, axis, line, lands);
        // Edges are numbered as the cells after them are.
        if motion >= 0.0 {
            let (front, rest) = (area.max()[axis], if axis == 1 { SKIN } else { 0.0 });
            let mut edges =
                in_cells(front - SKIN).ceil() as i32..=in_cells(front + motion + rest).floor() as i32;
            edges.find(|&edge| stops(edge)).map(|edge| corner + edge as f32 * size - half)
        } else {
            let front = area.min()[axis];
            let mut edges = in_cells(front + motion).ceil() as i32..=in_cells(front + SKIN).floor() as i32;
            edges.rfind(|&edge| stops(edge - 1)).map(|edge| corner + edge as f32 * size + half)
        }
    }

    /// Whether the box would meet anything in this column (axis 0) or row.
    fn stops(&self, area: Rect, axis: usize, line: i32, lands: bool) -> bool {
        let cell = |along| if axis == 0 { IVec2::new(line, along) } else { IVec2::new(along, line) };
        let mut blocks =
            self.span(area, 1 - axis).filter_map(|along| Some(self.blocks[self.index(cell(along))?]));
        blocks.any(|block| block == Block::Solid || (lands && block == Block::OneWay))
    }

    /// The columns (axis 0) or rows that the box reaches into.
    fn span(&self, area: Rect, axis: usize) -> std::ops::RangeInclusive<i32> {
        let inner = Rect::new(area.center, (area.size - 2.0 * SKIN).max(Vec2::ZERO));
        self.cell_at(inner.min())[axis].max(0)..=self.cell_at(inner.max())[axis].min(self.cells[axis] - 1)
    }

    fn cell_at(&self, point: Vec2) -> IVec2 {
        ((point - self.corner) / self.cell_size).floor().as_ivec2()
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.cells).all();
        is_inside.then(|| cell.y as usize * self.cells.x as usize + cell.x as usize)
    }
}
