//! A game's slots, for the player to export, import and delete.

use super::page::Page;
use crate::host::{Request, Screen};
use crate::play::Context;
use crate::ui::{Button, Buttons, Choice, Go, Layout, menu, paint, words};
use hotarubi_core::host::{Blob, Slot};
use hotarubi_core::palette::{GREY, ORANGE, RED};
use hotarubi_core::{Input, Menu, Phrase, Rect, Vec2, commas, vec2};

/// A deletion is confirmed by choosing it again after this many seconds, so that a double click confirms nothing.
const SECOND_THOUGHT: f32 = 0.6;

#[derive(Default)]
pub struct SavesPage {
    menu: Menu,
    /// Whether the slots have been read.
    is_ready: bool,
    /// The index of the first on show.
    first: usize,
    /// The slot that is about to be deleted, and the screen's age when that was asked.
    doomed: Option<(String, f32)>,
}

fn slots(cx: &Context) -> &[Slot] {
    &cx.own_slots().slots.0
}

fn rows_a_page(layout: Layout) -> usize {
    layout.pick(4, 8)
}

fn row_area(layout: Layout, row: usize) -> Rect {
    Rect::new(
        layout.middle(136.0, 214.0) + Vec2::Y * 70.0 * row as f32,
        vec2(layout.pick(720.0, 508.0), 62.0),
    )
}

impl SavesPage {
    fn shown(&self, cx: &Context) -> std::ops::Range<usize> {
        let count = if self.is_ready { slots(cx).len() } else { 0 };
        let first = if self.first < count { self.first } else { 0 };
        first..count.min(first + rows_a_page(Layout::of(cx)))
    }

    fn buttons(&self, cx: &Context) -> Buttons {
        let (mut buttons, shown) = (Buttons::new(cx), self.shown(cx));
        let layout = buttons.layout;
        for (row, index) in shown.clone().enumerate() {
            let (area, slot) = (row_area(layout, row), &slots(cx)[index]);
            let is_doomed = self.doomed.as_ref().is_some_and(|doomed| doomed.0 == slot.name);
            buttons.add(Choice::Export(index), Phrase::new("EXPORT", "書き出す"));
            let label = if is_doomed {
                Phrase::new("SURE?", "本当に？")
            } else {
                Phrase::new("DELETE", "削除")
            };
            buttons.add(Choice::Delete(index), label);
            let width = layout.pick(290.0, 240.0);
            buttons.row(vec2(area.max().x - width / 2.0, area.center.y), vec2(width, area.size.y));
        }
        buttons.add(Choice::Import, Phrase::new("IMPORT", "読み込む"));
        if self.is_ready && shown.len() < slots(cx).len() {
            buttons.add(Choice::NextPage, Phrase::new("MORE", "次へ"));
        }
        buttons.go(Go::Back, words::BACK);
        let last = row_area(layout, rows_a_page(layout));
        buttons.row(last.center + Vec2::Y * 8.0, last.size);
        buttons
    }

    fn delete(&mut self, cx: &mut Context, name: String) {
        match &self.doomed {
            Some((doomed, since)) if *doomed == name => {
                if cx.screen_age - since >= SECOND_THOUGHT {
                    let (slots, store) = cx.own_slots_mut();
                    slots.write(&name, Blob::default(), store);
                    self.doomed = None;
                }
            }
            _ => self.doomed = Some((name, cx.screen_age)),
        }
    }
}

fn paint_slot(cx: &mut Context, index: usize, export: Rect) {
    let (layout, slot) = (Layout::of(cx), &cx.slots[cx.game.unwrap_or(0)].slots.0[index]);
    let (left, right) = (row_area(layout, 0).min().x, export.min().x - 9.0);
    let area = Rect::new(vec2((left + right) / 2.0, export.center.y), vec2(right - left, export.size.y));
    let (at, frame) = (vec2(left + 18.0, area.center.y), &mut cx.session.frame);
    frame.panel(area, frame.accent, false);
    frame.text(at - Vec2::Y * 10.0, &slot.name).bold().fit(area.size.x - 36.0);
    if slot.blob.is_none() {
        let words = frame.say(Phrase::new("Cannot be read", "読み込めません"));
        frame.text(at + Vec2::Y * 14.0, words).size(16.0).color(ORANGE);
    } else {
        let kilobytes = commas(slot.size.div_ceil(1000).into());
        frame.text(at + Vec2::Y * 14.0, format_args!("{kilobytes} KB")).size(16.0).color(GREY);
    }
}

impl Page for SavesPage {
    fn screen(&self) -> Screen {
        Screen::Saves
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        if input.pressed(menu::BACK) {
            return menu::go(cx, Go::Back);
        }
        let buttons = self.buttons(cx);
        let choice = menu::read(cx, input, &mut self.menu, &buttons)?;
        if !matches!(choice, Choice::Delete(_)) {
            self.doomed = None;
        }
        match choice {
            Choice::Export(index) => {
                let slot = slots(cx)[index].name.clone();
                let name = format!("{}-{slot}.hotarubi-save", cx.session.spec.id);
                let bytes = cx.own_slots().export(&slot)?;
                cx.requests.push(Request::Download { name, bytes });
            }
            Choice::Delete(index) => self.delete(cx, slots(cx)[index].name.clone()),
            Choice::Import if self.is_ready => cx.requests.push(Request::Import),
            Choice::NextPage => {
                self.first = self.shown(cx).end;
                self.menu = Menu::default();
            }
            _ => {}
        }
        menu::choose(cx, choice)
    }

    fn advance(&mut self, cx: &mut Context, _: f64) -> Option<Go> {
        self.is_ready = self.is_ready || cx.are_slots_current();
        None
    }

    fn paint(&self, cx: &mut Context) {
        paint::dialog(cx, words::SAVES, 58.0, 120.0);
        for button in self.buttons(cx).iter(self.menu) {
            match button {
                Button { choice: Choice::Export(index), area, .. } => paint_slot(cx, index, area),
                Button { choice: Choice::Delete(index), .. }
                    if self.doomed.as_ref().is_some_and(|doomed| doomed.0 == slots(cx)[index].name) =>
                {
                    cx.session.frame.accent = RED;
                }
                _ => {}
            }
            paint::button(cx, button);
            cx.session.frame.accent = cx.session.spec.accent;
        }
        if self.is_ready && slots(cx).is_empty() {
            let (at, frame) = (Layout::of(cx).middle(240.0, 460.0), &mut cx.session.frame);
            let words = frame.say(Phrase::new("Nothing is saved yet.", "セーブはまだありません。"));
            frame.text(at, words).color(GREY).center();
        }
        paint::notice(cx);
    }
}
