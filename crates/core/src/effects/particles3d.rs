//! Particles in 3D.

use super::particles::{Born, Burst, Ring};
use crate::draw::Frame;
use crate::math::Rng;
use glam::Vec3;

/// A [`Burst`]'s figures suit pixels. In 3D, one unit counts as this many.
const PIXELS_PER_UNIT: f32 = 20.0;

struct Motion {
    velocity: Vec3,
    gravity: f32,
    size: f32,
    is_spark: bool,
}

pub(crate) struct Particles3d {
    rng: Rng,
    motes: Ring<Motion, Vec3>,
    /// Set by the first burst, so that a game with none links none of the drawing.
    painter: Option<fn(&Self, &mut Frame, u32, f32)>,
}

impl Particles3d {
    pub fn new(capacity: usize) -> Self {
        Self { rng: Rng::new(0), motes: Ring::new(capacity), painter: None }
    }

    pub fn reset(&mut self) {
        self.rng = Rng::new(0);
        self.motes.clear();
    }

    pub fn draw(&self, frame: &mut Frame, clock: u32, blend: f32) {
        if let Some(paint) = self.painter.filter(|_| frame.list.space.camera.is_some()) {
            paint(self, frame, clock, blend);
        }
    }

    fn paint(&self, frame: &mut Frame, clock: u32, blend: f32) {
        for (mote, spent) in self.motes.living(clock, blend) {
            let Motion { velocity, gravity, size, is_spark } = mote.detail;
            let (age, left) = (spent * mote.life, 1.0 - spent);
            let at = mote.at + velocity * age * (1.0 - spent / 2.0) - Vec3::Y * gravity * age * age / 2.0;
            let (color, size) = (mote.color.alpha(2.0 * left), size * (0.4 + 0.6 * left));
            if is_spark {
                let tail = (velocity * left - Vec3::Y * gravity * age) * 0.06;
                frame.line3d(at - tail, at, size, color).additive().glow(1.5);
            } else {
                frame.light3d(at, 3.0 * size / PIXELS_PER_UNIT, color).glow(1.0);
            }
        }
    }

    pub fn burst(&mut self, on: u32, at: Vec3, drift: Vec3, burst: Burst) {
        let Self { rng, motes, painter } = self;
        *painter = Some(Particles3d::paint);
        let Burst { color, is_spark, .. } = burst;
        for _ in 0..(burst.count as usize).min(motes.capacity()) {
            let depth = rng.range(-1.0..1.0);
            let heading = (rng.direction() * (1.0 - depth * depth).sqrt()).extend(depth);
            let velocity = drift + heading * burst.speed / PIXELS_PER_UNIT * rng.range(0.25..1.0);
            let (size, life) = (burst.size * rng.range(0.6..1.2), burst.life * rng.range(0.55..1.0));
            let detail = Motion { velocity, gravity: burst.gravity / PIXELS_PER_UNIT, size, is_spark };
            motes.add(Born { on, life, at, color, detail });
        }
    }
}
