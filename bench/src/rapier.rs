//! The horde in rapier2d.

use anyhow::{Result, ensure};
use hotarubi_bench::{DT, RADIUS, SPEED, start_positions, target};
use rapier2d::prelude::*;

/// Rapier's tolerances suit bodies about a metre across.
pub const PIXELS_PER_METRE: f32 = 2.0 * RADIUS;

pub struct RapierHorde {
    world: PhysicsWorld,
}

impl RapierHorde {
    pub fn new(agents: usize) -> Self {
        let mut world = new_world();
        for position in start_positions(agents) {
            let body = RigidBodyBuilder::dynamic().translation(metres(position)).lock_rotations();
            let ball = ColliderBuilder::ball(RADIUS / PIXELS_PER_METRE).friction(0.0);
            world.insert(body.can_sleep(false), ball);
        }
        Self { world }
    }

    pub fn step(&mut self, step: u32) {
        let target = metres(target(step));
        for (_, body) in self.world.rigid_bodies_mut() {
            let wanted = (target - body.translation()).normalize_or_zero() * (SPEED / PIXELS_PER_METRE);
            body.set_linvel(body.linvel() + 0.1 * (wanted - body.linvel()), false);
        }
        self.world.step();
    }
}

pub fn new_world() -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::ZERO;
    world.integration_parameters.dt = DT;
    world.integration_parameters.num_solver_iterations = 4;
    // Nothing here is fast enough to tunnel.
    world.integration_parameters.max_ccd_substeps = 0;
    world
}

pub fn metres([x, y]: [f32; 2]) -> Vector {
    Vector::new(x, y) / PIXELS_PER_METRE
}

/// A peer that skipped steering or contacts would be timed on less work than we do.
pub fn check_it_does_the_work() -> Result<()> {
    let mut horde = RapierHorde::new(100);
    (0..360).for_each(|step| horde.step(step));
    let bodies: Vec<_> = horde.world.rigid_bodies().map(|(_, body)| body.translation()).collect();
    for (i, body) in bodies.iter().enumerate() {
        ensure!(body.distance(metres(target(360))) < 20.0, "in rapier2d, {body} was left behind");
        ensure!(bodies[..i].iter().all(|other| other.distance(*body) > 0.9), "in rapier2d, {body} overlaps");
    }
    let centroid = bodies.iter().sum::<Vector>() / 100.0;
    ensure!(centroid.length() > 5.0, "in rapier2d, the crowd stayed at {centroid}");
    Ok(())
}
