//! The menu over a run that stands still.

use super::page::Page;
use crate::host::Screen;
use crate::play::Context;
use crate::ui::{Go, Layout, Menu, Offer, Offers, Standing, items, menu, paint};
use hotarubi_core::{Frame, Input, Phrase, Screen as Name, Ui};

const STANDING: Standing = Standing::new(Name::Pause, Screen::Paused);

pub struct Paused {
    menu: Menu,
}

impl Paused {
    pub fn new() -> Self {
        Self { menu: Menu::new(STANDING) }
    }
}

fn show(cx: &Context, ui: &mut Ui, chosen: &mut Option<Offer>) {
    let (layout, offers) = (Layout::of(cx), Offers::on(cx, STANDING));
    let heights = layout.pick([174.0, 452.0], [330.0, 740.0]);
    layout.column(ui, heights, layout.button(), offers.len(), &mut |ui, index| {
        items::show(cx, ui, offers[index], chosen)
    });
    items::show_corner(cx, ui, chosen);
}

impl Page for Paused {
    fn screen(&self) -> Screen {
        Screen::Paused
    }

    fn menu(&self) -> Option<&Menu> {
        Some(&self.menu)
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        let offer = if menu::is_freely_pressed(cx, input, menu::RETRY) && STANDING.has_retry(cx) {
            Go::Play(cx.session.run.mode_index()).into()
        } else if input.pressed(menu::PAUSE) || input.pressed(menu::BACK) {
            Go::Resume.into()
        } else {
            self.menu.read(cx, input, &show)?
        };
        menu::choose(cx, offer)
    }

    fn paint(&self, cx: &Context, frame: &mut Frame) {
        paint::dialog(cx, frame, Phrase::new("PAUSED", "ポーズ"), 112.0, 230.0);
        self.menu.paint(cx, frame, &show);
        paint::footer(cx, frame, true);
    }

    fn uncover(&mut self, _: &mut Context) {
        self.menu.start_over();
    }
}
