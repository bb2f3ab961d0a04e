//! Other hands' versions of a gesture, made up from one.

use crate::strokes::{Bounds, distance};
use std::f32::consts::TAU;

/// A straight line is cut into pieces of about this share of the gesture's size, so that a warp can bend it.
const PIECE: f64 = 0.05;

/// A change to a gesture: a warp, a stretch and a rotation, in that order, about its middle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Distortion {
    rotation: f32,
    stretch: f32,
    warp: f32,
    phases: [f32; 2],
}

impl Distortion {
    /// No change.
    pub const NONE: Self = Self { rotation: 0.0, stretch: 0.0, warp: 0.0, phases: [0.0; 2] };

    /// Turns it clockwise.
    pub const fn rotate(self, radians: f32) -> Self {
        Self { rotation: radians, ..self }
    }

    /// Makes it wider by this share, or narrower if that is negative.
    pub const fn stretch(self, share: f32) -> Self {
        Self { stretch: share, ..self }
    }

    /// Bends it by two smooth waves, each moving points by up to this share of its size.
    pub const fn warp(self, share: f32) -> Self {
        Self { warp: share, ..self }
    }

    /// One that `seed` picks, with no more rotation, stretch or warp either way than this has.
    pub fn random(self, seed: u64) -> Self {
        let [rotation, stretch, warp, across, down] = [1, 2, 3, 4, 5].map(|index: u64| {
            let mut bits = seed.wrapping_mul(5).wrapping_add(index);
            for _ in 0..3 {
                bits = (bits ^ (bits >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            }
            (bits >> 40) as f32 / (1 << 23) as f32 - 1.0
        });
        Self {
            rotation: self.rotation * rotation,
            stretch: self.stretch * stretch,
            warp: self.warp * warp,
            phases: [across, down].map(|turns| turns * TAU / 2.0),
        }
    }

    /// The changed gesture, at about the same size and place. Points that are not finite are left out.
    pub fn apply<S: AsRef<[[f32; 2]]>>(self, strokes: &[S]) -> Vec<Vec<[f32; 2]>> {
        let finite = |stroke: &S| -> Vec<_> {
            let points = stroke.as_ref().iter().filter(|[x, y]| x.is_finite() && y.is_finite());
            points.map(|point| point.map(f64::from)).collect()
        };
        let bounds = Bounds::of(strokes.iter().flat_map(finite));
        let (center, size) = (bounds.center, bounds.longer_side().max(f64::MIN_POSITIVE));
        let (sin, cos) = libm::sincosf(self.rotation);
        let moved = |point: [f64; 2]| {
            let [x, y] = [0, 1].map(|axis| ((point[axis] - center[axis]) / size) as f32);
            let wave = |along: f32, phase: f32| self.warp * libm::sinf(0.75 * TAU * along + phase);
            let [x, y] = [(x + wave(y, self.phases[0])) * (1.0 + self.stretch), y + wave(x, self.phases[1])];
            let turned = [x * cos - y * sin, x * sin + y * cos];
            [0, 1].map(|axis| (center[axis] + f64::from(turned[axis]) * size) as f32)
        };
        let distort = |points: Vec<[f64; 2]>| {
            let mut stroke = Vec::from_iter(points.first().copied().map(moved));
            for (&from, &to) in points.iter().zip(points.iter().skip(1)) {
                let pieces = (distance(from, to) / size / PIECE) as u32 + 1;
                let shares = (1..=pieces).map(|piece| f64::from(piece) / f64::from(pieces));
                stroke.extend(
                    shares
                        .map(|share| moved([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share))),
                );
            }
            stroke
        };
        strokes.iter().map(finite).map(distort).collect()
    }
}
