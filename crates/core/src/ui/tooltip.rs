//! A note beside the widget that has the focus.

use super::pass::{Ui, Widget};
use crate::language::Words;
use crate::math::Rect;
use glam::vec2;

impl Ui<'_> {
    /// Explains the last widget, while the mouse is over it, a finger rests on it, or keys or a pad have moved to it.
    pub fn tooltip(&mut self, text: impl Words) {
        let index = self.survey.count.wrapping_sub(1);
        if let Some(under) = self.survey.under.as_mut().filter(|under| under.index == index) {
            under.has_tooltip = true;
        }
        if self.last.is_focused && self.state.shows_tooltip && self.flow.visible.overlaps(self.last.area) {
            self.paint_tooltip(&text);
        }
    }

    fn paint_tooltip(&mut self, text: &dyn Words) {
        let (Widget { area, .. }, unit, screen) = (self.last, self.unit, self.screen());
        let Some(frame) = &mut self.frame else { return };
        let (size, width) = (frame.drawn_size(17.0 * unit), 360.0 * unit);
        let extent = frame.measure_words(text, size, width);
        let plate = extent + vec2(24.0, 16.0) * unit;
        // Above, where no finger hides it, unless there is no room.
        let lift = (area.size.y + plate.y) / 2.0 + 6.0 * unit;
        let wanted = area.center + vec2(0.0, if area.center.y - lift < plate.y / 2.0 { lift } else { -lift });
        let center =
            Rect::new(screen.center, (screen.size - plate - 8.0 * unit).max(vec2(0.0, 0.0))).nearest(wanted);

        let (clip, mark) = (std::mem::take(&mut frame.target.clip), frame.mark());
        frame.rect(center, plate - 2.0 * unit, frame.colors().plate).round(9.0 * unit);
        frame.plate(Rect::new(center, plate), frame.accent, false, unit);
        let first_line = center - vec2(0.0, (extent.y - crate::draw::LINE_HEIGHT * size) / 2.0);
        frame.words(first_line, text).size(size).center().wrap(width);
        frame.restyle(mark);
        frame.list.entries[mark..].iter_mut().for_each(|entry| entry.layer = i8::MAX);
        frame.target.clip = clip;
    }
}
