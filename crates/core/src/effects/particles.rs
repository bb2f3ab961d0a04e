//! Sparks, shockwaves and floating text. Each is worked out from its age, so a tick spends nothing on them.

use crate::art::Color;
use crate::art::palette::WHITE;
use crate::draw::Frame;
use crate::language::Phrase;
use crate::math::{Blend, DT, Ease, Rng, TAU};
use glam::{Vec2, vec2};

const LAYER: i8 = 100;
const RIPPLE_SECONDS: f32 = 0.5;
const FLOAT_SECONDS: f32 = 0.9;

/// A description of particles thrown at once. Hand it to [`Tick::burst`](crate::Tick::burst).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Burst {
    pub(super) count: u32,
    pub(super) color: Color,
    pub(super) speed: f32,
    pub(super) size: f32,
    pub(super) life: f32,
    heading: Vec2,
    spread: f32,
    pub(super) gravity: f32,
    pub(super) is_spark: bool,
}

impl Burst {
    /// Streaks that fly out fast in every direction.
    pub const fn sparks(count: u32, color: Color) -> Self {
        let (speed, size, life) = (260.0, 2.0, 0.45);
        Self { count, color, speed, size, life, heading: Vec2::X, spread: TAU, gravity: 0.0, is_spark: true }
    }

    /// Soft dots that drift and fade.
    pub const fn embers(count: u32, color: Color) -> Self {
        Self { speed: 70.0, size: 3.0, life: 0.8, is_spark: false, ..Self::sparks(count, color) }
    }

    /// The speed of the fastest, in world units a second. They slow to a stop.
    pub const fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Their radius, in world units.
    pub const fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// How long the longest lives, in seconds.
    pub const fn life(self, life: f32) -> Self {
        Self { life, ..self }
    }

    /// Throws them in a fan `spread` radians wide around `heading`.
    pub fn toward(self, heading: Vec2, spread: f32) -> Self {
        Self { heading: heading.normalize_or(Vec2::X), spread, ..self }
    }

    /// Pulls them down, in world units a second squared.
    pub const fn gravity(self, gravity: f32) -> Self {
        Self { gravity, ..self }
    }
}

/// A fixed number of items, where a new one replaces the oldest.
pub(super) struct Ring<T, Place = Vec2> {
    items: Vec<Born<T, Place>>,
    oldest: usize,
}

pub(super) struct Born<T, Place> {
    pub on: u32,
    pub life: f32,
    pub at: Place,
    pub color: Color,
    pub detail: T,
}

impl<T, Place> Ring<T, Place> {
    pub fn new(capacity: usize) -> Self {
        Self { items: Vec::with_capacity(capacity), oldest: 0 }
    }

    pub fn capacity(&self) -> usize {
        self.items.capacity()
    }

    pub fn add(&mut self, item: Born<T, Place>) {
        if self.items.len() < self.items.capacity() {
            self.items.push(item);
        } else if let Some(oldest) = self.items.get_mut(self.oldest) {
            *oldest = item;
            self.oldest = (self.oldest + 1) % self.items.len();
        }
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.oldest = 0;
    }

    /// Each living item, with the part of its life that has passed.
    pub fn living(&self, clock: u32, blend: f32) -> impl Iterator<Item = (&Born<T, Place>, f32)> {
        let aged =
            self.items.iter().map(move |item| (item, ((clock - item.on) as f32 + blend) * DT / item.life));
        aged.filter(|(_, spent)| (0.0..1.0).contains(spent))
    }
}

struct Motion {
    velocity: Vec2,
    gravity: f32,
    size: f32,
    is_spark: bool,
}

pub(crate) struct Particles {
    pub clock: u32,
    rng: Rng,
    motes: Ring<Motion>,
    /// Each has its final radius.
    ripples: Ring<f32>,
    floats: Ring<(Phrase, Option<u32>)>,
}

impl Particles {
    pub fn new(capacity: usize) -> Self {
        Self {
            clock: 0,
            rng: Rng::new(0),
            motes: Ring::new(capacity),
            ripples: Ring::new(64),
            floats: Ring::new(96),
        }
    }

    pub fn usage(&self) -> usize {
        self.motes.living(self.clock, 0.0).count()
    }

    pub fn reset(&mut self) {
        (self.clock, self.rng) = (0, Rng::new(0));
        self.motes.clear();
        self.ripples.clear();
        self.floats.clear();
    }

    pub fn burst(&mut self, at: Vec2, burst: Burst) {
        let Burst { color, gravity, is_spark, .. } = burst;
        for _ in 0..(burst.count as usize).min(self.motes.capacity()) {
            let heading = burst.heading.rotate(Vec2::from_angle(self.rng.range(-0.5..0.5) * burst.spread));
            let velocity = heading * burst.speed * self.rng.range(0.25..1.0);
            let (size, life) =
                (burst.size * self.rng.range(0.6..1.2), burst.life * self.rng.range(0.55..1.0));
            self.motes.add(Born {
                on: self.clock,
                life,
                at,
                color,
                detail: Motion { velocity, gravity, size, is_spark },
            });
        }
    }

    pub fn ripple(&mut self, at: Vec2, radius: f32, color: Color) {
        self.ripples.add(Born { on: self.clock, life: RIPPLE_SECONDS, at, color, detail: radius });
    }

    pub fn float(&mut self, at: Vec2, text: Phrase, number: Option<u32>, color: Color) {
        self.floats.add(Born { on: self.clock, life: FLOAT_SECONDS, at, color, detail: (text, number) });
    }

    pub fn draw(&self, frame: &mut Frame, blend: f32) {
        for (ripple, spent) in self.ripples.living(self.clock, blend) {
            let radius = ripple.detail * Ease::OutCubic.apply(spent);
            let color = ripple.color.alpha((1.0 - spent) * (1.0 - spent));
            frame.shockwave(ripple.at, radius, radius * 0.3, color).layer(LAYER);
        }
        for (mote, spent) in self.motes.living(self.clock, blend) {
            let Motion { velocity, gravity, size, is_spark } = mote.detail;
            let (age, left) = (spent * mote.life, 1.0 - spent);
            let at = mote.at + velocity * age * (1.0 - spent / 2.0) + vec2(0.0, gravity * age * age / 2.0);
            let color = mote.color.alpha(2.0 * left);
            if is_spark {
                let tail = (velocity * left + vec2(0.0, gravity * age)) * 0.06;
                frame.spark(at - tail, at, 2.0 * size * (0.4 + 0.6 * left), color).layer(LAYER);
            } else {
                frame.light(at, 3.0 * size * (0.4 + 0.6 * left), color).glow(1.0).layer(LAYER);
            }
        }
        // Text keeps its size on screen whatever the zoom.
        let pixel = 1.0 / frame.zoom();
        for (float, spent) in self.floats.living(self.clock, blend) {
            let at = float.at - vec2(0.0, 34.0 * pixel * Ease::OutCubic.apply(spent));
            let pop = pixel * 0.6.blend(1.0, Ease::OutBack.apply(spent * 5.0));
            let (words, color) = (frame.say(float.detail.0), float.color.alpha(3.0 - 3.0 * spent));
            let text = match float.detail.1 {
                Some(number) => frame.text(at, number).size(15.0 * pop),
                None => frame.text(at, words).size(22.0 * pop),
            };
            text.color(WHITE.blend(color, (spent * 6.0).min(1.0)))
                .center()
                .bold()
                .outline(2.0 * pixel)
                .layer(LAYER + 1);
        }
    }
}
