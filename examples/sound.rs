//! Sounds are plain data, and music comes from a seed. A menu plays them.

use hotarubi::prelude::*;

const DRIP: Sound = Sound::new(Wave::Sine, 400.0).sweep_to(1600.0).length(0.12).echo(0.4);
const GROWL: Sound =
    Sound::new(Wave::Saw, 70.0).filter(Filter::LowPass, 900.0).filter_to(120.0).drive(0.6).length(0.8);
const SOUNDS: [(&str, Sound); 4] =
    [("DRIP", DRIP), ("GROWL", GROWL), ("A PRESET", Sound::LEVEL_UP), ("A VOICE", Sound::say("hotaru"))];

#[derive(Default, Checksum)]
struct Board(Menu);

fn areas() -> [Rect; 5] {
    [0.0, 1.0, 2.0, 3.0, 4.0].map(|row| Rect::new(vec2(480.0, 110.0 + 80.0 * row), vec2(420.0, 64.0)))
}

impl Game for Board {
    fn update(&mut self, tick: &mut Tick) {
        match self.0.update(tick, &areas()).map(|chosen| SOUNDS.get(chosen)) {
            Some(Some(&(_, sound))) => tick.play(sound),
            Some(None) => tick.music(Track::new(tick.count(), Genre::Edm, Scale::Yonanuki, 128.0), 1.0),
            None => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.hud();
        let labels = SOUNDS.into_iter().map(|(label, _)| label).chain(["NEW MUSIC"]);
        for (index, (area, label)) in areas().into_iter().zip(labels).enumerate() {
            frame.button(area, label, index == self.0.focus());
        }
    }
}

fn main() {
    run(Config::new("sound").touch(Touch::Pointer), |_| Board::default());
}
