//! The list of games.

use super::page::Page;
use crate::host::Screen;
use crate::play::Context;
use crate::ui::{Choice, Go, Layout, Menu, Offer, items, menu, paint, words};
use hotarubi_core::{Frame, Input, Ui};

#[derive(Default)]
pub struct Lobby {
    menu: Menu,
}

fn show(cx: &Context, ui: &mut Ui, chosen: &mut Option<Offer>) {
    let (layout, games) = (Layout::of(cx), &cx.catalog.games);
    let heights = [layout.pick(204.0, 360.0), layout.size.y - 24.0];
    layout.column(ui, heights, layout.button(), games.len() + 1, &mut |ui, index| {
        let (go, label, accent) = match games.get(index) {
            Some(game) => (Go::Game(index), game.title(), game.accent()),
            None => (Go::Settings, words::SETTINGS, cx.session.spec.accent),
        };
        if let Some(frame) = ui.frame() {
            frame.accent = accent;
        }
        items::show(cx, ui, Offer::new(Choice::Go(go), label), chosen);
    });
    items::show_corner(cx, ui, chosen);
}

impl Page for Lobby {
    fn screen(&self) -> Screen {
        Screen::Lobby
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        if cx.has_page_for_lobby() {
            return None;
        }
        let choice = self.menu.read(cx, input, &show)?;
        menu::choose(cx, choice)
    }

    fn paint(&self, cx: &Context, frame: &mut Frame) {
        if cx.has_page_for_lobby() {
            return;
        }
        paint::masthead(cx, frame);
        self.menu.paint(cx, frame, &show);
        paint::notice(cx, frame);
    }

    fn advance(&mut self, cx: &mut Context, elapsed: f64) -> Option<Go> {
        cx.advance_demo(elapsed);
        None
    }

    fn uncover(&mut self, _: &mut Context) {
        self.menu.start_over();
    }
}
