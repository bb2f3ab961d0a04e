//! The scene behind the list of games.

use hotarubi_core::prelude::*;
use std::rc::Rc;
use stg::Witch;

const HORIZON: Shader = shader!("horizon.wgsl");
const FIREFLIES: u64 = 110;

#[derive(Checksum)]
struct Lobby(#[checksum(skip)] Rc<Witch>);

impl Game for Lobby {
    fn update(&mut self, _tick: &mut Tick) {}

    fn draw(&self, frame: &mut Frame) {
        let (screen, time) = (frame.screen(), frame.time());
        // The terminal covers the left of a wide screen and the top of a tall one.
        let sun = screen * if frame.is_portrait() { vec2(0.5, 0.87) } else { vec2(0.76, 0.6) };
        frame.background(HORIZON, [sun.x, sun.y, 0.0, 0.0]);
        let (place, distance) =
            if frame.is_portrait() { (vec2(0.5, 0.915), 7.6) } else { (vec2(0.79, 0.6), 4.9) };
        frame.camera3d(
            Camera3d::new(vec3(0.0, 0.3, 2.0 * distance), Vec3::ZERO).field_of_view(0.55).target_at(place),
        );
        frame.sun(Witch::sun());
        self.0.draw(frame, Mat4::from_rotation_y(0.15 * sin(0.4 * time) - 0.8));
        for index in 0..FIREFLIES {
            let mut rng = Rng::new(index);
            let (nearness, beat) = (rng.range(0.25..1.0), time * rng.range(0.5..1.1) + rng.range(0.0..99.0));
            let rise = (rng.range(0.0..1.0) + time * 0.025 * nearness).fract();
            let sway = vec2(sin(beat * 0.6) * 34.0, cos(beat * 0.43) * 16.0) * nearness;
            let at = screen * vec2(rng.range(0.0..1.0), 1.05 - rise) + sway;
            let color = LIME.alpha((0.25 + sin(beat * 1.7)).max(0.0) * sin(rise * PI));
            frame.light(at, 6.0 * nearness * nearness + 2.0, color).glow(2.0 * nearness);
        }
    }
}

/// The scene, as a game that is never played.
pub fn cartridge() -> Cartridge {
    let config = Config::new("lobby")
        .title("HOTARUBI")
        .tagline(Phrase::new("Arcade games with huge crowds", "大群のアーケード"))
        .accent(LIME)
        .portrait(540.0, 960.0)
        .look(Look::default().scanlines(0.5))
        .title_music(Track::new(3, Genre::Ambient, Scale::Yonanuki, 76.0))
        .max_agents(0);
    let witch = Rc::new(Witch::default());
    Cartridge::new(config, move |_| Lobby(witch.clone()))
}
