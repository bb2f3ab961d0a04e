//! How a ball flies and bounces.

use crate::wall::{COURT, Stuff, Wall};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

pub const RADIUS: f32 = 7.0;
/// From the vertical, off the very end of the paddle, in radians.
pub const WIDEST_ANGLE: f32 = 1.08;
/// The least of a heading that is up or down: the sine of 17°.
pub const LEAST_CLIMB: f32 = 0.3;
/// A ball leaves what it hit by this much, so that rounding cannot make it touch the next brick along.
const SKIN: f32 = 0.01;

/// Left, right and top. They run on below the court, where a ball is lost.
const SIDES: [Rect; 3] = [
    Rect::new(vec2(-COURT.size.x, 0.0), vec2(COURT.size.x, 3.0 * COURT.size.y)),
    Rect::new(vec2(COURT.size.x, 0.0), vec2(COURT.size.x, 3.0 * COURT.size.y)),
    Rect::new(vec2(0.0, -COURT.size.y), vec2(3.0 * COURT.size.x, COURT.size.y)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    Side,
    Paddle,
    Brick(usize),
}

/// All balls share one speed, so a bounce changes only the heading, which has length 1.
#[derive(Clone, Copy, Debug, Checksum, Restore)]
pub struct Flight {
    pub at: Vec2,
    pub heading: Vec2,
}

impl Flight {
    /// Flies until it hits something or has used up `distance`. A ball that `pierces` is not turned by bricks
    /// that can break, so the caller must remove those.
    pub fn fly(&mut self, distance: &mut f32, wall: &Wall, paddle: Rect, pierces: bool) -> Option<Hit> {
        let (ball, motion) = (Circle::new(self.at, RADIUS), self.heading * *distance);
        let path = Rect::new(self.at + motion / 2.0, motion.abs()).grown(RADIUS + 1.0);
        let bricks = wall.bricks().map(|(index, _)| (Hit::Brick(index), Wall::area(index)));
        let solids = SIDES.map(|side| (Hit::Side, side)).into_iter().chain(bricks);
        let contact = ball.sweep_all(motion, solids.filter(|solid| path.overlaps(solid.1)));
        let fraction = contact.map_or(1.0, |(_, contact)| contact.fraction);

        // The paddle lets a rising ball through, and saves a falling one that it has been moved onto.
        let caught = if ball.overlaps_rect(paddle) {
            Some(0.0)
        } else {
            ball.sweep(motion, paddle).map(|hit| hit.fraction)
        };
        let caught = caught.filter(|&when| self.heading.y > 0.0 && when <= fraction);
        self.at += motion * caught.unwrap_or(fraction);
        *distance *= 1.0 - caught.unwrap_or(fraction);
        if caught.is_some() {
            self.heading = off_paddle((self.at.x - paddle.center.x) / (paddle.size.x / 2.0));
            return Some(Hit::Paddle);
        }
        let (hit, contact) = contact?;
        let is_soft = |index: usize| wall.0[index].is_some_and(|brick| brick.stuff != Stuff::Steel);
        if !matches!(hit, Hit::Brick(index) if pierces && is_soft(index)) {
            self.at += contact.normal * SKIN;
            self.heading = steepened(self.heading.reflect(contact.normal), contact.normal);
        }
        Some(hit)
    }
}

/// The heading off the paddle, from -1 at its left end to 1 at its right.
pub fn off_paddle(offset: f32) -> Vec2 {
    let angle = offset.clamp(-1.0, 1.0) * WIDEST_ANGLE;
    vec2(sin(angle), -cos(angle))
}

/// The nearest heading that is not nearly flat, and still leads out along `normal`.
pub fn steepened(heading: Vec2, normal: Vec2) -> Vec2 {
    if heading.y.abs() >= LEAST_CLIMB {
        return heading.normalize();
    }
    let steep = vec2((1.0 - LEAST_CLIMB * LEAST_CLIMB).sqrt(), LEAST_CLIMB).copysign(heading);
    if steep.dot(normal) >= 0.0 { steep } else { vec2(steep.x, -steep.y) }
}

#[derive(Clone, Copy, Debug, Checksum, Restore)]
pub struct Ball {
    pub flight: Flight,
    #[checksum(skip)]
    pub drawn_at: Smooth<Vec2>,
    /// Where it was on the last few ticks, latest first.
    #[checksum(skip)]
    pub trail: [Vec2; 10],
}

impl Ball {
    pub fn new(at: Vec2, heading: Vec2) -> Self {
        Self { flight: Flight { at, heading }, drawn_at: Smooth::new(at), trail: [at; 10] }
    }

    /// Brings the picture up to date with the flight.
    pub fn trace(&mut self, tick: &Tick) {
        self.trail.rotate_right(1);
        self.trail[0] = *self.drawn_at;
        self.drawn_at.move_to(self.flight.at, tick);
    }
}
