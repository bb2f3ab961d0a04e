//! Labels, buttons and tabs.

use super::pass::{Act, Effect, Ui, Widget};
use super::survey::Kind;
use crate::language::{Phrase, Words};
use crate::math::Rect;
use glam::vec2;

impl Ui<'_> {
    /// A line of text, in the middle of the next cell. It shrinks to fit.
    pub fn label(&mut self, text: impl Words) {
        let area = self.next_cell();
        self.last = Widget { area, is_focused: false, act: None };
        if let Some(frame) = self.frame.as_mut().filter(|_| area.overlaps(self.flow.visible)) {
            let size = (area.size.y * 0.55).min(30.0 * self.unit);
            frame.words(area.center, &text).size(size).center().fit(area.size.x).outline(2.0 * self.unit);
        }
    }

    /// Whether it was chosen. With no text, it is a card to draw on: see [`frame`](Self::frame).
    pub fn button(&mut self, text: impl Words) -> bool {
        self.any_button(&text)
    }

    fn any_button(&mut self, text: &dyn Words) -> bool {
        let unit = self.unit;
        let widget = self.widget(Kind::Button, &|frame, Widget { area, is_focused, .. }| {
            frame.plate(area, frame.accent, is_focused, unit);
            frame.caption(area, text, is_focused, unit);
        });
        let is_chosen = matches!(widget.act, Some(Act::Choose | Act::Click(_)));
        if is_chosen {
            self.effect = Some(Effect::Chosen);
        }
        is_chosen
    }

    /// Names side by side, of which `current` is lit. It gives any other that is chosen, and the lists that follow then
    /// start from their tops.
    pub fn tabs(&mut self, names: &[Phrase], current: usize) -> Option<usize> {
        let (count, unit, way) = (names.len().max(1) as f32, self.unit, self.way);
        let Widget { area, act, .. } = self.widget(Kind::Value, &|frame, Widget { area, is_focused, .. }| {
            let pitch = (area.size.x + 4.0 * unit) / count;
            for (index, name) in names.iter().enumerate() {
                let center = area.center + vec2((index as f32 - (count - 1.0) / 2.0) * pitch * way, 0.0);
                let (tab, is_current) =
                    (Rect::new(center, vec2(pitch - 4.0 * unit, area.size.y)), index == current);
                frame.plate(tab, frame.accent, is_current && is_focused, unit);
                frame.caption(tab, name, is_current, unit);
                if is_current {
                    let line = center + vec2(0.0, area.size.y / 2.0 - 2.0 * unit);
                    frame.rect(line, vec2(0.7 * tab.size.x, 4.0 * unit), frame.accent).round(unit).glow(0.6);
                }
            }
        });
        let chosen = match act? {
            Act::Click(at) => ((at.x - area.center.x) * way / area.size.x + 0.5) * count,
            Act::Nudge(step) => current as f32 + step as f32 * way,
            Act::Choose => (current as f32 + 1.0) % count,
            _ => return None,
        };
        let chosen = Some(chosen.min(count - 1.0) as usize).filter(|&chosen| chosen != current);
        if chosen.is_some() {
            self.state.scrolls[self.lists..].fill(0.0);
        }
        self.adjusted(chosen)
    }
}
