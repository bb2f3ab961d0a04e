//! A room of 12 × 10 tiles, split down column 6 but for a door of one tile in row 4.

use hotarubi_crowd::{Agent, Army, Field, Order, Wall};

use super::{Dice, Scene, Unit, enlist};
use crate::DT;

/// The scene's plan, which a plain crowd can play too.
#[derive(Clone, Copy)]
pub struct Room {
    /// The side of a tile.
    pub width: f32,
    /// That of every agent.
    pub radius: f32,
    /// How many start on the left.
    pub agents: usize,
}

impl Room {
    /// A place, given as it is for tiles of 32 px.
    fn scaled(&self, at: [f32; 2]) -> [f32; 2] {
        at.map(|part| part * self.width / 32.0)
    }

    /// Its far corner.
    pub fn size(&self) -> [f32; 2] {
        self.scaled([384.0, 320.0])
    }

    /// It is on the right, in line with the door.
    pub fn goal(&self) -> [f32; 2] {
        self.scaled([336.0, 144.0])
    }

    /// Whether an agent has come far enough to be taken away.
    pub fn is_through(&self, at: [f32; 2]) -> bool {
        at[0] > self.scaled([270.0; 2])[0]
    }

    /// Its solid tiles.
    pub fn walls(&self) -> impl Iterator<Item = Wall> + use<> {
        let is_solid = |[x, y]: [u32; 2]| x == 0 || x == 11 || y == 0 || y == 9 || (x == 6 && y != 4);
        Wall::tiles([0.0; 2], [self.width; 2], [12, 10], is_solid)
    }

    /// Its agents, scattered by a seed.
    pub fn crowd(&self, seed: u64) -> impl Iterator<Item = Agent> {
        let mut dice = Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        (0..self.agents).map(move |_| {
            Agent::new(self.scaled([dice.between(50.0, 170.0), dice.between(50.0, 270.0)]))
                .radius(self.radius)
                .speed(100.0)
        })
    }
}

/// Agents follow a field through the door, and leave.
pub struct Door {
    army: Army<Unit>,
    room: Room,
}

impl Door {
    /// The room with everyone on the left.
    pub fn new(room: Room, seed: u64) -> Self {
        let mut army = Army::new(room.agents);
        room.walls().for_each(|wall| _ = army.add_wall(wall));
        room.crowd(seed).for_each(|agent| _ = enlist(&mut army, agent, 0));
        let field = army.add_field(Field::new([0.0; 2], room.size(), room.width));
        army.field_mut(field).add_goal(room.goal());
        army.command(0, Order::follow(field));
        Self { army, room }
    }
}

impl Scene for Door {
    fn step(&mut self) {
        self.army.step(DT);
        self.army.for_each_mut(|mut agent| {
            if self.room.is_through(agent.position()) {
                agent.despawn();
            }
        });
    }

    fn army(&self) -> &Army<Unit> {
        &self.army
    }
}
