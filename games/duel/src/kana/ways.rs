//! Four ways of writing each character, in a square of 100 with y down. The first is the one that is taught.

use crate::rules::Move;
use hotarubi_core::prelude::*;

/// One movement of the pen.
#[derive(Clone, Copy)]
pub enum Stroke {
    /// From the first point to the last, pulled toward the middle one.
    Curve([[f32; 2]; 3]),
    /// Straight from corner to corner.
    Corners(&'static [[f32; 2]]),
    /// Once round a centre at a radius, clockwise from its foot.
    Ring([f32; 2], f32),
}

use Stroke::{Corners, Curve, Ring};

impl Stroke {
    /// Where the pen is, from 0 at the start to 1 at the end.
    pub fn at(self, share: f32) -> Vec2 {
        match self {
            Curve(points) => {
                let [from, pull, to] = points.map(Vec2::from);
                from.lerp(pull, share).lerp(pull.lerp(to, share), share)
            }
            Corners(points) => {
                let along = share * (points.len() - 1) as f32;
                let corner = (along as usize).min(points.len() - 2);
                Vec2::from(points[corner]).lerp(points[corner + 1].into(), along - corner as f32)
            }
            Ring(center, radius) => Vec2::from(center) + radius * vec2(-sin(TAU * share), cos(TAU * share)),
        }
    }
}

pub type Way = &'static [Stroke];

const DO: [Way; 4] = [
    &[
        Corners(&[[28.0, 4.0], [28.0, 96.0]]),
        Curve([[28.0, 40.0], [52.0, 46.0], [72.0, 62.0]]),
        Corners(&[[58.0, 14.0], [67.0, 29.0]]),
        Corners(&[[73.0, 8.0], [82.0, 23.0]]),
    ],
    // A bare ト, with a flatter branch.
    &[Corners(&[[30.0, 4.0], [30.0, 96.0]]), Curve([[30.0, 40.0], [54.0, 42.0], [74.0, 58.0]])],
    // In a hurry: the branch starts high, and the pen stays down between the ticks.
    &[
        Corners(&[[26.0, 4.0], [26.0, 96.0]]),
        Curve([[26.0, 30.0], [50.0, 32.0], [70.0, 58.0]]),
        Corners(&[[62.0, 12.0], [72.0, 27.0], [73.0, 5.0], [84.0, 20.0]]),
    ],
    // A bare ト as a brush writes it: the stem has an entry, and the branch falls away from it.
    &[Corners(&[[22.0, 4.0], [31.0, 6.0], [32.0, 96.0]]), Curve([[35.0, 30.0], [56.0, 36.0], [70.0, 62.0]])],
];

const PA: [Way; 4] = [
    &[
        Curve([[34.0, 26.0], [28.0, 62.0], [6.0, 88.0]]),
        Curve([[56.0, 26.0], [74.0, 54.0], [86.0, 88.0]]),
        Ring([85.0, 20.0], 11.0),
    ],
    // Wide and low, with short straight legs.
    &[
        Curve([[28.0, 38.0], [20.0, 56.0], [2.0, 72.0]]),
        Curve([[56.0, 36.0], [72.0, 48.0], [82.0, 70.0]]),
        Ring([88.0, 30.0], 10.0),
    ],
    // The circle is large, and touches the right leg.
    &[
        Curve([[32.0, 34.0], [22.0, 60.0], [2.0, 78.0]]),
        Curve([[52.0, 34.0], [74.0, 44.0], [84.0, 76.0]]),
        Ring([82.0, 30.0], 16.0),
    ],
    // Tall, with the legs all but meeting and a small circle.
    &[
        Curve([[36.0, 12.0], [34.0, 60.0], [10.0, 94.0]]),
        Corners(&[[46.0, 16.0], [88.0, 88.0]]),
        Ring([84.0, 16.0], 8.0),
    ],
];

pub const fn ways(kind: Move) -> [Way; 4] {
    match kind {
        Move::Fire => PA,
        Move::Guard => DO,
    }
}
