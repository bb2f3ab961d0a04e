//! The tutorial, step 2: a crowd.

use hotarubi::prelude::*;
use hotarubi::{Army, Order};

const SKINS: [Skin; 1] = [Skin::circle(RED).eyes()];

/// What each agent of the army carries.
#[derive(Clone, Copy, Checksum)]
struct Enemy {
    health: i32,
    flash: Flash,
}

#[derive(Checksum)]
struct Horde {
    player: Smooth<Vec2>,
    army: Army<Enemy>,
}

impl Horde {
    fn spawn(&mut self, tick: &mut Tick) {
        for _ in 0..2 + tick.count() / 300 {
            let at = *self.player + tick.rng.direction() * 720.0;
            let agent = Agent::new(at).speed(tick.rng.range(70.0..120.0));
            // A full army refuses, which is fine here.
            let _ = self.army.spawn(agent, Enemy { health: 2, flash: Flash::default() });
        }
    }
}

impl Game for Horde {
    fn update(&mut self, tick: &mut Tick) {
        self.player.move_by(tick.input.stick() * 190.0 * DT, tick);
        self.spawn(tick);
        self.army.command(0, Order::rush(*self.player));
        self.army.step(DT);
    }

    fn draw(&self, frame: &mut Frame) {
        let player = frame.now(self.player);
        frame.camera(Camera::new(player, 0.8));
        frame.light(player, 420.0, BLUE.alpha(0.25));
        frame.crowd(&self.army, &SKINS, |enemy| (0, enemy.flash)).facing(player).lit(320.0);
        frame.circle(player, 12.0, LIME).glow(2.0);
    }
}

fn main() {
    run(Config::new("horde"), |_| Horde { player: Smooth::default(), army: Army::new(20_000) });
}
