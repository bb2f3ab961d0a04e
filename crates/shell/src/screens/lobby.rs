//! The list of games.

use super::page::Page;
use crate::host::Screen;
use crate::play::Context;
use crate::ui::{Buttons, Choice, Go, menu, paint, words};
use hotarubi_core::{Input, Menu};

#[derive(Default)]
pub struct Lobby {
    menu: Menu,
}

fn buttons(cx: &Context) -> Buttons {
    let mut buttons = Buttons::new(cx);
    for (index, game) in cx.catalog.games.iter().enumerate() {
        buttons.go(Go::Game(index), game.title());
    }
    buttons.go(Go::Settings, words::SETTINGS);
    buttons.column(buttons.layout.middle(204.0, 360.0), buttons.layout.size.y - 24.0, buttons.size());
    buttons.add_corner(cx);
    buttons
}

impl Page for Lobby {
    fn screen(&self) -> Screen {
        Screen::Lobby
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        if cx.has_page_for_lobby() {
            return None;
        }
        let choice = menu::read(cx, input, &mut self.menu, &buttons(cx))?;
        menu::choose(cx, choice)
    }

    fn paint(&self, cx: &mut Context) {
        if cx.has_page_for_lobby() {
            return;
        }
        paint::masthead(cx);
        for button in buttons(cx).iter(self.menu) {
            if let Choice::Go(Go::Game(game)) = button.choice {
                cx.session.frame.accent = cx.catalog.games[game].accent();
            }
            paint::button(cx, button);
            cx.session.frame.accent = cx.session.spec.accent;
        }
        paint::notice(cx);
    }

    fn advance(&mut self, cx: &mut Context, elapsed: f64) -> Option<Go> {
        cx.advance_demo(elapsed);
        None
    }

    fn uncover(&mut self, _: &mut Context) {
        self.menu = Menu::default();
    }
}
