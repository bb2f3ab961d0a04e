//! Every kind of shape. All of them are one draw.

use hotarubi::prelude::*;

#[derive(Checksum)]
struct Shapes;

impl Game for Shapes {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, frame: &mut Frame) {
        let (at, time) =
            (|column: f32, row: f32| vec2(120.0 + 180.0 * column, 170.0 + 200.0 * row), frame.time());
        let slant = vec2(55.0, -40.0);
        frame.circle(at(0.0, 0.0), 50.0, RED).glow(1.0);
        frame.ring(at(1.0, 0.0), 50.0, 8.0, ORANGE).glow(1.0);
        frame.rect(at(2.0, 0.0), vec2(110.0, 80.0), GOLD).round(14.0).stroke(4.0).rotate(time).glow(1.0);
        frame.polygon(at(3.0, 0.0), 56.0, 6, LIME).rotate(-time);
        frame.star(at(4.0, 0.0), 62.0, 26.0, 5, GREEN).glow(2.0);
        frame.capsule(at(0.0, 1.0) - slant, at(0.0, 1.0) + slant, 30.0, CYAN);
        frame.spark(at(1.0, 1.0) - slant, at(1.0, 1.0) + slant, 24.0, SKY);
        frame.beam(at(2.0, 1.0) - slant, at(2.0, 1.0) + slant, 36.0, BLUE);
        frame.shockwave(at(3.0, 1.0), 50.0 + 15.0 * sin(3.0 * time), 24.0, VIOLET);
        frame.light(at(4.0, 1.0), 100.0, PINK);
    }
}

fn main() {
    run(Config::new("shapes"), |_| Shapes);
}
