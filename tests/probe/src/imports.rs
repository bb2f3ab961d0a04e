//! A game made of other tools' files, which the tests serve.

use hotarubi::assets::{Asset, Levels, Map, Sheet};
use hotarubi::prelude::*;
use std::rc::Rc;

#[derive(Checksum)]
struct Imports {
    town: Rc<Map>,
    levels: Rc<Levels>,
    dot: Rc<Sheet>,
    tune: Track,
}

impl Game for Imports {
    fn update(&mut self, tick: &mut Tick) {
        if tick.input.pressed(Action::UP) {
            tick.music(self.tune, 0.0);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::new(vec2(100.0, 50.0), 2.0));
        self.town.draw(frame);
        self.levels.map("Second").draw(frame);
        frame.sprite(self.dot.play("", frame.time()), vec2(200.0, 50.0)).scale(20.0);
    }
}

pub fn cartridge() -> Cartridge {
    let (town, levels) = (Asset::<Map>::new("files/town.tmj"), Asset::<Levels>::new("files/world.ldtk"));
    let (dot, tune) = (Asset::<Sheet>::new("files/dot.aseprite"), Asset::<Clip>::new("files/tune.mp3"));
    let config = Config::new("imports").look(Look::PLAIN).load(&town).load(&levels).load(&dot).load(&tune);
    Cartridge::new(config, move |_| Imports {
        town: town.get(),
        levels: levels.get(),
        dot: dot.get(),
        tune: tune.track(),
    })
}
