//! Columns, grids and rows.

use super::pass::{Flow, Ui};
use super::survey::{List, MAX_LISTS};
use crate::math::Rect;
use glam::{Vec2, vec2};

/// Of a screen 540 high, as are the next.
const WIDEST_GAP: f32 = 9.0;
/// The strip beside a list that holds its scroll bar.
pub(super) const BAR_ROOM: f32 = 14.0;

impl Ui<'_> {
    /// Stacks the widgets of `show` down `area`, each `height` high. If they do not fit, it scrolls: by the wheel, by
    /// dragging, and to keep the focus in view.
    ///
    /// # Panics
    /// Past 16 columns and grids in a form.
    pub fn column(&mut self, area: Rect, height: f32, show: impl FnOnce(&mut Self)) {
        self.grid(area, vec2(area.size.x, height), show);
    }

    /// As [`column`](Self::column), with as many columns as are each at least `cell.x` wide. So it fits either shape of
    /// screen.
    pub fn grid(&mut self, area: Rect, cell: Vec2, show: impl FnOnce(&mut Self)) {
        let (outer, outer_clip) = self.begin_list(area, cell);
        show(self);
        self.end_list(outer, outer_clip);
    }

    /// Shares the next cell between `count` widgets, side by side.
    pub fn row(&mut self, count: usize, show: impl FnOnce(&mut Self)) {
        let (area, outer) = (self.next_cell(), self.flow);
        let (columns, height) = (count.max(1) as u32, area.size.y);
        self.flow = Flow { area, columns, height, column: 0, top: area.min().y, ..outer };
        show(self);
        self.flow = outer;
    }

    /// Puts the next widget or row exactly here, and not in a cell.
    pub fn at(&mut self, area: Rect) -> &mut Self {
        self.placed = Some(area);
        self
    }

    /// Takes a strip of this height across the column, and gives its area.
    pub fn space(&mut self, height: f32) -> Rect {
        let flow = &mut self.flow;
        if std::mem::take(&mut flow.column) > 0 {
            flow.top += flow.height + flow.gap;
        }
        let strip =
            Rect::new(vec2(flow.area.center.x, flow.top + height / 2.0), vec2(flow.area.size.x, height));
        flow.top += height + flow.gap;
        strip
    }

    /// Takes all that is left of the column but for so many `rows` at its foot, and gives that area.
    pub fn rest(&mut self, rows: usize) -> Rect {
        let Flow { area, height, gap, column, top, list, .. } = self.flow;
        let scroll = list.map_or(0.0, |list| self.state.scrolls[usize::from(list)]);
        let taken = (rows + usize::from(column > 0)) as f32 * (height + gap);
        self.space((area.max().y - scroll - top - taken).max(0.0))
    }

    /// Cuts `area` in two, of which the first has this `share`: side by side on a wide screen, and one over the other on
    /// a tall one.
    pub fn split(&self, area: Rect, share: f32) -> [Rect; 2] {
        let along = if self.screen.y > self.screen.x { Vec2::Y } else { Vec2::X };
        let (length, toward) = (area.size * along, along * vec2(self.way, 1.0));
        [(share, -1.0), (1.0 - share, 1.0)].map(|(share, side)| {
            let cut = length * (1.0 - share) + along * BAR_ROOM * self.unit;
            Rect::new(area.center + side * toward * cut / 2.0, area.size - cut)
        })
    }

    fn begin_list(&mut self, area: Rect, cell: Vec2) -> (Flow, Option<u16>) {
        let (index, outer) = (self.lists, self.flow);
        assert!(index < MAX_LISTS, "a form has at most 16 columns and grids");
        self.lists += 1;
        let gap = (cell.y / 5.0).min(WIDEST_GAP * self.unit).round().max(1.0);
        let columns = (((area.size.x + gap) / (cell.x + gap) + 1e-3) as u32).clamp(1, 256);
        let (top, list) = (area.min().y - self.state.scrolls[index], Some(index as u8));
        // A focused widget's glow reaches past its sides.
        let shown = Rect::new(area.center, area.size + vec2(2.0 * BAR_ROOM * self.unit, 0.0));
        self.flow = Flow {
            area,
            columns,
            height: cell.y,
            gap,
            column: 0,
            top,
            list,
            visible: shown.within(outer.visible),
        };
        let frame = self.frame.as_mut().filter(|_| self.known_lists[index].room > 0.0);
        (outer, frame.and_then(|frame| frame.begin_clip(shown)))
    }

    fn end_list(&mut self, outer: Flow, outer_clip: Option<u16>) {
        let end = self.space(0.0).center.y;
        let Flow { area, gap, list, visible, .. } = std::mem::replace(&mut self.flow, outer);
        let index = list.map_or(0, usize::from);
        let scroll = self.state.scrolls[index];
        let room = Some(end - gap + scroll - area.max().y).filter(|&room| room > 0.5).unwrap_or(0.0);
        self.survey.lists[index] = List { area, room, outer: outer.list };
        if room > 0.0 {
            self.claim(visible);
            if self.probe.point.is_some_and(|point| visible.contains(point)) {
                self.survey.list_under = self.survey.list_under.or(list);
            }
        }
        if let (Some(frame), Some(clip)) = (&mut self.frame, outer_clip) {
            frame.target.clip = clip;
            let (mark, width) = (frame.mark(), 4.0 * self.unit);
            let length = (area.size.y * area.size.y / (area.size.y + room)).max(6.0 * width);
            let center = area.center + vec2(self.way * (area.size.x + BAR_ROOM * self.unit) / 2.0, 0.0);
            let thumb = center + vec2(0.0, (scroll / room.max(1.0) - 0.5) * (area.size.y - length));
            frame.rect(center, vec2(width, area.size.y), frame.colors().dim.alpha(0.25)).round(width);
            frame.rect(thumb, vec2(width, length), frame.accent).round(width);
            frame.restyle(mark);
        }
    }
}
