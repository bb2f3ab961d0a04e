//! Runs a screen that the game draws itself.

use super::items::{self, Offer, Offers, Standing};
use crate::play::Context;
use hotarubi_core::host::{Figure, MenuFacts, MenuHost, OwnScreen};
use hotarubi_core::{MenuItem, Ui};

pub struct Host<'a> {
    cx: &'a Context,
    standing: Standing,
    pub chosen: Option<Offer>,
    pub wants_hints: bool,
}

pub fn show<'a>(cx: &'a Context, ui: &mut Ui, screen: &OwnScreen, standing: Standing) -> Host<'a> {
    let mut host = Host { cx, standing, chosen: None, wants_hints: false };
    let facts =
        MenuFacts { age: cx.screen_age, is_new_best: standing.is_new_best, saved: &cx.session.stored_save };
    screen.0(ui, &mut cx.session.run.menus(&mut host, facts));
    host
}

impl MenuHost for Host<'_> {
    fn items(&self) -> &[MenuItem] {
        self.standing.items(self.cx)
    }

    fn count(&self, item: MenuItem) -> usize {
        Offers::of(self.cx, self.standing, &[item]).len()
    }

    fn show(&mut self, ui: &mut Ui, item: MenuItem) {
        for &offer in &*Offers::of(self.cx, self.standing, &[item]) {
            items::show(self.cx, ui, offer, &mut self.chosen);
        }
    }

    fn choose(&mut self, item: MenuItem) {
        self.chosen = Offers::of(self.cx, self.standing, &[item]).first().copied().filter(Offer::is_button);
    }

    fn show_hints(&mut self) {
        self.wants_hints = true;
    }

    fn best(&self, mode: Option<&str>) -> Option<Figure> {
        let (spec, run) = (&self.cx.session.spec, &self.cx.session.run);
        self.cx
            .session
            .bests
            .get(&spec.modes[mode.map_or(Some(run.mode_index()), |name| spec.mode_index(name))?])
    }
}
