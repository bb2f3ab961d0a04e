//! What a screen offers, and where.

use super::choice::{Choice, Go};
use super::layout::Layout;
use super::words::ALL_GAMES;
use crate::play::Context;
use hotarubi_core::{Menu, Phrase, Rect, Vec2, vec2};

/// Enough for a row for each of a game's actions.
const MAX_BUTTONS: usize = 40;
/// The most for each of two columns.
const SPLIT_WIDTH: f32 = 455.0;
const GAP: f32 = 9.0;

#[derive(Clone, Copy)]
pub struct Button {
    pub choice: Choice,
    pub label: Phrase,
    pub area: Rect,
    pub is_focused: bool,
}

/// Choices are added, and then those added since the last time are placed as a column or a row.
pub struct Buttons {
    pub layout: Layout,
    /// Whether the screen is a phone on its side, which shows menus at under two thirds of their size.
    is_low: bool,
    choices: [(Choice, Phrase); MAX_BUTTONS],
    areas: [Rect; MAX_BUTTONS],
    added: usize,
    placed: usize,
}

impl Buttons {
    pub fn new(cx: &Context) -> Self {
        let layout = Layout::of(cx);
        Self {
            layout,
            is_low: cx.hands.has_finger_layout && !layout.is_portrait,
            choices: [(Choice::Mute, Phrase::default()); MAX_BUTTONS],
            areas: [Rect::default(); MAX_BUTTONS],
            added: 0,
            placed: 0,
        }
    }

    pub fn areas(&self) -> &[Rect] {
        &self.areas[..self.placed]
    }

    pub fn choice(&self, index: usize) -> Choice {
        self.choices[index].0
    }

    pub fn choice_at(&self, at: Vec2) -> Option<Choice> {
        self.areas().iter().position(|area| area.contains(at)).map(|index| self.choice(index))
    }

    pub fn iter(&self, menu: Menu) -> impl Iterator<Item = Button> {
        (0..self.placed).map(move |index| {
            let (choice, label) = self.choices[index];
            Button { choice, label, area: self.areas[index], is_focused: index == menu.focus() }
        })
    }

    /// That of a plain button.
    pub fn size(&self) -> Vec2 {
        if self.is_low { vec2(250.0, 58.0) } else { self.layout.pick(vec2(290.0, 42.0), vec2(440.0, 60.0)) }
    }

    /// That of a row with a name and a value.
    pub fn wide_size(&self) -> Vec2 {
        vec2(self.layout.pick(520.0, 490.0), if self.is_low { 70.0 } else { self.layout.pick(52.0, 60.0) })
    }

    pub fn add(&mut self, choice: Choice, label: Phrase) {
        self.choices[self.added] = (choice, label);
        self.added += 1;
    }

    pub fn go(&mut self, go: Go, label: Phrase) {
        self.add(Choice::Go(go), label);
    }

    /// Adds the way to the list of games, if there is one.
    pub fn add_lobby(&mut self, cx: &Context) {
        if cx.catalog.lobby.is_some() {
            self.go(Go::Lobby, ALL_GAMES);
        }
    }

    /// Stacks them down from `top`, no further than `bottom`. On a low screen, a column that is too long is cut in two,
    /// rather than packed closer. Returns the next free y.
    pub fn column(&mut self, top: Vec2, bottom: f32, size: Vec2) -> f32 {
        let areas = &mut self.areas[self.placed..self.added];
        let count = areas.len().max(1);
        let is_split = self.is_low && count as f32 * size.y > bottom - top.y;
        let (rows, width) =
            if is_split { (count.div_ceil(2), size.x.min(SPLIT_WIDTH)) } else { (count, size.x) };
        let pitch = ((bottom - top.y) / rows as f32).min(size.y + GAP);
        for (place, area) in areas.iter_mut().enumerate() {
            let across = if is_split { ((place / rows) as f32 - 0.5) * (width + GAP) } else { 0.0 };
            let down = ((place % rows) as f32 + 0.5) * pitch;
            *area = Rect::new(top + vec2(across, down), vec2(width, size.y.min(pitch - 4.0)));
        }
        self.placed = self.added;
        top.y + rows as f32 * pitch
    }

    /// Shares a row's width between them.
    pub fn row(&mut self, center: Vec2, size: Vec2) {
        let areas = &mut self.areas[self.placed..self.added];
        let count = areas.len() as f32;
        let pitch = (size.x + GAP) / count;
        for (place, area) in areas.iter_mut().enumerate() {
            let offset = (place as f32 - (count - 1.0) / 2.0) * pitch;
            *area = Rect::new(center + vec2(offset, 0.0), vec2(pitch - GAP, size.y));
        }
        self.placed = self.added;
    }

    /// Places the rows of a dialog, and returns the middle of a last row under them.
    pub fn list(&mut self, room_below: f32) -> Vec2 {
        let (layout, size) = (self.layout, self.wide_size());
        let end = self.column(layout.middle(104.0, 190.0), layout.size.y - room_below, size);
        vec2(layout.size.x / 2.0, end + size.y / 2.0 + 8.0)
    }

    /// Adds mute and full screen, at the top right.
    pub fn add_corner(&mut self, cx: &Context) {
        self.add(Choice::Mute, Phrase::default());
        if !cx.system.lacks_full_screen {
            self.add(Choice::FullScreen, Phrase::default());
        }
        let side = self.size().y.min(56.0);
        let size = vec2((self.added - self.placed) as f32 * (side + GAP) - GAP, side);
        self.row(vec2(self.layout.size.x - size.x / 2.0 - 16.0, side / 2.0 + 16.0), size);
    }
}
