//! Sprites that bounce about the screen. `pixi.mjs` is the same scene.

use hotarubi::prelude::*;

const COUNT: usize = 100_000;
const SCREEN: Vec2 = vec2(960.0, 540.0);

#[derive(Checksum)]
struct Bounce {
    places: Vec<Vec2>,
    /// In pixels a tick.
    velocities: Vec<Vec2>,
    sprite: Sprite,
    is_one_by_one: bool,
}

impl Game for Bounce {
    fn update(&mut self, _: &mut Tick) {
        for (place, velocity) in self.places.iter_mut().zip(&mut self.velocities) {
            *place += *velocity;
            velocity.x = if place.x < 0.0 || place.x > SCREEN.x { -velocity.x } else { velocity.x };
            velocity.y = if place.y < 0.0 || place.y > SCREEN.y { -velocity.y } else { velocity.y };
        }
    }

    fn draw(&self, frame: &mut Frame) {
        if self.is_one_by_one {
            self.places.iter().for_each(|&place| _ = frame.sprite(&self.sprite, place));
        } else {
            frame.sprites(&self.sprite, self.places.iter().copied());
        }
    }
}

pub fn cartridge() -> Cartridge {
    const MODES: &[Mode] =
        &[Mode::new("copies", Phrase::plain("COPIES")), Mode::new("one-by-one", Phrase::plain("ONE BY ONE"))];
    let mut plain = Look::default();
    (plain.backdrop, plain.bloom, plain.aberration, plain.vignette, plain.scanlines) =
        (BLACK, 0.0, 0.0, 0.0, 0.0);
    Cartridge::new(Config::new("sprites").modes(MODES).look(plain).max_sprites(COUNT), |setup| {
        let mut state = 1_u32;
        // Whole 256ths, so that the sums are exact in either width of float.
        let mut random = |range: f32| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            ((state >> 8) % (range * 256.0) as u32) as f32 / 256.0
        };
        let mut start = || (vec2(random(SCREEN.x), random(SCREEN.y)), vec2(random(6.0), random(6.0)) - 3.0);
        let (places, velocities) = (0..COUNT).map(|_| start()).unzip();
        let sprite = Sprite::new(&Texture::new(2, 2, vec![255; 16]).nearest());
        Bounce { places, velocities, sprite, is_one_by_one: setup.mode() == "one-by-one" }
    })
}
