//! A pool of bullets, and a timeline that changes their pattern. F3 shows the pool and the hit shapes.

use hotarubi::prelude::*;

/// From each time in seconds, the number of arms.
const PATTERNS: &[(f32, u32)] = &[(0.0, 5), (4.0, 2), (8.0, 9)];

#[derive(Checksum)]
struct Bullet {
    at: Smooth<Vec2>,
    velocity: Vec2,
}

#[derive(Checksum)]
struct Spiral {
    bullets: Pool<Bullet>,
    patterns: Timeline<u32>,
    reload: Timer,
}

impl Game for Spiral {
    fn update(&mut self, tick: &mut Tick) {
        self.patterns.step().for_each(|_| tick.play(Sound::ALARM));
        if let Some(&arms) = self.patterns.current().filter(|_| self.reload.step()) {
            for arm in 0..arms {
                let angle = TAU * arm as f32 / arms as f32 + tick.count() as f32 * 0.03;
                self.bullets.add(Bullet { at: Smooth::default(), velocity: Vec2::from_angle(angle) * 180.0 });
            }
        }
        self.bullets.retain(|bullet| {
            bullet.at.move_by(bullet.velocity * DT, tick);
            bullet.at.length() < 560.0
        });
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::new(Vec2::ZERO, 1.0));
        frame.inspect_pool("bullets", &self.bullets);
        for bullet in self.bullets.iter() {
            let at = frame.now(bullet.at);
            frame.circle(at, 7.0, Color::hue(at.length() / 700.0)).glow(1.5);
            frame.inspect_circle(Circle::new(at, 4.0));
        }
    }
}

fn main() {
    run(Config::new("pool"), |_| Spiral {
        bullets: Pool::new(500),
        patterns: Timeline::new(PATTERNS),
        reload: Timer::every(0.07),
    });
}
