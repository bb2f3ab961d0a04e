//! A game's slots, for the player to export, import and delete.

use super::page::Page;
use crate::host::{Request, Screen};
use crate::play::Context;
use crate::ui::{Choice, Go, Layout, Menu, Offer, items, menu, paint, words};
use hotarubi_core::host::{Blob, Slot};
use hotarubi_core::{Frame, Input, Phrase, Rect, Ui, Vec2, commas, vec2};

/// A deletion is confirmed by choosing it again after this many seconds, so that a double click confirms nothing.
const SECOND_THOUGHT: f32 = 0.6;
const ROW_HEIGHT: f32 = 62.0;

#[derive(Default)]
pub struct SavesPage {
    menu: Menu,
    /// Whether the slots have been read.
    is_ready: bool,
    /// The slot that is about to be deleted, and the screen's age when that was asked.
    doomed: Option<(String, f32)>,
}

fn slots(cx: &Context) -> &[Slot] {
    &cx.own_slots().slots.0
}

impl SavesPage {
    fn show(&self, cx: &Context, ui: &mut Ui, chosen: &mut Option<Offer>) {
        let layout = Layout::of(cx);
        let list =
            Rect::new(layout.middle(243.0, 461.0), layout.pick(vec2(720.0, 276.0), vec2(500.0, 556.0)));
        let shown = if self.is_ready { slots(cx) } else { &[] };
        ui.column(list, ROW_HEIGHT, |ui| {
            for (index, slot) in shown.iter().enumerate() {
                self.show_slot(cx, ui, index, slot, chosen);
            }
        });
        let last_row = Rect::new(vec2(list.center.x, list.max().y + 43.0), vec2(list.size.x, ROW_HEIGHT));
        let import = Offer::new(Choice::Import, Phrase::new("IMPORT", "読み込む"));
        items::show_row(
            cx,
            ui.at(last_row),
            &[import, Offer::new(Choice::Go(Go::Back), words::BACK)],
            chosen,
        );
    }

    fn show_slot(&self, cx: &Context, ui: &mut Ui, index: usize, slot: &Slot, chosen: &mut Option<Offer>) {
        let (row, way, width) = (ui.space(ROW_HEIGHT), ui.way(), Layout::of(cx).pick(290.0, 240.0));
        let part = |side: f32, width: f32| {
            Rect::new(row.center + Vec2::X * side * way * (row.size.x - width) / 2.0, vec2(width, ROW_HEIGHT))
        };
        if let Some(frame) = ui.frame() {
            paint_slot(frame, slot, part(-1.0, row.size.x - width - 9.0), way);
        }
        let is_doomed = self.doomed.as_ref().is_some_and(|doomed| doomed.0 == slot.name);
        ui.at(part(1.0, width)).row(2, |ui| {
            items::show(cx, ui, Offer::new(Choice::Export(index), Phrase::new("EXPORT", "書き出す")), chosen);
            if let Some(frame) = ui.frame().filter(|_| is_doomed) {
                frame.accent = frame.colors().bad;
            }
            let label = if is_doomed {
                Phrase::new("SURE?", "本当に？")
            } else {
                Phrase::new("DELETE", "削除")
            };
            items::show(cx, ui, Offer::new(Choice::Delete(index), label), chosen);
            if let Some(frame) = ui.frame() {
                frame.accent = cx.session.spec.accent;
            }
        });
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

fn paint_slot(frame: &mut Frame, slot: &Slot, area: Rect, way: f32) {
    let (at, colors) = (area.center - Vec2::X * way * (area.size.x / 2.0 - 18.0), frame.colors());
    frame.panel(area, frame.accent, false);
    frame.text(at - Vec2::Y * 11.0, &slot.name).toward(way).bold().fit(area.size.x - 36.0);
    let below = at + Vec2::Y * 14.0;
    let note = match slot.blob.is_none() {
        true => frame.text(below, Phrase::new("Cannot be read", "読み込めません")).color(colors.warning),
        false => frame
            .text(below, format_args!("{} KB", commas(slot.size.div_ceil(1000).into())))
            .color(colors.dim),
    };
    note.size(16.0).toward(way);
}

impl Page for SavesPage {
    fn screen(&self) -> Screen {
        Screen::Saves
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        if input.pressed(menu::BACK) {
            return menu::choose(cx, Go::Back);
        }
        let choice = self.menu.read(cx, input, &|cx, ui, chosen| self.show(cx, ui, chosen))?.choice;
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
            _ => {}
        }
        menu::choose(cx, choice)
    }

    fn advance(&mut self, cx: &mut Context, _: f64) -> Option<Go> {
        self.is_ready = self.is_ready || cx.are_slots_current();
        None
    }

    fn paint(&self, cx: &Context, frame: &mut Frame) {
        paint::dialog(cx, frame, words::SAVES, 58.0, 120.0);
        self.menu.paint(cx, frame, &|cx, ui, chosen| self.show(cx, ui, chosen));
        if self.is_ready && slots(cx).is_empty() {
            let (at, colors) = (Layout::of(cx).middle(240.0, 460.0), frame.colors());
            let words = frame.say(Phrase::new("Nothing is saved yet.", "セーブはまだありません。"));
            frame.text(at, words).color(colors.dim).center();
        }
        paint::notice(cx, frame);
    }
}
