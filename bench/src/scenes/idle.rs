//! A camp in which nine in ten are at rest.

use hotarubi_crowd::{Agent, Army, Order};

use super::{Scene, Unit, enlist, ranks};
use crate::{DT, RADIUS, SPEED};

/// The agents along a squad's side, and the pixels between two of them.
const SIDE: usize = 32;
const PITCH: f32 = 2.0 * RADIUS + 2.0;
/// From one squad to the next, which leaves lanes of two agents' widths.
const BLOCK: f32 = (SIDE + 2) as f32 * PITCH;

/// Squares of 1,024 stand in lines. Every tenth line marches along, between two that rest.
pub struct Idle(Army<Unit>);

impl Idle {
    /// The camp before anyone has fallen asleep.
    pub fn new(agents: usize) -> Self {
        let mut army = Army::new(agents);
        let lines = 10 * (agents.div_ceil(SIDE * SIDE).isqrt() / 10).max(1);
        for line in 0..lines {
            let (count, group) =
                ((line + 1) * agents / lines - line * agents / lines, u16::from(line % 10 == 5));
            for (place, at) in ranks(count, SIDE, [0.0, line as f32 * BLOCK], [PITCH; 2]).enumerate() {
                let lanes = (place / (SIDE * SIDE)) as f32 * 2.0 * PITCH;
                enlist(
                    &mut army,
                    Agent::new([at[0] - lanes, at[1]]).radius(RADIUS).speed(SPEED).group(group),
                    group.into(),
                );
            }
        }
        army.command(1, Order::head([1.0, 0.0]));
        Self(army)
    }
}

impl Scene for Idle {
    fn step(&mut self) {
        self.0.step(DT);
    }

    fn army(&self) -> &Army<Unit> {
        &self.0
    }
}
