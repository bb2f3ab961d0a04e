//! 6,000 agents find the pointer through walls, by a flow field.

use hotarubi::prelude::*;

const SKINS: [Skin; 2] = [Skin::circle(CYAN), Skin::circle(PINK)];
const CAMERA: Camera = Camera::new(Vec2::ZERO, 0.24);
const CORNER: Vec2 = vec2(2000.0, 1120.0);

#[derive(Checksum)]
struct Maze {
    /// Each agent carries the index of its skin.
    crowd: Crowd<u8>,
    field: FlowField,
    goal: Vec2,
}

impl Maze {
    fn new(setup: &mut Setup) -> Self {
        let mut crowd = Crowd::new(6_000);
        // A Tiled layer gives the same kind of grid, by `map.grid(layer)`.
        let is_solid = |cell: IVec2| cell.x % 20 == 19 && cell.x < 99 && (cell.y + cell.x) % 28 >= 4;
        let block = |cell| if is_solid(cell) { Block::Solid } else { Block::Empty };
        let tiles = TileGrid::new(-CORNER, Vec2::splat(40.0), ivec2(100, 56), block);
        tiles.walls().for_each(|wall| _ = crowd.add_wall(wall));
        crowd.add_wall(Wall::circle([0.0, 0.0], 200.0));
        crowd.add_wall(Wall::capsule([-950.0, 500.0], [-650.0, -300.0], 60.0));
        for _ in 0..crowd.capacity() {
            let at = vec2(setup.rng.range(-1980.0..-1260.0), setup.rng.range(-1100.0..1100.0));
            crowd.spawn(Agent::at(at.into()).speed(300.0), u8::from(at.y > 0.0)).expect("there is room");
        }
        let (mut field, goal) = (FlowField::new((-CORNER).into(), CORNER.into(), 40.0), vec2(1600.0, 0.0));
        field.update(&crowd, &[goal.into()], u32::MAX);
        Self { crowd, field, goal }
    }
}

impl Game for Maze {
    fn update(&mut self, tick: &mut Tick) {
        if tick.input.pointer().moved {
            self.goal = CAMERA.to_world(tick.input.pointer().position, tick.screen());
        }
        self.field.update(&self.crowd, &[self.goal.into()], 1_000);
        self.crowd.follow(&self.field, DT);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(CAMERA);
        frame.crowd(&self.crowd, &SKINS, |&side| (side.into(), Flash::default()));
        for &wall in self.crowd.walls() {
            frame.wall(wall, VIOLET).stroke(8.0).glow(1.0);
        }
        frame.circle(self.goal, 24.0, GOLD).glow(2.0);
    }
}

fn main() {
    run(Config::new("walls").touch(Touch::Pointer), Maze::new);
}
