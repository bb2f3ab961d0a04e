//! 6,000 agents find the pointer through walls, by a field.

use hotarubi::prelude::*;
use hotarubi::{Army, Field, Order};

const SKINS: [Skin; 2] = [Skin::circle(CYAN), Skin::circle(PINK)];
const CAMERA: Camera = Camera::new(Vec2::ZERO, 0.24);
const CORNER: Vec2 = vec2(2000.0, 1120.0);

#[derive(Checksum)]
struct Maze {
    /// Each agent carries the index of its skin.
    army: Army<u8>,
    goal: Vec2,
}

impl Maze {
    fn new(setup: &mut Setup) -> Self {
        let mut army = Army::new(6_000);
        // A Tiled layer gives the same kind of grid, by `map.grid(layer)`.
        let is_solid = |cell: IVec2| cell.x % 20 == 19 && cell.x < 99 && (cell.y + cell.x) % 28 >= 4;
        let block = |cell| if is_solid(cell) { Block::Solid } else { Block::Empty };
        let tiles = TileGrid::new(-CORNER, Vec2::splat(40.0), ivec2(100, 56), block);
        tiles.walls().for_each(|wall| _ = army.add_wall(wall));
        army.add_wall(Wall::disc(Vec2::ZERO, 200.0));
        army.add_wall(Wall::line(vec2(-950.0, 500.0), vec2(-650.0, -300.0), 60.0));
        for _ in 0..army.capacity() {
            let at = vec2(setup.rng.range(-1980.0..-1260.0), setup.rng.range(-1100.0..1100.0));
            army.spawn(Agent::new(at).speed(300.0), u8::from(at.y > 0.0)).expect("there is room");
        }
        let field = army.add_field(Field::new(-CORNER, CORNER, 40.0));
        army.command(0, Order::follow(field));
        Self { army, goal: vec2(1600.0, 0.0) }
    }
}

impl Game for Maze {
    fn update(&mut self, tick: &mut Tick) {
        if tick.input.pointer().moved {
            self.goal = CAMERA.to_world(tick.input.pointer().position, tick.screen());
        }
        let field = self.army.field_mut(0);
        field.clear_goals();
        field.add_goal(self.goal);
        self.army.step(DT);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(CAMERA);
        frame.crowd(&self.army, &SKINS, |&side| (side.into(), Flash::default()));
        for (_, wall) in self.army.walls() {
            frame.wall(wall, VIOLET).stroke(8.0).glow(1.0);
        }
        frame.circle(self.goal, 24.0, GOLD).glow(2.0);
    }
}

fn main() {
    run(Config::new("walls").touch(Touch::Pointer), Maze::new);
}
