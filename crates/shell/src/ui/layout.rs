//! The space that the engine's screens are laid out in.

use crate::play::Context;
use hotarubi_core::{Camera, Rect, Ui, Vec2, vec2};

/// The most for each of two columns.
const SPLIT_WIDTH: f32 = 455.0;
const GAP: f32 = 9.0;
/// Rows are packed down to this part of their height, and past that they scroll.
const TIGHTEST: f32 = 0.65;

/// Places the widget of this number.
pub type Place<'a> = &'a mut dyn FnMut(&mut Ui, usize);

/// The menus' own space, 960 × 540 or 540 × 960, fitted into whatever logical screen the game has.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: Vec2,
    pub camera: Camera,
    pub is_portrait: bool,
    /// 1, or -1 in a language that runs from right to left.
    pub way: f32,
    /// Whether the screen is a phone on its side, which shows menus at under two thirds of their size.
    is_low: bool,
}

impl Layout {
    pub const PAUSE_BUTTON: Rect = Rect::new(vec2(28.0, 28.0), vec2(56.0, 56.0));

    pub fn of(cx: &Context) -> Self {
        let screen = cx.session.screen();
        let is_portrait = screen.y > screen.x;
        let size = if is_portrait { vec2(540.0, 960.0) } else { vec2(960.0, 540.0) };
        Self {
            size,
            camera: Camera::new(size / 2.0, (screen / size).min_element()),
            is_portrait,
            way: if cx.locale().is_right_to_left() { -1.0 } else { 1.0 },
            is_low: cx.hands.has_finger_layout && !is_portrait,
        }
    }

    /// A point on the centre line, at its height in each layout.
    pub fn middle(&self, landscape_y: f32, portrait_y: f32) -> Vec2 {
        vec2(self.size.x / 2.0, self.pick(landscape_y, portrait_y))
    }

    /// A point that is `x` from the side where lines start.
    pub fn inward(&self, x: f32, y: f32) -> Vec2 {
        vec2(self.size.x / 2.0 + (x - self.size.x / 2.0) * self.way, y)
    }

    pub fn pick<T>(&self, landscape: T, portrait: T) -> T {
        if self.is_portrait { portrait } else { landscape }
    }

    /// The size of a plain button.
    pub fn button(&self) -> Vec2 {
        if self.is_low { vec2(250.0, 58.0) } else { self.pick(vec2(290.0, 42.0), vec2(440.0, 60.0)) }
    }

    /// That of a row with a name and a value.
    pub fn wide_row(&self) -> Vec2 {
        vec2(self.pick(520.0, 490.0), if self.is_low { 70.0 } else { self.pick(52.0, 60.0) })
    }

    /// Stacks `count` widgets between two heights. On a low screen, a column that is too long is cut in two, rather than
    /// packed closer. Returns the next free y.
    pub fn column(
        &self,
        ui: &mut Ui,
        [top, bottom]: [f32; 2],
        size: Vec2,
        count: usize,
        place: Place,
    ) -> f32 {
        let is_split = self.is_low && count as f32 * size.y > bottom - top;
        let (rows, width) =
            if is_split { (count.div_ceil(2), size.x.min(SPLIT_WIDTH)) } else { (count.max(1), size.x) };
        let pitch = ((bottom - top) / rows as f32).min(size.y + GAP);
        if pitch < TIGHTEST * size.y {
            let whole = vec2(if is_split { 2.0 * width + GAP } else { width }, bottom - top);
            let area = Rect::new(vec2(self.size.x / 2.0, top.midpoint(bottom)), whole);
            ui.grid(area, vec2(width, 0.85 * size.y), |ui| (0..count).for_each(|index| place(ui, index)));
            return bottom;
        }
        for index in 0..count {
            let across =
                if is_split { ((index / rows) as f32 - 0.5) * (width + GAP) * self.way } else { 0.0 };
            let center = vec2(self.size.x / 2.0 + across, top + ((index % rows) as f32 + 0.5) * pitch);
            place(ui.at(Rect::new(center, vec2(width, size.y.min(pitch - 4.0)))), index);
        }
        top + rows as f32 * pitch
    }

    /// Places the rows of a dialog, and gives the area of a last row under them.
    pub fn list(&self, ui: &mut Ui, room_below: f32, count: usize, place: Place) -> Rect {
        let size = self.wide_row();
        let end = self.column(ui, [self.pick(104.0, 190.0), self.size.y - room_below], size, count, place);
        Rect::new(vec2(self.size.x / 2.0, end + size.y / 2.0 + 8.0), size)
    }

    /// The area of so many square buttons, in the top corner where lines end.
    pub fn corner(&self, count: usize) -> Rect {
        let side = self.button().y.min(56.0);
        let size = vec2(count as f32 * (side + GAP) - GAP, side);
        Rect::new(self.inward(self.size.x - size.x / 2.0 - 16.0, side / 2.0 + 16.0), size)
    }
}
