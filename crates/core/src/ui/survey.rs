//! What a pass finds out about where the widgets are.

use crate::input::Typing;
use crate::math::Rect;
use glam::Vec2;

/// The columns and grids of a form, each of which can scroll.
pub(super) const MAX_LISTS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Button,
    /// Left and right change its value, and do not move the focus.
    Value,
    Entry,
}

/// One widget.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub index: u32,
    pub area: Rect,
    pub kind: Kind,
    pub list: Option<u8>,
    pub is_visible: bool,
    pub has_tooltip: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct List {
    pub area: Rect,
    /// How far it can scroll.
    pub room: f32,
    pub outer: Option<u8>,
}

/// What a pass looks for.
#[derive(Clone, Copy, Default)]
pub(super) struct Probe {
    pub point: Option<Vec2>,
    /// A widget, and a direction to look in from it.
    pub step: Option<(Spot, Vec2)>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Survey {
    pub count: u32,
    pub focused: Option<Spot>,
    /// The last widget at the probe's point, and the innermost list there that scrolls.
    pub under: Option<Spot>,
    pub list_under: Option<u8>,
    /// Where the probe's step leads, and how good a match that is: less is better.
    pub neighbour: Option<(u32, f32)>,
    /// The first of the lowest widgets, and its y.
    pub lowest: Option<(u32, f32)>,
    pub top_of_first: f32,
    pub lists: [List; MAX_LISTS],
    pub typing: Option<Typing>,
}

/// More than any distance, to rank whole kinds of neighbour.
const TIER: f32 = 65_536.0;

impl Survey {
    /// `visible` is the part of the screen that its lists show.
    pub fn note(&mut self, spot: Spot, visible: Rect, focus: u32, probe: Probe) {
        self.count += 1;
        if spot.index == focus {
            self.focused = Some(spot);
        }
        if probe.point.is_some_and(|point| spot.area.contains(point) && visible.contains(point)) {
            self.under = Some(spot);
        }
        // A list's hidden end is no lower than what lies under the list.
        let y = spot.area.center.y;
        let shown_y = y.min(visible.max().y) + y / TIER;
        if spot.index == 0 {
            self.top_of_first = y;
        }
        if self.lowest.is_none_or(|lowest| shown_y > lowest.1) {
            self.lowest = Some((spot.index, shown_y));
        }
        if let Some(cost) = probe.step.and_then(|(from, way)| cost(from, spot, way))
            && self.neighbour.is_none_or(|best| cost < best.1)
        {
            self.neighbour = Some((spot.index, cost));
        }
    }
}

/// Sideways, a neighbour is on the same row, or else in a list that lies wholly that way. A list's own come first.
fn cost(from: Spot, to: Spot, way: Vec2) -> Option<f32> {
    let offset = to.area.center - from.area.center;
    let (ahead, aside) = (offset.dot(way), offset.perp_dot(way).abs());
    let is_in_line = way.x == 0.0 || aside < to.area.size.y / 2.0;
    if ahead <= 1.0 {
        None
    } else if to.list == from.list {
        is_in_line.then_some(ahead + aside / 100.0)
    } else if !to.is_visible {
        None
    } else if way.x == 0.0 {
        let is_beside = 2.0 * aside >= from.area.size.x + to.area.size.x;
        Some(TIER + ahead + aside / 100.0 + if is_beside { TIER / 2.0 } else { 0.0 })
    } else {
        let is_beyond = 2.0 * ahead >= from.area.size.x + to.area.size.x;
        (is_beyond && to.list.is_some()).then_some(TIER + ahead + aside)
    }
}
