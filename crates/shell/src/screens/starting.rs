//! The moment before a run, while its game's slots are read.

use super::page::Page;
use crate::host::Screen;
use crate::play::Context;
use crate::ui::{Go, menu, paint};
use hotarubi_core::Input;

pub struct Starting {
    pub mode: usize,
}

impl Page for Starting {
    fn screen(&self) -> Screen {
        Screen::Waiting
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        if input.pressed(menu::BACK) { menu::go(cx, Go::Title) } else { None }
    }

    fn advance(&mut self, cx: &mut Context, _: f64) -> Option<Go> {
        cx.are_slots_current().then_some(Go::Play(self.mode))
    }

    fn paint(&self, cx: &mut Context) {
        paint::veil(cx, paint::VEIL, 0.0);
    }
}
