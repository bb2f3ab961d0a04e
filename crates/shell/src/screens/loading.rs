//! The wait for a game's files.

use super::page::Page;
use crate::host::Screen;
use crate::play::Context;
use crate::ui::{Go, menu, paint};
use hotarubi_core::host::{Spec, Status};
use hotarubi_core::{Camera, Frame, Input, Phrase, vec2};

pub const NOT_LOADED: Phrase = Phrase::new("Could not load", "読み込めませんでした：");

pub struct Loading;

impl Page for Loading {
    fn screen(&self) -> Screen {
        Screen::Loading
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        if input.pressed(menu::BACK) && cx.catalog.lobby.is_some() {
            menu::choose(cx, Go::Lobby)
        } else {
            None
        }
    }

    fn advance(&mut self, cx: &mut Context, _: f64) -> Option<Go> {
        cx.session.spec.loads.are_ready().then_some(Go::Loaded)
    }

    fn paint(&self, cx: &Context, frame: &mut Frame) {
        let (Spec { title, accent, loads, theme, .. }, screen) = (&*cx.session.spec, frame.screen());
        let colors = frame.colors();
        frame.above_hud(Camera::new(vec2(0.0, 0.0), screen.min_element() / 540.0));
        // A game with a theme must not show the engine's font, and its own has yet to come.
        if theme.is_none() {
            frame
                .text(vec2(0.0, -60.0), title)
                .size(46.0)
                .color(*accent)
                .center()
                .bold()
                .glow(1.0)
                .fit(480.0);
        }
        let mut done = 0.0;
        for load in &loads.needed {
            match load.status() {
                Status::Failed(fault) => {
                    let words = frame.say(NOT_LOADED);
                    frame
                        .text(vec2(0.0, 10.0), format_args!("{words} {fault}"))
                        .color(colors.warning)
                        .center()
                        .wrap(480.0);
                    return;
                }
                Status::Loading(part) => done += part / loads.needed.len() as f32,
                Status::Ready | Status::Empty => done += 1.0 / loads.needed.len() as f32,
            }
        }
        if theme.is_some() {
            frame.rect(vec2(0.0, 0.0), vec2(330.0, 18.0), *accent).stroke(3.0);
            frame.rect(vec2(159.0 * (done - 1.0), 0.0), vec2(318.0 * done, 6.0), *accent);
            return;
        }
        paint::progress(frame, vec2(0.0, 10.0), 320.0, done);
        frame.text(vec2(0.0, 44.0), format_args!("{}%", (100.0 * done) as u32)).color(colors.dim).center();
    }
}
