//! Lamps in the dark, the shadows of walls, and fog over what has not been seen. It needs the feature `night`.

use hotarubi::prelude::*;
use hotarubi::{Army, Order};

const CELL: f32 = 20.0;
const COLUMNS: usize = 48;
const LANTERNS: [(Vec2, Color); 3] =
    [(vec2(230.0, 170.0), ORANGE), (vec2(700.0, 380.0), CYAN), (vec2(250.0, 400.0), PINK)];

#[derive(Checksum)]
struct Watch {
    moths: Army<()>,
    walker: Smooth<Vec2>,
    facing: Vec2,
    /// 0 where no light has been.
    seen: Vec<u8>,
}

impl Watch {
    fn new(setup: &mut Setup) -> Self {
        let mut moths = Army::new(1_500);
        for index in 0..14 {
            let at = vec2(130.0 + 175.0 * (index % 5) as f32, 100.0 + 175.0 * (index / 5) as f32)
                + setup.rng.direction() * 25.0;
            moths.add_wall(if index % 2 == 0 {
                Wall::disc(at, 18.0)
            } else {
                Wall::block(at, vec2(60.0, 24.0))
            });
        }
        for _ in 0..moths.capacity() {
            let at = vec2(setup.rng.range(0.0..960.0), setup.rng.range(0.0..540.0));
            moths.spawn(Agent::new(at).radius(3.0).speed(12.0), ()).expect("there is room");
        }
        Self { moths, walker: Smooth::new(vec2(400.0, 250.0)), facing: Vec2::X, seen: vec![0; COLUMNS * 27] }
    }
}

impl Game for Watch {
    fn update(&mut self, tick: &mut Tick) {
        let wanted = *self.walker + tick.input.stick() * 160.0 * DT;
        self.walker.move_to(self.moths.slide_to(0, *self.walker, wanted, 8.0), tick);
        self.facing = self.facing.lerp(tick.input.stick(), 0.1).normalize_or(Vec2::X);
        self.moths.command(0, Order::rush(*self.walker));
        self.moths.step(DT);
        for (index, seen) in self.seen.iter_mut().enumerate() {
            let middle = (vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32) + 0.5) * CELL;
            *seen = (*seen).max((3.0 * (470.0 - middle.distance(*self.walker))) as u8);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let (walker, walls) = (frame.now(self.walker), || self.moths.walls().map(|(_, wall)| wall));
        frame.crowd(&self.moths, &[Skin::polygon(3, WHITE)], |_| (0, Flash::default())).facing(walker);
        walls().for_each(|wall| _ = frame.wall(wall, Color::hex(0xd8d0c4)));
        frame.night(Color::hex(0x2c3050), walls());
        frame.lamp(walker, 460.0, WHITE).cone(self.facing, 0.8);
        frame.lamp(walker, 70.0, WHITE.alpha(0.7));
        // These come after the night, so they stay bright.
        frame.circle(walker, 8.0, GOLD).glow(1.5);
        for (at, color) in LANTERNS {
            frame.lamp(at, 260.0 + 6.0 * sin(7.0 * frame.time() + at.x), color);
            frame.circle(at, 5.0, color).glow(2.0);
        }
        frame.fog_of_war(Rect::between(Vec2::ZERO, frame.screen()), COLUMNS, &self.seen, BLACK);
    }
}

fn main() {
    run(Config::new("night").look(Look::default().backdrop(Color::hex(0x8a8478))), Watch::new);
}
