//! Volumes, comfort, language and the game's own dials; and any other dialog that a game draws itself.

use super::page::Page;
use crate::host::Screen;
use crate::play::Context;
use crate::ui::{Go, Layout, Menu, Offer, Offers, Standing, items, menu, paint, words};
use hotarubi_core::{Frame, Input, Screen as Name, Ui};

/// The buttons that end the list share its last row.
const LAST_ROW: usize = 3;

pub struct Dialog {
    menu: Menu,
    standing: Standing,
}

impl Dialog {
    /// `stage` is the screen that it lies over.
    pub fn new(name: Name, stage: Screen) -> Self {
        let standing = Standing::new(name, stage);
        Self { menu: Menu::new(standing), standing }
    }

    fn show(&self, cx: &Context, ui: &mut Ui, chosen: &mut Option<Offer>) {
        let offers = Offers::on(cx, self.standing);
        let buttons = offers.iter().rev().take(LAST_ROW).take_while(|offer| offer.is_button()).count();
        let (rows, last) = offers.split_at(offers.len() - buttons);
        let area = Layout::of(cx)
            .list(ui, 90.0, rows.len(), &mut |ui, index| items::show(cx, ui, rows[index], chosen));
        items::show_row(cx, ui.at(area), last, chosen);
    }
}

impl Page for Dialog {
    fn screen(&self) -> Screen {
        if self.standing.name == Name::Settings { Screen::Settings } else { Screen::Own }
    }

    fn menu(&self) -> Option<&Menu> {
        Some(&self.menu)
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        if input.pressed(menu::BACK) {
            return menu::choose(cx, Go::Back);
        }
        let offer = self.menu.read(cx, input, &|cx, ui, chosen| self.show(cx, ui, chosen))?;
        menu::choose(cx, offer)
    }

    fn paint(&self, cx: &Context, frame: &mut Frame) {
        paint::dialog(cx, frame, words::SETTINGS, 58.0, 120.0);
        self.menu.paint(cx, frame, &|cx, ui, chosen| self.show(cx, ui, chosen));
        paint::notice(cx, frame);
    }

    fn uncover(&mut self, _: &mut Context) {
        self.menu.start_over();
    }
}
