//! 100,000 colliding agents follow the pointer.

use hotarubi::prelude::*;

const SKINS: [Skin; 3] = [Skin::circle(CYAN), Skin::circle(BLUE), Skin::circle(PINK)];
const CAMERA: Camera = Camera::new(Vec2::ZERO, 0.09);

#[derive(Checksum)]
struct Swarm {
    /// Each agent carries the index of its skin.
    crowd: Crowd<u8>,
    target: Vec2,
}

impl Swarm {
    fn new(setup: &mut Setup) -> Self {
        let mut crowd = Crowd::new(100_000);
        for _ in 0..crowd.capacity() {
            let at = setup.rng.direction() * setup.rng.range(1e6..2e7).sqrt();
            let stripe = (at.to_angle() * 6.0 / PI + 6.0) as u8 % 3;
            crowd.spawn(Agent::at(at.into()).speed(300.0), stripe).expect("there is room");
        }
        Self { crowd, target: Vec2::ZERO }
    }
}

impl Game for Swarm {
    fn update(&mut self, tick: &mut Tick) {
        if tick.input.pointer().moved {
            self.target = CAMERA.to_world(tick.input.pointer().position, tick.screen());
        }
        self.crowd.step(self.target.into(), DT);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(CAMERA);
        frame.crowd(&self.crowd, &SKINS, |&stripe| (stripe.into(), Flash::default()));
    }
}

fn main() {
    run(Config::new("crowd").touch(Touch::Pointer), Swarm::new);
}
