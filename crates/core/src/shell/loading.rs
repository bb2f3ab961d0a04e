//! The progress screen.

use crate::art::palette::{GREY, ORANGE, WHITE};
use crate::draw::Frame;
use crate::game::{Cartridge, Config, Game, Status};
use crate::language::Phrase;
use crate::sim::Tick;
use crate::state::Checksum;
use glam::vec2;
use std::rc::Rc;

pub(crate) const NOT_LOADED: Phrase = Phrase::new("Could not load", "読み込めませんでした：");

/// What stands in for the game until its files have loaded.
pub(super) fn waiting_room(game: &Cartridge) -> Option<Cartridge> {
    let config = game.config.clone();
    (!config.loads.are_ready())
        .then(|| Cartridge::new(Config::clone(&config), move |_| Progress(config.clone())))
}

#[derive(Checksum)]
struct Progress(#[checksum(skip)] Rc<Config>);

impl Game for Progress {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, frame: &mut Frame) {
        let (Config { title, accent, loads, .. }, screen) = (&*self.0, frame.screen());
        frame.overlay(crate::Camera::new(vec2(0.0, 0.0), screen.min_element() / 540.0));
        let title = frame.say(*title);
        frame.text(vec2(0.0, -60.0), title).size(46.0).color(*accent).center().bold().glow(1.0).fit(480.0);
        let mut done = 0.0;
        for load in &loads.needed {
            match load.status() {
                Status::Failed(fault) => {
                    let words = frame.say(NOT_LOADED);
                    frame
                        .text(vec2(0.0, 10.0), format_args!("{words} {fault}"))
                        .color(ORANGE)
                        .center()
                        .wrap(480.0);
                    return;
                }
                Status::Loading(part) => done += part / loads.needed.len() as f32,
                Status::Ready | Status::Empty => done += 1.0 / loads.needed.len() as f32,
            }
        }
        frame.rect(vec2(0.0, 10.0), vec2(320.0, 6.0), WHITE.alpha(0.12)).round(3.0);
        frame.rect(vec2(160.0 * (done - 1.0), 10.0), vec2(320.0 * done, 6.0), *accent).round(3.0).glow(1.0);
        frame.text(vec2(0.0, 44.0), format_args!("{}%", (100.0 * done) as u32)).color(GREY).center();
    }
}
