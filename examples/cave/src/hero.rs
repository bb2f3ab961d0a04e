//! How the spirit runs and jumps. Lengths are pixels (a tile is 16), and times are seconds.

use hotarubi::assets::Sheet;
use hotarubi::prelude::*;

pub const JUMP: Action =
    Action::new("jump", Phrase::plain("Jump")).keys(&[Key::Space, Key::Z]).buttons(&[Button::South]);

const SIZE: Vec2 = vec2(8.0, 12.0); // Smaller than the picture, so that near misses miss.
const RUN_SPEED: f32 = 100.0;
const ACCELERATION: f32 = 1000.0;
const GRAVITY: f32 = 900.0;
const JUMP_SPEED: f32 = 310.0; // Just clears three tiles.
const HOP_SPEED: f32 = 110.0; // Letting go of the button cuts a jump down to this.
const FALL_SPEED: f32 = 320.0;
const COYOTE_TIME: f32 = 0.1; // A jump still works this long after leaving a ledge,
const BUFFER_TIME: f32 = 0.12; // and a press is kept this long before landing.

#[derive(Default, Checksum)]
pub struct Hero {
    pub at: Smooth<Vec2>,
    pub velocity: Vec2,
    pub is_grounded: bool,
    faces_left: bool,
    is_jumping: bool,
    coyote_left: f32,
    buffer_left: f32,
}

impl Hero {
    pub fn standing_on(feet: Vec2) -> Self {
        Self { at: Smooth::new(feet - vec2(0.0, SIZE.y / 2.0)), ..Self::default() }
    }

    pub fn area(&self) -> Rect {
        Rect::new(*self.at, SIZE)
    }

    /// Unlike a jump, a bounce is not cut short by letting go.
    pub fn bounce(&mut self, speed: f32) {
        (self.velocity.y, self.is_jumping, self.coyote_left) = (-speed, false, 0.0);
    }

    pub fn update(&mut self, ground: &TileGrid, jump_sound: Sound, tick: &mut Tick) {
        // Doubled, so that a diagonal runs at full speed too.
        let steer = (tick.input.stick().x * 2.0).clamp(-1.0, 1.0);
        self.velocity.x += (steer * RUN_SPEED - self.velocity.x).clamp(-ACCELERATION * DT, ACCELERATION * DT);
        self.velocity.y = (self.velocity.y + GRAVITY * DT).min(FALL_SPEED);
        if steer != 0.0 {
            self.faces_left = steer < 0.0;
        }

        self.buffer_left = if tick.input.pressed(JUMP) { BUFFER_TIME } else { self.buffer_left - DT };
        if self.coyote_left > 0.0 && self.buffer_left > 0.0 {
            self.bounce(JUMP_SPEED);
            (self.is_jumping, self.buffer_left) = (true, 0.0);
            tick.play(jump_sound);
        }
        if self.is_jumping && !tick.input.held(JUMP) {
            self.velocity.y = self.velocity.y.max(-HOP_SPEED);
        }

        let slide = ground.slide(self.area(), self.velocity * DT);
        self.at.move_to(slide.center, tick);
        self.is_grounded = slide.is_grounded;
        self.coyote_left = if slide.is_grounded { COYOTE_TIME } else { self.coyote_left - DT };
        if slide.is_grounded || slide.hit_ceiling {
            self.velocity.y = 0.0;
        }
    }

    pub fn draw(&self, sheet: &Sheet, frame: &mut Frame) {
        let tag = match self.is_grounded {
            true if self.velocity.x == 0.0 => "idle",
            true => "run",
            false if self.velocity.y < 0.0 => "jump",
            false => "fall",
        };
        let (feet, time) = (frame.now(self.at) + vec2(0.0, SIZE.y / 2.0), frame.time());
        frame.sprite(sheet.play(tag, time), feet).pivot(vec2(0.5, 1.0)).flip(self.faces_left, false);
    }
}
