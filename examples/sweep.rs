//! A swept ball never tunnels, at any speed.

use hotarubi::prelude::*;

const RADIUS: f32 = 10.0;
const WALLS: [Rect; 6] = [
    Rect::new(vec2(480.0, 30.0), vec2(900.0, 4.0)),
    Rect::new(vec2(480.0, 510.0), vec2(900.0, 4.0)),
    Rect::new(vec2(30.0, 270.0), vec2(4.0, 480.0)),
    Rect::new(vec2(930.0, 270.0), vec2(4.0, 480.0)),
    Rect::new(vec2(330.0, 220.0), vec2(4.0, 200.0)),
    Rect::new(vec2(660.0, 330.0), vec2(200.0, 4.0)),
];

#[derive(Checksum)]
struct Ball {
    at: Smooth<Vec2>,
    velocity: Vec2,
}

impl Game for Ball {
    fn update(&mut self, tick: &mut Tick) {
        let motion = self.velocity * DT;
        let hit = Circle::new(*self.at, RADIUS).sweep_all(motion, WALLS.map(|wall| ((), wall)));
        self.at.move_by(motion * hit.map_or(1.0, |(_, contact)| contact.fraction), tick);
        if let Some((_, contact)) = hit {
            self.velocity = self.velocity.reflect(contact.normal);
            tick.play(Sound::BOUNCE);
            tick.burst(*self.at, Burst::sparks(30, GOLD).toward(contact.normal, PI));
        }
        tick.burst(*self.at, Burst::embers(3, ORANGE).speed(10.0).life(1.2));
    }

    fn draw(&self, frame: &mut Frame) {
        for wall in WALLS {
            frame.rect(wall.center, wall.size, CYAN).glow(1.0);
        }
        frame.circle(frame.now(self.at), RADIUS, WHITE).glow(2.0);
    }
}

fn main() {
    run(Config::new("sweep"), |_| Ball {
        at: Smooth::new(vec2(100.0, 100.0)),
        velocity: vec2(1900.0, 1150.0),
    });
}
