//! The moment before a run, while its game's slots are read.

use super::page::Page;
use crate::host::Screen;
use crate::play::Context;
use crate::ui::{Go, menu, paint};
use hotarubi_core::{Frame, Input};

pub struct Starting {
    pub mode: usize,
}

impl Page for Starting {
    fn screen(&self) -> Screen {
        Screen::Waiting
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        if input.pressed(menu::BACK) { menu::choose(cx, Go::Title) } else { None }
    }

    fn advance(&mut self, cx: &mut Context, _: f64) -> Option<Go> {
        cx.are_slots_current().then_some(Go::Play(self.mode))
    }

    fn paint(&self, cx: &Context, frame: &mut Frame) {
        paint::veil(cx, frame, paint::VEIL, 0.0);
    }
}
