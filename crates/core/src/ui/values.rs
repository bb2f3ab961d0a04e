//! Rows with a name at their start and a value at their end: toggles, sliders and steppers.

use super::pass::{Act, Ui, Widget};
use super::survey::Kind;
use crate::draw::Frame;
use crate::language::{Phrase, Words};
use crate::math::Rect;
use glam::{Vec2, vec2};
use std::ops::RangeInclusive;

/// From the middle of a value to each of its arrows, and to the row's end, on a screen 540 high.
const ARROW_OFFSET: f32 = 100.0;
const END_OFFSET: f32 = 124.0;
const TRACK_WIDTH: f32 = 160.0;
/// A narrower row has all of those smaller.
const FULL_WIDTH: f32 = 450.0;
/// A slider of more steps than this is a line, and not segments.
const MAX_SEGMENTS: f32 = 12.0;

/// Where the value is, in a row.
#[derive(Clone, Copy)]
pub(super) struct Zone {
    pub center: Vec2,
    /// The length of one of the pixels above, which is negative from right to left.
    pub along: f32,
    pub text_size: f32,
}

impl Zone {
    pub fn of(row: Rect, unit: f32, way: f32) -> Self {
        let along = unit.min(row.size.x / FULL_WIDTH) * way;
        let center = row.center + vec2(row.size.x / 2.0 * way - END_OFFSET * along, 0.0);
        Self { center, along, text_size: (row.size.y * 0.6).min(19.0 * unit) }
    }

    fn at(self, offset: f32) -> Vec2 {
        self.center + vec2(offset * self.along, 0.0)
    }

    /// `None` on the name.
    fn offset(self, point: Vec2) -> Option<f32> {
        Some((point.x - self.center.x) / self.along).filter(|&offset| offset > -END_OFFSET - 4.0)
    }

    /// The panel and the name.
    pub fn paint_row(
        self,
        frame: &mut Frame,
        Widget { area, is_focused, .. }: Widget,
        name: &dyn Words,
        unit: f32,
    ) {
        frame.plate(area, frame.accent, is_focused, unit);
        let start = area.center - vec2(area.size.x / 2.0 * self.along.signum() - 18.0 * self.along, 0.0);
        let width = area.size.x - (2.0 * END_OFFSET + 8.0) * self.along.abs();
        frame.words(start, name).size(self.text_size).toward(self.along.signum()).fit(width);
    }

    fn paint_text(self, frame: &mut Frame, text: &dyn Words) {
        frame
            .words(self.center, text)
            .size(self.text_size * 0.95)
            .center()
            .bold()
            .fit(180.0 * self.along.abs());
    }
}

impl Ui<'_> {
    /// Places a row with arrows, and gives what was done to it.
    fn value(&mut self, name: &dyn Words, paint: &dyn Fn(&mut Frame, Zone)) -> Option<(Act, Zone)> {
        let (unit, way) = (self.unit, self.way);
        let widget = self.widget(Kind::Value, &|frame, widget| {
            let (zone, colors) = (Zone::of(widget.area, unit, way), frame.colors());
            zone.paint_row(frame, widget, name, unit);
            for side in [-1.0, 1.0] {
                let color = if widget.is_focused { colors.text } else { colors.dim };
                frame.arrow(zone.at(side * ARROW_OFFSET), 8.0 * unit, side * way, color);
            }
            paint(frame, zone);
        });
        Some((widget.act?, Zone::of(widget.area, unit, way)))
    }

    /// On or off. It gives the new value when that is changed.
    pub fn toggle(&mut self, name: impl Words, is_on: bool) -> Option<bool> {
        let word = if is_on { Phrase::new("On", "オン") } else { Phrase::new("Off", "オフ") };
        let (act, _) = self.value(&name, &|frame, zone| zone.paint_text(frame, &word))?;
        self.adjusted((!matches!(act, Act::Slide(..))).then_some(!is_on))
    }

    /// A value between two arrows, such as one of a list. It gives -1 or 1 when one is pressed.
    pub fn stepper(&mut self, name: impl Words, value: impl Words) -> Option<i32> {
        self.any_stepper(&name, &value)
    }

    fn any_stepper(&mut self, name: &dyn Words, value: &dyn Words) -> Option<i32> {
        let (act, zone) = self.value(name, &|frame, zone| zone.paint_text(frame, value))?;
        self.adjusted(step(act, zone))
    }

    /// A whole number in a range, which can be dragged. It gives the new value when that is changed. Where the range has
    /// over 50 steps, an arrow moves it by a fiftieth.
    pub fn slider(&mut self, name: impl Words, value: i32, range: RangeInclusive<i32>) -> Option<i32> {
        self.any_slider(&name, value, *range.start(), *range.end())
    }

    fn any_slider(&mut self, name: &dyn Words, value: i32, least: i32, most: i32) -> Option<i32> {
        let (value, least, most) = (i64::from(value), i64::from(least), i64::from(most.max(least)));
        let (steps, level) = ((most - least).max(1) as f32, (value.clamp(least, most) - least) as f32);
        let (act, zone) = self.value(name, &|frame, zone| {
            let (unit, empty) = (zone.along.abs(), frame.colors().dim.alpha(0.25));
            let at = |level: f32| zone.at((level / steps - 0.5) * TRACK_WIDTH);
            if steps <= MAX_SEGMENTS {
                let size = vec2(TRACK_WIDTH / steps - 5.0, 16.0) * unit;
                for segment in (0..steps as u8).map(f32::from) {
                    frame
                        .rect(at(segment + 0.5), size, if segment < level { frame.accent } else { empty })
                        .round(2.0 * unit);
                }
            } else {
                let below = vec2(0.0, 10.0 * unit);
                frame.rect(zone.center + below, vec2(TRACK_WIDTH, 6.0) * unit, empty).round(3.0 * unit);
                let filled = vec2(TRACK_WIDTH * level / steps, 6.0) * unit;
                frame.rect(at(level / 2.0) + below, filled, frame.accent).round(3.0 * unit);
                frame.circle(at(level) + below, 7.0 * unit, frame.colors().text);
                frame.words(zone.center - below, &value).size(15.0 * unit).center().bold();
            }
        })?;
        let on_track = |point: Vec2| {
            let level = ((point.x - zone.center.x) / zone.along / TRACK_WIDTH + 0.5) * steps;
            least.saturating_add(if steps <= MAX_SEGMENTS { level.floor() + 1.0 } else { level.round() } as i64)
        };
        let wanted = match act {
            Act::Slide(from, to) => zone.offset(from).map(|_| on_track(to))?,
            Act::Click(at) if zone.offset(at)?.abs() < TRACK_WIDTH / 2.0 => on_track(at),
            _ => value + i64::from(step(act, zone)?) * ((most - least) / 50).max(1),
        };
        self.adjusted(Some(wanted.clamp(least, most) as i32).filter(|&wanted| i64::from(wanted) != value))
    }
}

fn step(act: Act, zone: Zone) -> Option<i32> {
    match act {
        Act::Choose => Some(1),
        Act::Nudge(step) => Some(step * zone.along.signum() as i32),
        Act::Click(at) => Some(if zone.offset(at)? < 0.0 { -1 } else { 1 }),
        _ => None,
    }
}
