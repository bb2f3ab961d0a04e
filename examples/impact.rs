//! Makes a blow feel heavy: a flash, sparks, a shockwave, shake and hit-stop. Press Enter.

use hotarubi::prelude::*;

const MIDDLE: Vec2 = vec2(480.0, 270.0);

#[derive(Default, Checksum)]
struct Target(Flash);

impl Game for Target {
    fn update(&mut self, tick: &mut Tick) {
        if tick.input.pressed(Action::CONFIRM) || tick.input.pointer().pressed {
            self.0.start(tick);
            tick.play(Sound::EXPLOSION);
            tick.burst(MIDDLE, Burst::sparks(160, GOLD).speed(900.0));
            tick.burst(MIDDLE, Burst::embers(60, RED).speed(400.0).gravity(300.0));
            tick.ripple(MIDDLE, 420.0, ORANGE);
            tick.float_number(MIDDLE - vec2(0.0, 90.0), 999, WHITE);
            tick.shake(0.7);
            tick.hit_stop(0.08);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let flash = frame.now(self.0);
        frame.polygon(MIDDLE, 60.0, 6, RED).glow(1.0).flash(flash);
    }

    fn bot(&self, bot: &mut Bot) {
        bot.hold(Action::CONFIRM);
    }
}

fn main() {
    run(Config::new("impact").actions(&[Action::CONFIRM]), |_| Target::default());
}
