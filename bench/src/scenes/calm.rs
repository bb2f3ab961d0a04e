//! The horde, at any speed and with any sizes, or starting as a pile.

use hotarubi_crowd::{Agent, Army, Order};

use super::{Dice, Scene, Unit, enlist};
use crate::{DT, RADIUS, SPEED, start_positions, target};

/// Agents that rush at the horde's target.
pub struct Calm {
    army: Army<Unit>,
    steps: u32,
}

impl Calm {
    /// Radii are log-uniform, mass follows area, and the start covers half the ground.
    pub fn new(agents: usize, speed: f32, [least, most]: [f32; 2]) -> Self {
        let (mut army, mut dice) = (Army::new(agents), Dice(1));
        let radii: Vec<_> =
            (0..agents).map(|_| least * libm::powf(most / least, dice.between(0.0, 1.0))).collect();
        let mean_square = radii.iter().map(|&radius| f64::from(radius * radius)).sum::<f64>() / agents as f64;
        let scale = mean_square.sqrt() as f32 / RADIUS;
        for (at, radius) in start_positions(agents).into_iter().zip(radii) {
            let mass = radius * radius / (RADIUS * RADIUS);
            enlist(
                &mut army,
                Agent::new(at.map(|part| part * scale)).radius(radius).mass(mass).speed(speed),
                0,
            );
        }
        Self { army, steps: 0 }
    }

    /// The horde's own agents, all on one point.
    pub fn piled(agents: usize) -> Self {
        let mut army = Army::new(agents);
        for _ in 0..agents {
            enlist(&mut army, Agent::new([0.0, 0.0]).radius(RADIUS).speed(SPEED), 0);
        }
        Self { army, steps: 0 }
    }
}

impl Scene for Calm {
    fn step(&mut self) {
        self.army.command(0, Order::rush(target(self.steps)));
        self.army.step(DT);
        self.steps += 1;
    }

    fn army(&self) -> &Army<Unit> {
        &self.army
    }
}
