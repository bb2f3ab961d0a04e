//! The plates, buttons and gauges of menus and HUDs.

use super::frame::Frame;
use crate::art::Color;
use crate::art::palette::{NIGHT, WHITE};
use crate::math::{Blend, Rect, sin};
use glam::vec2;

impl Frame {
    /// A dark plate with an edge in `color`, in the style of the engine's menus. It lights up in focus.
    pub fn panel(&mut self, area: Rect, color: Color, is_focused: bool) {
        let Rect { center, size } = area;
        if is_focused {
            let pulse = 0.55 + 0.15 * sin(self.time() * 5.0);
            self.rect(center, size, NIGHT.blend(color, 0.2).alpha(0.94)).round(9.0);
            self.rect(center, size, color).round(9.0).stroke(2.0).glow(pulse);
        } else {
            self.rect(center, size, NIGHT.alpha(0.86)).round(9.0);
            self.rect(center, size, color.alpha(0.32)).round(9.0).stroke(1.2);
        }
    }

    /// A panel with a label, in the game's accent colour.
    pub fn button(&mut self, area: Rect, label: &str, is_focused: bool) {
        self.panel(area, self.accent, is_focused);
        let color = if is_focused { WHITE } else { WHITE.blend(self.accent, 0.25).alpha(0.85) };
        let size = (area.size.y * 0.44).min(22.0);
        self.text(area.center, label)
            .size(size)
            .color(color)
            .center()
            .bold()
            .spacing(0.06)
            .fit(area.size.x - 16.0);
    }

    /// A gauge that is `filled`, from 0 to 1, from the left.
    pub fn bar(&mut self, area: Rect, filled: f32, color: Color) {
        let (Rect { center, size }, radius) = (area, area.size.y / 2.0);
        let width = size.x * filled.clamp(0.0, 1.0);
        self.rect(center, size + 4.0, NIGHT.alpha(0.85)).round(radius + 2.0);
        self.rect(center, size, color.alpha(0.2)).round(radius);
        self.rect(center - vec2((size.x - width) / 2.0, 0.0), vec2(width, size.y), color)
            .round(radius)
            .glow(0.4);
    }
}
