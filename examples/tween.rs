//! A timer starts tweens, each with another easing.

use hotarubi::prelude::*;

const EASES: [Ease; 5] = [Ease::Linear, Ease::InQuad, Ease::OutCubic, Ease::InOutSine, Ease::OutBack];

#[derive(Checksum)]
struct Race {
    timer: Timer,
    runners: [Tween<f32>; 5],
}

impl Game for Race {
    fn update(&mut self, tick: &mut Tick) {
        if self.timer.step() || tick.count() == 1 {
            self.runners = EASES.map(|ease| Tween::new(280.0, 840.0, 1.2, ease, tick));
        }
    }

    fn draw(&self, frame: &mut Frame) {
        for (lane, (runner, ease)) in self.runners.into_iter().zip(EASES).enumerate() {
            let (at, color) =
                (vec2(frame.now(runner), 110.0 + 80.0 * lane as f32), Color::hue(lane as f32 / 5.0));
            frame.text(vec2(60.0, at.y), format_args!("{ease:?}")).size(28.0);
            frame.spark(vec2(280.0, at.y), at, 20.0, color);
            frame.circle(at, 18.0, color).glow(1.5);
        }
    }
}

fn main() {
    run(Config::new("tween"), |_| Race { timer: Timer::every(2.0), runners: Default::default() });
}
