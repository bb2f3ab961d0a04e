//! The map: a ring of crags around the village, with five passes through it.

use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

pub const CELL: f32 = 40.0;
/// In cells from the keep, as are the next two.
pub const EDGE: i32 = 36;
/// The crags' inner face.
pub const RING: f32 = 12.5;
/// As far as one can build or send a squad.
pub const REACH: i32 = 18;
pub const PASSES: usize = 5;
pub const CORNER: Vec2 = Vec2::splat((EDGE as f32 + 0.5) * CELL);
const GARDEN_TREES: usize = 26;
const SIDE: i32 = 2 * EDGE + 1;

pub fn cell_at(point: Vec2) -> IVec2 {
    (point / CELL).round().as_ivec2()
}

pub fn center_of(cell: IVec2) -> Vec2 {
    cell.as_vec2() * CELL
}

/// Row by row, the cells within `reach` columns and rows of the keep.
pub fn cells(reach: i32) -> impl Iterator<Item = IVec2> + Clone {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| ivec2(x, y)))
}

#[derive(Clone, Copy, Default, Checksum, Restore)]
pub struct Pass {
    /// In 256ths of a turn, which the ground's shader can be told exactly.
    pub bearing: u8,
    pub way: Vec2,
    /// In cells.
    pub width: f32,
}

impl Pass {
    /// The point on its road that is this many cells from the keep.
    pub fn at(&self, distance: f32) -> Vec2 {
        self.way * distance * CELL
    }

    fn holds(&self, cell: Vec2, margin: f32) -> bool {
        cell.dot(self.way) > 0.0 && cell.perp_dot(self.way).abs() < self.width / 2.0 + margin
    }

    /// The ends of the sacred rope that bars it, until the night that the horde comes this way.
    pub fn rope(&self) -> [Vec2; 2] {
        [-1.0, 1.0].map(|side| self.at(RING + 1.0) + self.way.perp() * side * (self.width / 2.0 + 0.5) * CELL)
    }

    /// The cells that close it: `row` 0 at the crags' inner face, and 1 just outside that.
    pub fn gate(self, row: u32) -> impl Iterator<Item = IVec2> + Clone {
        let inner = RING + row as f32;
        let middle = cell_at(self.at(inner));
        cells(5).map(move |offset| middle + offset).filter(move |cell| {
            (inner..inner + 1.0).contains(&cell.as_vec2().length()) && self.holds(cell.as_vec2(), 0.0)
        })
    }
}

#[derive(Checksum, Restore)]
pub struct Land {
    pub passes: [Pass; PASSES],
    crags: Vec<bool>,
    /// Only to look at.
    pub trees: Vec<Vec2>,
}

impl Land {
    pub fn new() -> Self {
        let crags = vec![false; (SIDE * SIDE) as usize];
        Self { passes: [Pass::default(); PASSES], crags, trees: Vec::with_capacity(450) }
    }

    pub fn level(&mut self) {
        self.crags.fill(false);
        self.trees.clear();
    }

    pub fn raise(&mut self, rng: &mut Rng) {
        let first = rng.below(256);
        for (index, pass) in self.passes.iter_mut().enumerate() {
            let bearing = (first + 51 * index as u32 + rng.below(20)) as u8;
            let angle = f32::from(bearing) / 256.0 * TAU;
            *pass = Pass { bearing, way: vec2(cos(angle), sin(angle)), width: rng.range(3.4..6.4) };
        }
        // Spurs thicken the ring, and outcrops split the horde on its way.
        let outcrops: [Circle; 22] = std::array::from_fn(|index| {
            let distance = if index < 10 { rng.range(13.5..15.5) } else { rng.range(20.0..29.0) };
            Circle::new(rng.direction() * distance, rng.range(1.0..2.6))
        });
        for (crag, cell) in self.crags.iter_mut().zip(cells(EDGE)) {
            let cell = cell.as_vec2();
            let is_in = |margin| self.passes.iter().any(|pass| pass.holds(cell, margin));
            let is_ring = (RING..RING + 2.0).contains(&cell.length()) && !is_in(0.0);
            *crag = is_ring || (!is_in(1.5) && outcrops.iter().any(|outcrop| outcrop.contains(cell)));
        }
        self.trees.clear();
        for _ in 0..GARDEN_TREES {
            let at = rng.direction() * rng.range(4.0..RING - 1.5) * CELL;
            if !self.passes.iter().any(|pass| pass.holds(at / CELL, -0.5)) {
                self.trees.push(at);
            }
        }
        for _ in 0..70 {
            let grove = vec2(rng.range(-1.25..1.25), rng.range(-1.1..1.1)) * CORNER;
            for _ in 0..6 {
                let at = grove + rng.direction() * rng.range(0.0..110.0);
                let is_on_road = self.passes.iter().any(|pass| pass.holds(at / CELL, 0.0));
                if at.length() > (REACH + 1) as f32 * CELL && !is_on_road {
                    self.trees.push(at);
                }
            }
        }
    }

    pub fn is_crag(&self, cell: IVec2) -> bool {
        cell.abs().max_element() <= EDGE && self.crags[((cell.y + EDGE) * SIDE + cell.x + EDGE) as usize]
    }

    pub fn crags(&self) -> impl Iterator<Item = IVec2> {
        let cell = |index: usize| ivec2(index as i32 % SIDE, index as i32 / SIDE) - EDGE;
        self.crags.iter().enumerate().filter(|(_, is_crag)| **is_crag).map(move |(index, _)| cell(index))
    }

    pub fn walls(&self) -> impl Iterator<Item = Wall> {
        Wall::tiles((-CORNER).into(), [CELL; 2], [SIDE as u32; 2], |[x, y]| {
            self.is_crag(ivec2(x as i32, y as i32) - EDGE)
        })
    }
}
