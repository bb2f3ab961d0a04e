//! One run of a screen's function, and what every widget does in it.

use super::survey::{Kind, List, MAX_LISTS, Probe, Spot, Survey};
use crate::draw::Frame;
use crate::input::Player;
use crate::math::Rect;
use crate::sim::MAX_CLAIMS;
use crate::state::{Checksum, Restore};
use glam::Vec2;

/// What lasts between ticks.
#[derive(Clone, Copy, Debug, Default, Checksum, Restore)]
pub(super) struct State {
    pub player: u8,
    /// Keys and pads are left to the game.
    pub is_pointed: bool,
    pub focus: u32,
    pub scrolls: [f32; MAX_LISTS],
    pub grab: Option<Grab>,
    /// A list that was let go in motion, and its speed in pixels a tick.
    pub fling: Option<(u8, f32)>,
    /// For which a direction or a pointer has been down.
    pub held_ticks: u32,
    pub is_typing: bool,
    pub shows_tooltip: bool,
}

/// A pointer that is down.
#[derive(Clone, Copy, Debug, Checksum, Restore)]
pub(super) struct Grab {
    pub slot: u8,
    /// Where it went down. A click must start and end in the same widget.
    pub widget: Option<u32>,
    pub list: Option<u8>,
    /// How far that list scrolls for each pixel that the pointer moves down.
    pub rate: f32,
    pub is_scrolling: bool,
    pub is_sliding: bool,
}

/// What the player does to a widget.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Act {
    Choose,
    Click(Vec2),
    /// Toward the left of the screen (-1), or the right (1).
    Nudge(i32),
    /// From where the pointer went down, to where it is.
    Slide(Vec2, Vec2),
    /// This tick's typing.
    Type,
    /// A direction, in an entry.
    Spell(Vec2),
}

/// Deals cells out, row by row.
#[derive(Clone, Copy)]
pub(super) struct Flow {
    pub area: Rect,
    pub columns: u32,
    pub height: f32,
    pub gap: f32,
    /// Of the next cell.
    pub column: u32,
    pub top: f32,
    pub list: Option<u8>,
    /// The part of the screen that its lists show.
    pub visible: Rect,
}

/// A widget that has been placed.
#[derive(Clone, Copy)]
pub(super) struct Widget {
    pub area: Rect,
    pub is_focused: bool,
    pub act: Option<Act>,
}

/// What a screen's function places its widgets with. See [`Form`](crate::Form).
///
/// Each widget takes the next cell of the column, grid or row that it is in, and answers only in `update`. A widget is
/// known by its place in the order of calls. For a player whose language runs from right to left, cells and widgets
/// are mirrored, and the areas that the game gives are not.
pub struct Ui<'a> {
    pub(super) frame: Option<&'a mut Frame>,
    pub(super) player: Option<Player<'a>>,
    pub(super) claimed: Option<&'a mut Vec<Rect>>,
    pub(super) state: State,
    pub(super) screen: Vec2,
    /// The length of a pixel of a screen 540 high.
    pub(super) unit: f32,
    /// 1, or -1 from right to left.
    pub(super) way: f32,
    pub(super) probe: Probe,
    pub(super) act: Option<(u32, Act)>,
    pub(super) survey: Survey,
    /// As the pass before found them.
    pub(super) known_lists: [List; MAX_LISTS],
    pub(super) lists: usize,
    pub(super) flow: Flow,
    pub(super) placed: Option<Rect>,
    pub(super) is_enabled: bool,
    pub(super) last: Widget,
    /// What the widget that was acted on made of it.
    pub(super) effect: Option<Effect>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effect {
    Chosen,
    Adjusted,
    Refused,
}

impl<'a> Ui<'a> {
    pub(super) fn new(state: State, screen: Vec2, is_mirrored: bool) -> Self {
        let (whole, unit) = (Rect::new(screen / 2.0, screen), screen.min_element() / 540.0);
        let area = whole.grown(-16.0 * unit);
        let (height, gap, visible) = (48.0 * unit, 9.0 * unit, whole.grown(4096.0));
        Self {
            frame: None,
            player: None,
            claimed: None,
            state,
            screen,
            unit,
            way: if is_mirrored { -1.0 } else { 1.0 },
            probe: Probe::default(),
            act: None,
            survey: Survey::default(),
            known_lists: Default::default(),
            lists: 0,
            flow: Flow { area, columns: 1, height, gap, column: 0, top: area.min().y, list: None, visible },
            placed: None,
            is_enabled: true,
            last: Widget { area, is_focused: false, act: None },
            effect: None,
        }
    }

    /// The whole logical screen.
    pub fn screen(&self) -> Rect {
        Rect::new(self.screen / 2.0, self.screen)
    }

    /// The frame, in the pass that paints, for drawing of the game's own. Within a column or grid it is clipped.
    pub fn frame(&mut self) -> Option<&mut Frame> {
        self.frame.as_deref_mut()
    }

    /// Where the last widget or label is.
    pub fn last_area(&self) -> Rect {
        self.last.area
    }

    /// Whether the last widget has the focus.
    pub fn is_focused(&self) -> bool {
        self.last.is_focused
    }

    /// Where the widget that has the focus is, once it has been placed: for a cursor of the game's own.
    pub fn focused_area(&self) -> Option<Rect> {
        self.survey.focused.map(|spot| spot.area)
    }

    /// With `false`, the next widget is dimmed and does nothing. It can still take the focus, and show a tooltip.
    pub fn enable(&mut self, is_enabled: bool) -> &mut Self {
        self.is_enabled = is_enabled;
        self
    }

    /// 1, or -1 where widgets run from right to left: multiply an offset along x by it.
    pub fn way(&self) -> f32 {
        self.way
    }

    /// Whether the last widget was clicked anywhere.
    #[doc(hidden)]
    pub fn was_clicked(&self) -> bool {
        matches!(self.last.act, Some(Act::Click(_)))
    }

    pub(super) fn next_cell(&mut self) -> Rect {
        if let Some(area) = self.placed.take() {
            return area;
        }
        let flow = &mut self.flow;
        let pitch = (flow.area.size.x + flow.gap) / flow.columns as f32;
        let offset = (flow.column as f32 - (flow.columns - 1) as f32 / 2.0) * pitch * self.way;
        let center = Vec2::new(flow.area.center.x + offset, flow.top + flow.height / 2.0);
        flow.column = (flow.column + 1) % flow.columns;
        if flow.column == 0 {
            flow.top += flow.height + flow.gap;
        }
        Rect::new(center, Vec2::new(pitch - flow.gap, flow.height))
    }

    pub(super) fn claim(&mut self, area: Rect) {
        if let Some(claimed) = self.claimed.as_mut().filter(|claimed| claimed.len() < MAX_CLAIMS) {
            claimed.push(area);
        }
    }

    /// Places a widget, and lets `paint` draw it if this pass paints and it can be seen.
    pub(super) fn widget(&mut self, kind: Kind, paint: &dyn Fn(&mut Frame, Widget)) -> Widget {
        let (area, index, Flow { list, visible, .. }) = (self.next_cell(), self.survey.count, self.flow);
        let spot =
            Spot { index, area, kind, list, is_visible: visible.contains(area.center), has_tooltip: false };
        self.survey.note(spot, visible, self.state.focus, self.probe);
        let mut act = self.act.filter(|act| act.0 == index).map(|act| act.1);
        let is_enabled = std::mem::replace(&mut self.is_enabled, true);
        if !is_enabled && matches!(act.take(), Some(Act::Choose | Act::Click(_))) {
            self.effect = Some(Effect::Refused);
        }
        let is_focused = index == self.state.focus && (self.state.shows_tooltip || !self.state.is_pointed);
        self.last = Widget { area, is_focused, act };
        if area.overlaps(visible) {
            self.claim(area.within(visible));
            if let Some(frame) = &mut self.frame {
                let mark = frame.mark();
                paint(frame, self.last);
                if !is_enabled {
                    frame
                        .rect(area.center, area.size, frame.colors().plate.alpha(0.55))
                        .round(9.0 * self.unit);
                }
                frame.restyle(mark);
            }
        }
        self.last
    }

    /// Notes that the widget's value has changed, if it has.
    pub(super) fn adjusted<T>(&mut self, value: Option<T>) -> Option<T> {
        if value.is_some() {
            self.effect = Some(Effect::Adjusted);
        }
        value
    }
}
