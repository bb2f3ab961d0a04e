//! A maze whose walls fall, and whose goal moves.

use hotarubi_crowd::{Agent, Army, Field, Order, Wall, WallId};

use super::{Dice, Scene, Unit, enlist};
use crate::{DT, RADIUS};

const ROOM: f32 = 96.0;
const CELL: f32 = 32.0;
const THICKNESS: f32 = 8.0;

/// Square rooms with one way between any two, until walls fall.
pub struct Maze {
    army: Army<Unit>,
    rooms: usize,
    standing: Vec<WallId>,
    dice: Dice,
    changes: usize,
}

impl Maze {
    /// It has `rooms` along each side, and an agent in the middle of each of the first `agents`.
    pub fn new(rooms: usize, budget: u32, agents: usize) -> Self {
        let (mut army, mut dice, side) = (Army::new(agents), Dice(7), rooms as f32 * ROOM);
        // Each room opens to the one before it or the one above, which joins them all with no loop.
        let mut standing = Vec::new();
        for (x, y) in
            (0..rooms * rooms).map(|room| (room % rooms, room / rooms)).filter(|&(x, y)| x > 0 && y > 0)
        {
            let corner = [x, y].map(|part| part as f32 * ROOM);
            let end = if dice.between(0.0, 1.0) < 0.5 {
                [corner[0] + ROOM, corner[1]]
            } else {
                [corner[0], corner[1] + ROOM]
            };
            standing.extend(army.add_wall(Wall::line(corner, end, THICKNESS)));
        }
        let corners = [[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]];
        for (from, to) in corners.into_iter().zip(corners.into_iter().cycle().skip(1)) {
            army.add_wall(Wall::line(from, to, THICKNESS));
        }
        let field = army.add_field(Field::new([0.0; 2], [side; 2], CELL).budget(budget));
        army.command(0, Order::follow(field));
        let mut maze = Self { army, rooms, standing, dice, changes: 0 };
        for at in maze.middles().take(agents) {
            enlist(&mut maze.army, Agent::new(at).radius(RADIUS).speed(200.0), 0);
        }
        maze.change();
        maze
    }

    /// Takes a wall away, and moves the goal to the next corner.
    pub fn change(&mut self) {
        if !self.standing.is_empty() {
            let chosen = self.dice.between(0.0, self.standing.len() as f32) as usize % self.standing.len();
            self.army.remove_wall(self.standing.swap_remove(chosen));
        }
        let [near, far] = [0.5, self.rooms as f32 - 0.5].map(|rooms| rooms * ROOM);
        let field = self.army.field_mut(0);
        field.clear_goals();
        field.add_goal([[near, near], [far, far], [far, near], [near, far]][self.changes % 4]);
        self.changes += 1;
    }

    /// The middle of each room.
    pub fn middles(&self) -> impl Iterator<Item = [f32; 2]> + use<> {
        let rooms = self.rooms;
        (0..rooms * rooms)
            .map(move |room| [room % rooms, room / rooms].map(|part| (part as f32 + 0.5) * ROOM))
    }
}

impl Scene for Maze {
    fn step(&mut self) {
        self.army.step(DT);
    }

    fn army(&self) -> &Army<Unit> {
        &self.army
    }
}
