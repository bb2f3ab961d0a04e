//! Where a map's cells lie in the world.

use hotarubi_core::{IVec2, Rect, Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layout {
    /// For a diamond, the box around it.
    pub cell_size: Vec2,
    /// `Some` if the cells are diamonds, with the x of the top corner of cell (0, 0).
    pub apex: Option<f32>,
}

impl Layout {
    pub fn is_isometric(&self) -> bool {
        self.apex.is_some()
    }

    /// A cell as seen from straight above. Tiled measures both sides of a diamond by its height.
    pub fn flat_cell(&self) -> Vec2 {
        if self.is_isometric() { Vec2::splat(self.cell_size.y) } else { self.cell_size }
    }

    /// A step on the flat, as a step in the world.
    pub fn slant(&self, step: Vec2) -> Vec2 {
        if !self.is_isometric() {
            return step;
        }
        vec2((step.x - step.y) * self.cell_size.x / self.cell_size.y, step.x + step.y) / 2.0
    }

    pub fn to_world(self, flat: Vec2) -> Vec2 {
        self.apex.map_or(flat, |apex| self.slant(flat) + vec2(apex, 0.0))
    }

    pub fn to_flat(self, point: Vec2) -> Vec2 {
        let Some(apex) = self.apex else { return point };
        let across = (point.x - apex) * self.cell_size.y / self.cell_size.x;
        vec2(point.y + across, point.y - across)
    }

    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        (self.to_flat(point) / self.flat_cell()).floor().as_ivec2()
    }

    pub fn center_of(&self, cell: IVec2) -> Vec2 {
        self.to_world((cell.as_vec2() + 0.5) * self.flat_cell())
    }

    /// The box in the world around a box on the flat.
    pub fn around(&self, flat: Rect) -> Rect {
        let size = if self.is_isometric() {
            vec2(self.slant(vec2(flat.size.x, -flat.size.y)).x, self.slant(flat.size).y)
        } else {
            flat.size
        };
        Rect::new(self.to_world(flat.center), size)
    }
}
