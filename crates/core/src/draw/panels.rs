//! The plates, buttons and gauges of menus and HUDs, in the game's theme.

use super::frame::Frame;
use super::nine_slice::{Slicer, slices};
use super::sprites::flags;
use super::theme::{Colors, Part};
use crate::art::{Color, Sprite};
use crate::language::Words;
use crate::math::{Blend, PI, Rect, sin};
use glam::{Vec2, vec2};

impl Frame {
    /// A plate with an edge in `color`, in the style of the engine's menus. It lights up in focus.
    pub fn panel(&mut self, area: Rect, color: Color, is_focused: bool) {
        self.plate(area, color, is_focused, 1.0);
    }

    /// As `panel`, where a pixel of a screen 540 high is `unit` long.
    pub(crate) fn plate(&mut self, area: Rect, color: Color, is_focused: bool, unit: f32) {
        if is_focused && self.art(Part::FocusedPanel, area) {
            return;
        }
        let (Rect { center, size }, plate, mark) = (area, self.colors().plate, self.mark());
        let (is_painted, radius) = (self.art(Part::Panel, area), 9.0 * unit);
        if !is_painted {
            let filling = if is_focused { plate.blend(color, 0.2).alpha(0.94) } else { plate.alpha(0.86) };
            self.rect(center, size, filling).round(radius);
        }
        if is_focused {
            let pulse = 0.55 + 0.15 * sin(self.time() * 5.0);
            self.rect(center, size, color).round(radius).stroke(2.0 * unit).glow(pulse);
        } else if !is_painted {
            self.rect(center, size, color.alpha(0.32)).round(radius).stroke(1.2 * unit);
        }
        self.restyle(mark);
    }

    /// A panel with a label, in the game's accent colour.
    pub fn button(&mut self, area: Rect, label: &str, is_focused: bool) {
        self.panel(area, self.accent, is_focused);
        self.caption(area, &label, is_focused, 1.0);
    }

    /// What a button says.
    pub(crate) fn caption(&mut self, area: Rect, label: &dyn Words, is_focused: bool, unit: f32) {
        let (text, mark) = (self.colors().text, self.mark());
        let color = if is_focused { text } else { text.blend(self.accent, 0.25).alpha(0.85) };
        let size = (area.size.y * 0.44).min(22.0 * unit);
        self.words(area.center, label)
            .size(size)
            .color(color)
            .center()
            .bold()
            .spacing(0.06)
            .fit(area.size.x - 16.0 * unit);
        self.restyle(mark);
    }

    /// A gauge that is `filled`, from 0 to 1, from the left.
    pub fn bar(&mut self, area: Rect, filled: f32, color: Color) {
        let (Rect { center, size }, radius, mark) = (area, area.size.y / 2.0, self.mark());
        let width = size.x * filled.clamp(0.0, 1.0);
        self.rect(center, size + 4.0, self.colors().plate.alpha(0.85)).round(radius + 2.0);
        self.rect(center, size, color.alpha(0.2)).round(radius);
        self.rect(center - vec2((size.x - width) / 2.0, 0.0), vec2(width, size.y), color)
            .round(radius)
            .glow(0.4);
        self.restyle(mark);
    }

    /// Fills `area` with a sprite whose outer `border` pixels keep their size, while the rest stretches.
    pub fn nine_slice(&mut self, sprite: &Sprite, border: f32, area: Rect) {
        self.slice(sprite, border, self.area_on_screen(area), self.zoom(), slices);
    }

    fn slice(&mut self, sprite: &Sprite, border: f32, mut area: Rect, zoom: f32, slicer: Slicer) {
        if self.list.is_pixel_perfect {
            let size = area.size.round();
            area = Rect::new((area.center - size / 2.0 + 0.01).round() + size / 2.0, size);
        }
        let style = [flags(sprite, self.list.is_pixel_perfect) & !sprite.trimmed, 0, 0, 0];
        if area.center.is_finite() && area.size.is_finite() {
            slicer(sprite, border, area, zoom, &mut |mut slice| {
                slice.style = style;
                self.add_sprite(sprite, 0, slice);
            });
        }
    }
}

/// For widgets and the engine's screens.
#[doc(hidden)]
impl Frame {
    pub fn colors(&self) -> Colors {
        self.theme.colors
    }

    /// Draws the theme's art for a part, and says whether it has any. Its pixels are the logical screen's, and an area
    /// of negative width flips it.
    pub fn art(&mut self, part: Part, area: Rect) -> bool {
        let theme = self.theme.clone();
        let Some(art) = &theme.art[part as usize] else { return false };
        let mut area = self.area_on_screen(area);
        if art.border <= 0.0 {
            area.size = art.sprite.size * area.size.signum();
        }
        let border = if area.size.x < 0.0 { 0.0 } else { art.border };
        self.slice(&art.sprite, border, area, 1.0, art.slicer);
        true
    }

    /// `way` is 1 for right, and -1 for left.
    pub fn arrow(&mut self, center: Vec2, radius: f32, way: f32, color: Color) {
        if !self.art(Part::Arrow, Rect::new(center, vec2(way, 1.0) * 2.0 * radius)) {
            self.polygon(center, radius, 3, color).rotate(if way < 0.0 { PI } else { 0.0 });
        }
    }

    /// Where the next thing drawn will be listed.
    pub fn mark(&self) -> usize {
        self.list.entries.len()
    }

    /// Makes all since a mark flat, if the theme is.
    pub fn restyle(&mut self, mark: usize) {
        if let Some(flatten) = self.theme.flattener {
            flatten(&mut self.list.entries[mark..], self.list.is_pixel_perfect);
        }
    }
}
