//! A line of text to type in.

use super::pass::{Act, Ui, Widget};
use super::survey::Kind;
use super::values::Zone;
use crate::draw::Frame;
use crate::input::{Line, Typing};
use crate::language::Words;
use crate::math::Rect;
use glam::{Vec2, vec2};

/// What a gamepad can spell with.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-. ";

impl Ui<'_> {
    /// A line of up to `most` characters. It gives the new text at each change.
    ///
    /// Choosing it starts the typing, with the system's input method or on-screen keyboard, and Enter or a press
    /// elsewhere ends that. A gamepad spells: up and down change the last letter, right adds one and left deletes.
    pub fn entry(&mut self, name: impl Words, text: &str, most: usize) -> Option<Line> {
        let (unit, way, is_typing, mut line) = (self.unit, self.way, self.state.is_typing, Line::new(text));
        let is_enabled = self.is_enabled;
        let Widget { area, is_focused, act } = self.widget(Kind::Entry, &|frame, widget| {
            let zone = Zone::of(widget.area, unit, way);
            zone.paint_row(frame, widget, &name, unit);
            let field =
                Rect::new(zone.center, vec2(228.0 * zone.along.abs(), widget.area.size.y - 12.0 * unit));
            paint_field(frame, field, zone, &line, is_typing && widget.is_focused);
        });
        match (act, self.player) {
            (Some(Act::Type), Some(player)) => {
                for (keep, letter) in player.typed() {
                    line.keep(keep);
                    if let Some(letter) = letter.filter(|_| line.chars().count() < most) {
                        line.push(letter);
                    }
                }
            }
            (Some(Act::Spell(direction)), _) => spell(&mut line, direction, most),
            _ => {}
        }
        if is_focused && is_typing && is_enabled {
            self.survey.typing = Some(Typing { player: self.state.player, area, line, most });
        }
        (act.is_some() && *line != *text).then_some(line)
    }
}

fn spell(line: &mut Line, direction: Vec2, most: usize) {
    let last = line.chars().next_back();
    if direction.x <= 0.0 {
        line.keep(line.len() - last.map_or(0, char::len_utf8));
    }
    let place = LETTERS.iter().position(|&letter| Some(letter.into()) == last).filter(|_| direction.x == 0.0);
    let step = if direction.y < 0.0 { 1 } else { LETTERS.len() - 1 };
    if direction.x >= 0.0 && line.chars().count() < most {
        line.push(LETTERS[place.map_or(0, |place| (place + step) % LETTERS.len())].into());
    }
}

fn paint_field(frame: &mut Frame, field: Rect, zone: Zone, text: &str, is_typing: bool) {
    let (unit, colors, size) = (zone.along.abs(), frame.colors(), zone.text_size);
    frame
        .rect(field.center, field.size, colors.dim.alpha(if is_typing { 0.28 } else { 0.14 }))
        .round(5.0 * unit);
    let (caret, unsettled) = frame.caret.clone().unwrap_or((text.len(), 0..0));
    let [caret, from, to, _] = [caret, unsettled.start, unsettled.end, text.len()]
        .map(|bytes| frame.measure(&text[..text.floor_char_boundary(bytes)], size, f32::INFINITY).x);
    let way = if text.is_empty() { zone.along.signum() } else { frame.way_of_measured() };
    let room = field.size.x - 16.0 * unit;
    let scroll = if is_typing { (caret - room).max(0.0) } else { 0.0 };
    let at = |offset: f32| field.center + vec2((offset - scroll - room / 2.0) * way, 0.0);
    frame.clip(field, |frame| {
        frame.text(at(0.0), text).size(size).toward(way);
        if is_typing {
            let height = frame.drawn_size(size);
            frame.rect(
                at(from.midpoint(to)) + vec2(0.0, 0.6 * height),
                vec2(to - from, 1.5 * unit),
                colors.text,
            );
            if frame.time() % 1.0 < 0.7 {
                frame.rect(at(caret + unit), vec2(2.0 * unit, 1.1 * height), frame.accent);
            }
        }
    });
}
