//! Darkness, the lamps that push it back, and fog of war.

use super::frame::{Frame, REACH};
use super::list::{Blocker, Item, Lamp, MAX_BLOCKERS, MAX_LAMPS};
use crate::art::Color;
use crate::math::{Rect, cos};
use glam::Vec2;
use hotarubi_crowd::Wall;

const MAX_FOG_CELLS: usize = 1 << 22;
/// How far light reaches into a wall, in world units.
const WALL_FACE: f32 = 12.0;

/// Styles the lamp that was just placed. It can be ignored.
pub struct LampStyle<'a>(&'a mut Lamp);

impl LampStyle<'_> {
    /// Makes it shine only along `direction`, in a cone `angle` radians wide.
    pub fn cone(self, direction: Vec2, angle: f32) -> Self {
        self.0.heading = direction.normalize_or(Vec2::X);
        self.0.spread = cos(angle.min(std::f32::consts::TAU) / 2.0);
        self
    }

    /// Lets it shine through walls, which costs less.
    pub fn shadowless(self) -> Self {
        self.0.casts_shadows = false;
        self
    }
}

/// Styles the night or fog that was just drawn. It can be ignored.
pub struct NightStyle<'a>(&'a mut i8);

impl NightStyle<'_> {
    /// Higher layers are in front. The default is 0.
    pub fn layer(self, layer: i8) -> Self {
        *self.0 = layer;
        self
    }
}

impl Frame {
    /// Darkens all that lies behind it to `ambient`, which multiplies its colours, but where a [`lamp`](Self::lamp)
    /// shines. `walls` cast shadows: pass `army.walls().map(|(_, wall)| wall)`, or `[]`. What is drawn over it, such as
    /// flames, eyes and particles, stays bright. The web build needs the feature `night`.
    ///
    /// A frame holds 16,384 walls, and leaves out any more.
    pub fn night(&mut self, ambient: Color, walls: impl IntoIterator<Item = Wall>) -> NightStyle<'_> {
        let (start, zoom) = (self.list.blockers.len(), self.zoom());
        for wall in walls.into_iter().take(MAX_BLOCKERS - start) {
            self.list.blockers.push(Blocker {
                center: self.to_screen(wall.at()),
                half_size: Vec2::from(wall.size()) * zoom / 2.0,
                heading: wall.heading().into(),
                rounding: wall.rounding() * zoom,
                face: WALL_FACE * zoom,
            });
        }
        let night = Item::Night(self.target.window.grown(REACH), ambient, start..self.list.blockers.len());
        NightStyle(&mut self.add(night, true).layer)
    }

    /// A light that pushes back this view's [`night`](Self::night), fading out by `radius`. Its opacity is its strength.
    /// It may come before the night or after, and a wall that it stands in casts no shadow.
    ///
    /// A frame holds 4,096 in view, of which the first 256 that have a wall in reach cast shadows.
    pub fn lamp(&mut self, center: Vec2, radius: f32, color: Color) -> LampStyle<'_> {
        let (center, radius, inset) = (self.to_screen(center), radius * self.zoom(), self.target.inset);
        let lamp = Lamp { center, radius, color, heading: Vec2::X, spread: -2.0, casts_shadows: true, inset };
        // It fails on a NaN, which keeps that from the GPU.
        let is_visible =
            radius > 0.0 && radius.is_finite() && self.target.window.grown(radius + REACH).contains(center);
        let lamps = &mut self.list.lamps;
        LampStyle(if is_visible && lamps.len() < MAX_LAMPS {
            lamps.push_mut(lamp)
        } else {
            self.spare_lamp.insert(lamp)
        })
    }

    /// Covers `area` in `color`, by a grid of `columns` across whose `cells` come row by row: 0 is hidden and 255 is
    /// clear. It blends from each cell's middle to the next. The web build needs the feature `night`.
    ///
    /// # Panics
    /// Unless the cells fill whole rows, or past 4,194,304 in a frame.
    pub fn fog_of_war(&mut self, area: Rect, columns: usize, cells: &[u8], color: Color) -> NightStyle<'_> {
        let start = self.list.fog.len();
        assert!(
            !cells.is_empty() && cells.len().is_multiple_of(columns),
            "fog of war takes whole rows of cells"
        );
        assert!(start + cells.len() <= MAX_FOG_CELLS, "a frame's fog of war has at most 4,194,304 cells");
        self.list.fog.extend_from_slice(cells);
        let area = self.area_on_screen(area);
        let is_visible = area.size.cmpgt(Vec2::ZERO).all() && area.overlaps(self.target.window);
        NightStyle(
            &mut self.add(Item::Fog(area, color, columns, start..start + cells.len()), is_visible).layer,
        )
    }
}
