//! The menu over a run that stands still.

use super::page::Page;
use crate::host::Screen;
use crate::play::Context;
use crate::ui::{Buttons, Choice, Go, menu, paint, words};
use hotarubi_core::{Input, Menu, Phrase};

#[derive(Default)]
pub struct Paused {
    menu: Menu,
}

fn buttons(cx: &Context) -> Buttons {
    let mut buttons = Buttons::new(cx);
    buttons.go(Go::Resume, Phrase::new("RESUME", "つづける"));
    buttons.go(Go::Play(cx.session.run.mode_index()), words::RETRY);
    buttons.go(Go::Settings, words::SETTINGS);
    buttons.go(Go::Title, words::TITLE);
    buttons.add_lobby(cx);
    let layout = buttons.layout;
    buttons.column(layout.middle(174.0, 330.0), layout.pick(452.0, 740.0), buttons.size());
    buttons.add_corner(cx);
    buttons
}

impl Page for Paused {
    fn screen(&self) -> Screen {
        Screen::Paused
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        let choice = if menu::is_freely_pressed(cx, input, menu::RETRY) {
            Choice::Go(Go::Play(cx.session.run.mode_index()))
        } else if input.pressed(menu::PAUSE) || input.pressed(menu::BACK) {
            Choice::Go(Go::Resume)
        } else {
            menu::read(cx, input, &mut self.menu, &buttons(cx))?
        };
        menu::choose(cx, choice)
    }

    fn paint(&self, cx: &mut Context) {
        paint::dialog(cx, Phrase::new("PAUSED", "ポーズ"), 112.0, 230.0);
        buttons(cx).iter(self.menu).for_each(|button| paint::button(cx, button));
        paint::footer(cx, cx.session.run.chosen_mode().unused_actions);
    }

    fn uncover(&mut self, _: &mut Context) {
        self.menu = Menu::default();
    }
}
