use hotarubi::prelude::*;

#[derive(Default, Checksum)]
struct Catch {
    paddle: Smooth<f32>,
    star: Smooth<Vec2>,
    score: u64,
}

impl Game for Catch {
    fn update(&mut self, tick: &mut Tick) {
        self.paddle.move_to((*self.paddle + tick.input.stick().x * 700.0 * DT).clamp(-420.0, 420.0), tick);
        self.star.move_by(vec2(0.0, 260.0 + 12.0 * self.score as f32) * DT, tick);
        if self.star.distance(vec2(*self.paddle, 230.0)) < 60.0 {
            self.score += 1;
            tick.play(Sound::CHIME);
            tick.burst(*self.star, Burst::sparks(60, GOLD));
            tick.shake(0.4);
            self.star.teleport(vec2(tick.rng.range(-420.0..420.0), -290.0));
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::new(Vec2::ZERO, 1.0));
        let (star, time, color) =
            (frame.now(self.star), frame.time(), Color::hue(0.55 + 0.04 * self.score as f32));
        for ring in 1..16 {
            frame.ring(
                vec2(0.0, 300.0),
                (ring * ring * 4) as f32,
                2.0,
                color.alpha(0.3 + 0.25 * sin(ring as f32 - 3.0 * time)),
            );
        }
        frame.text(Vec2::ZERO, self.score).size(180.0).color(color.alpha(0.5)).center().bold();
        frame.spark(star - vec2(0.0, 150.0), star, 16.0, ORANGE);
        frame.star(star, 22.0, 10.0, 5, GOLD).rotate(4.0 * time).glow(2.0);
        frame.rect(vec2(frame.now(self.paddle), 240.0), vec2(110.0, 14.0), CYAN).round(7.0).glow(1.5);
    }

    fn score(&self) -> u64 {
        self.score
    }

    fn outcome(&self) -> Outcome {
        if self.star.y > 300.0 { Outcome::Lost } else { Outcome::Playing }
    }
}

fn main() {
    run(Config::new("catch").music(Track::new(1, Genre::Edm, Scale::Yonanuki, 128.0)), |_| Catch::default());
}

#[test]
fn the_first_star_falls_on_the_paddle() {
    let mut run = Run::new(&Cartridge::new(Config::new("test"), |_| Catch::default()), Start::new(1));
    run.steps(60);
    assert_eq!(run.score(), 1);
}
