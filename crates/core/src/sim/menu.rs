//! Menus that work by keys, pointer and gamepad.

use super::tick::Tick;
use crate::input::{Action, Input};
use crate::math::Rect;
use crate::state::{Checksum, Restore};
use glam::Vec2;

/// Which of some areas of the screen has the focus. Directions move it to the nearest area that way,
/// a pointer moves it by hovering, and [`Action::CONFIRM`] or a click chooses. A [`Form`](crate::Form) does more, and draws.
#[derive(Clone, Copy, Debug, Default, Checksum, Restore)]
pub struct Menu {
    focus: u32,
    /// The area that a pointer went down in: a click must start and end in the same one.
    armed: Option<u32>,
}

enum MenuEvent {
    Moved,
    Chosen(usize),
}

impl Menu {
    /// The index of the area that has the focus.
    pub fn focus(&self) -> usize {
        self.focus as usize
    }

    /// Reads this tick's input, with sounds, and returns the index of the area chosen, if any.
    pub fn update(&mut self, tick: &mut Tick, areas: &[Rect]) -> Option<usize> {
        areas.iter().for_each(|&area| tick.claim_for_taps(area));
        match self.read(tick.input, areas)? {
            MenuEvent::Chosen(index) => {
                tick.play(tick.theme.sounds.chosen);
                return Some(index);
            }
            MenuEvent::Moved => tick.play(tick.theme.sounds.moved),
        }
        None
    }

    fn read(&mut self, input: &Input, areas: &[Rect]) -> Option<MenuEvent> {
        self.focus = self.focus.min(areas.len().checked_sub(1)? as u32);
        let before = self.focus;
        for pointer in input.pointers() {
            let under =
                areas.iter().position(|area| area.contains(pointer.position)).map(|index| index as u32);
            if let Some(index) = under.filter(|_| pointer.moved) {
                self.focus = index;
            }
            if pointer.pressed {
                self.armed = under;
            }
            if pointer.released && self.armed.take().is_some_and(|armed| Some(armed) == under) {
                self.focus = under?;
                return Some(MenuEvent::Chosen(self.focus()));
            }
        }
        let ways = [Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y, Vec2::X];
        for action in input.presses() {
            if action == Action::CONFIRM {
                return Some(MenuEvent::Chosen(self.focus()));
            }
            let Some(way) = ways.get(usize::from(action.index_in(input.actions()))) else { continue };
            match neighbour(areas, self.focus(), *way) {
                Some(index) => self.focus = index as u32,
                None if way.y == 0.0 => {}
                None => self.focus = wrap(areas, self.focus(), way.y) as u32,
            }
        }
        (self.focus != before).then_some(MenuEvent::Moved)
    }
}

/// Past the bottom is the first area, and past the top the lowest. A single row has nowhere to wrap to.
fn wrap(areas: &[Rect], from: usize, down: f32) -> usize {
    let y = |index: usize| areas[index].center.y;
    let lowest = (0..areas.len()).fold(0, |lowest, index| if y(index) > y(lowest) { index } else { lowest });
    let to = if down > 0.0 { 0 } else { lowest };
    if (y(to) - y(from)).abs() > 1.0 { to } else { from }
}

/// The nearest area in the direction `way`. Sideways, it must be on the same row.
fn neighbour(areas: &[Rect], from: usize, way: Vec2) -> Option<usize> {
    let cost = |area: &Rect| {
        let offset = area.center - areas[from].center;
        let (ahead, aside) = (offset.dot(way), offset.perp_dot(way).abs());
        (ahead > 1.0 && (way.x == 0.0 || aside < area.size.y / 2.0)).then_some(ahead + aside / 100.0)
    };
    let costs = areas.iter().enumerate().filter_map(|(index, area)| Some((index, cost(area)?)));
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}
