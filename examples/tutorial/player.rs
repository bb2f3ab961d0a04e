//! The tutorial, step 1: a player.

use hotarubi::prelude::*;

#[derive(Checksum)]
struct Horde {
    player: Smooth<Vec2>,
}

impl Game for Horde {
    fn update(&mut self, tick: &mut Tick) {
        self.player.move_by(tick.input.stick() * 190.0 * DT, tick);
    }

    fn draw(&self, frame: &mut Frame) {
        let player = frame.now(self.player);
        frame.camera(Camera::new(Vec2::ZERO, 0.8));
        frame.light(player, 420.0, BLUE.alpha(0.25));
        frame.circle(player, 12.0, LIME).glow(2.0);
    }
}

fn main() {
    run(Config::new("horde"), |_| Horde { player: Smooth::default() });
}
