//! A count that lasts between visits. It needs `serde` with `derive`.

use hotarubi::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Default, Checksum, Serialize, Deserialize)]
struct Jar {
    fireflies: u32,
}

impl Save for Jar {
    const VERSION: u32 = 1;
}

impl Game for Jar {
    fn update(&mut self, tick: &mut Tick) {
        if tick.input.pressed(Action::CONFIRM) || tick.input.pointer().pressed {
            self.fireflies += 1;
            tick.play(Sound::GEM);
            tick.save(self).expect("a jar is small");
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.rect(vec2(480.0, 300.0), vec2(280.0, 340.0), SKY).round(50.0).stroke(3.0).glow(0.6);
        frame.text(vec2(480.0, 80.0), self.fireflies).size(56.0).center().bold();
        for firefly in 0..self.fireflies.min(500) {
            let phase = firefly as f32 * 7.0 + frame.time();
            frame
                .circle(vec2(480.0 + 115.0 * sin(0.9 * phase), 300.0 + 140.0 * sin(0.37 * phase)), 4.0, LIME)
                .glow(3.0);
        }
    }

    fn bot(&self, bot: &mut Bot) {
        bot.tap(Action::CONFIRM);
    }
}

fn main() {
    run(Config::new("save").actions(&[Action::CONFIRM]).save::<Jar>(), |setup| setup.load::<Jar>());
}
