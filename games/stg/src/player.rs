//! The witch's side of the rules: her flight, her charge and her shield.

use crate::shot::Weapon;
use crate::{FIRE, SHIELD, sounds};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

/// Where she can fly. It is the same on every screen: the camera follows her as far as it must.
pub const FIELD: Rect = Rect::new(vec2(0.0, 4.7), vec2(20.0, 7.0));
/// Units a second.
pub const SPEED: f32 = 13.0;
/// The part of the way to the stick's velocity that one tick makes up.
const GRIP: f32 = 0.22;

/// Ticks of holding fire after which light gathers, and after which it is an orb.
pub const GATHER: u32 = ticks(0.2);
pub const CHARGED: u32 = ticks(1.0);

/// One tick of flight. `stick` has y down.
pub fn glide(at: Vec2, velocity: Vec2, stick: Vec2) -> (Vec2, Vec2) {
    let velocity = velocity.blend(stick * vec2(SPEED, -SPEED), GRIP);
    ((at + velocity * DT).clamp(FIELD.min(), FIELD.max()), velocity)
}

#[derive(Checksum, Restore)]
pub struct Player {
    pub at: Smooth<Vec2>,
    pub velocity: Smooth<Vec2>,
    /// Ticks.
    pub charge: u32,
    pub shield: Shield,
}

impl Player {
    pub fn new() -> Self {
        let shield = Shield { state: ShieldState::Down, gauge: Shield::FULL, opening: Tween::default() };
        Self { at: Smooth::new(vec2(0.0, 3.5)), velocity: Smooth::default(), charge: 0, shield }
    }

    /// Returns what she fires.
    pub fn update(&mut self, tick: &mut Tick) -> Option<Weapon> {
        let (at, velocity) = glide(*self.at, *self.velocity, tick.input.stick());
        self.at.move_to(at, tick);
        self.velocity.move_to(velocity, tick);
        self.shield.update(tick);

        let is_free = !self.shield.is_up();
        let spent = tick.input.released(FIRE).then(|| std::mem::take(&mut self.charge));
        if !tick.input.held(FIRE) {
            self.charge = 0;
        } else if is_free {
            self.gather(tick);
        }
        spent.filter(|_| is_free).map(|charge| if charge >= CHARGED { Weapon::Orb } else { Weapon::Ring })
    }

    fn gather(&mut self, tick: &mut Tick) {
        self.charge += 1;
        if self.charge == CHARGED {
            tick.play(sounds::CHARGED);
        }
        if let Some(part) = self.gathered() {
            let (channel, sound) = sounds::CHARGE;
            tick.sustain(channel, sound.pitch(1.0 + 2.0 * part));
        }
    }

    /// How much light has gathered, from 0 to 1, once any has.
    pub fn gathered(&self) -> Option<f32> {
        self.charge.min(CHARGED).checked_sub(GATHER).map(|part| part as f32 / (CHARGED - GATHER) as f32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Checksum, Restore)]
pub enum ShieldState {
    Down,
    Up,
    /// Until the key is up and the gauge can pay for a raising.
    Overheated,
}

#[derive(Checksum, Restore)]
pub struct Shield {
    pub state: ShieldState,
    /// It gains one a tick.
    pub gauge: u32,
    #[checksum(skip)]
    pub opening: Tween<f32>,
}

impl Shield {
    pub const FULL: u32 = ticks(6.0);
    pub const RAISING: u32 = Self::FULL / 4;
    /// It throws off what comes this close, in units.
    pub const RADIUS: f32 = 1.6;
    const DRAIN: u32 = Self::FULL / ticks(3.0);

    pub fn is_up(&self) -> bool {
        self.state == ShieldState::Up
    }

    fn update(&mut self, tick: &mut Tick) {
        use ShieldState::*;
        let (is_held, can_pay) = (tick.input.held(SHIELD), self.gauge > Self::RAISING);
        let (state, gauge) = match self.state {
            Down if is_held && can_pay => (Up, self.gauge - Self::RAISING),
            // Otherwise a held key would raise it for one tick, as soon as the gauge could pay.
            Down if is_held => (Overheated, self.gauge),
            Up if is_held && self.gauge > Self::DRAIN => (Up, self.gauge - Self::DRAIN),
            Up if is_held => (Overheated, 0),
            Overheated if !can_pay || (is_held && !tick.input.released(SHIELD)) => {
                (Overheated, self.gauge + 1)
            }
            _ => (Down, self.gauge + 1),
        };
        self.gauge = gauge.min(Self::FULL);
        match (std::mem::replace(&mut self.state, state), state) {
            (Down, Up) => {
                tick.play(sounds::SHIELD_UP);
                self.opening = Tween::new(0.3, 1.0, 0.15, Ease::OutBack, tick);
            }
            (Down | Up, Overheated) => tick.play(sounds::OVERHEAT),
            _ => {}
        }
        if self.is_up() {
            tick.sustain(sounds::SHIELD_HUM.0, sounds::SHIELD_HUM.1);
        }
    }
}
