//! Troops on the move.

use hotarubi_crowd::{Agent, Army, Order, Wall};

use super::{Dice, Scene, Unit, enlist, ranks};
use crate::{DT, RADIUS};

/// One or two bodies of troops, each sent to a point.
pub struct March(Army<Unit>);

impl March {
    /// The corridor reaches this far each way from the origin.
    pub const CORRIDOR: f32 = 1_200.0;
    /// Where the squad is sent.
    pub const CAMP: [f32; 2] = [900.0, 200.0];

    /// A loose column of 5,000 in the open, with far to go along x.
    pub fn column(speed: f32, seed: u64) -> Self {
        let mut march = Self(Army::new(5_000));
        march.muster(0, ranks(5_000, 25, [0.0; 2], [24.0; 2]), speed, 3.0, seed);
        march.0.command(0, Order::go([50_000.0, 0.0]));
        march
    }

    /// Two columns of 500 that meet in a corridor ten agents wide. Group 0 is on its way right, and group 1 left.
    pub fn corridor(speed: f32, seed: u64) -> Self {
        let mut march = Self(Army::new(1_000));
        for (group, side) in [(0, 1.0), (1, -1.0)] {
            march.0.add_wall(Wall::block([0.0, side * (10.0 * RADIUS + 20.0)], [2.0 * Self::CORRIDOR, 40.0]));
            march.muster(group, ranks(500, 9, [-side * 60.0, 0.0], [side * 19.0, 17.5]), speed, 0.7, seed);
            march.0.command(group, Order::go([side * (Self::CORRIDOR + 600.0), 0.0]));
        }
        march
    }

    /// A squad of 200 that is sent to [`CAMP`](Self::CAMP).
    pub fn squad(speed: f32, seed: u64) -> Self {
        let mut march = Self(Army::new(200));
        march.muster(0, ranks(200, 14, [0.0; 2], [22.0; 2]), speed, 2.5, seed);
        march.0.command(0, Order::go(Self::CAMP));
        march
    }

    fn muster(
        &mut self,
        group: u16,
        places: impl Iterator<Item = [f32; 2]>,
        speed: f32,
        disorder: f32,
        seed: u64,
    ) {
        let mut dice = Dice(2 * seed + u64::from(group));
        for at in places {
            let at = at.map(|part| part + dice.between(-disorder, disorder));
            enlist(&mut self.0, Agent::new(at).radius(RADIUS).speed(speed).group(group), group.into());
        }
    }
}

impl Scene for March {
    fn step(&mut self) {
        self.0.step(DT);
    }

    fn army(&self) -> &Army<Unit> {
        &self.0
    }
}
