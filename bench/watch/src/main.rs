//! Shows the scenes of the army's benchmarks: `cargo run --release -p hotarubi-watch -- battle`.

use hotarubi::Arcade;
use hotarubi::prelude::*;
use hotarubi_bench::scenes::{Battle, Calm, Door, Idle, March, Maze, Room, Scene};

const SKINS: [Skin; 4] =
    [Skin::circle(CYAN), Skin::circle(RED), Skin::polygon(3, WHITE), Skin::polygon(3, GOLD)];
const SCENES: [&str; 9] = ["battle", "calm", "door", "column", "corridor", "squad", "idle", "pile", "rewall"];

#[derive(Checksum)]
struct Watch {
    #[checksum(skip)]
    scene: Box<dyn Scene>,
    center: Smooth<Vec2>,
    zoom: f32,
}

impl Watch {
    fn new(name: &str) -> Self {
        let (scene, center, zoom): (Box<dyn Scene>, _, _) = match name {
            "calm" => (Box::new(Calm::new(3_000, 120.0, [4.0, 32.0])), Vec2::ZERO, 0.25),
            "door" => (
                Box::new(Door::new(Room { width: 32.0, radius: 14.0, agents: 20 }, 1)),
                vec2(192.0, 160.0),
                1.5,
            ),
            "column" => (Box::new(March::column(600.0, 1)), Vec2::ZERO, 0.16),
            "corridor" => (Box::new(March::corridor(80.0, 1)), Vec2::ZERO, 0.4),
            "squad" => (Box::new(March::squad(160.0, 1)), vec2(450.0, 100.0), 0.7),
            "idle" => (Box::new(Idle::new(100_000)), vec2(-2_500.0, 2_750.0), 0.09),
            "pile" => (Box::new(Calm::piled(10_000)), Vec2::ZERO, 0.25),
            "rewall" => (Box::new(Maze::new(16, 2_000, 256)), Vec2::splat(768.0), 0.33),
            _ => (Box::new(Battle::new(10_000, 1)), Vec2::ZERO, 0.27),
        };
        Self { scene, center: Smooth::new(center), zoom }
    }
}

impl Game for Watch {
    fn update(&mut self, tick: &mut Tick) {
        self.center.move_by(tick.input.stick() * 600.0 * DT / self.zoom, tick);
        self.scene.step();
    }

    fn draw(&self, frame: &mut Frame) {
        let (army, pixel) = (self.scene.army(), 1.0 / self.zoom);
        frame.camera(Camera::new(frame.now(self.center), self.zoom));
        frame.crowd(army, &SKINS, |unit| (unit.look as usize, Flash::default()));
        for (_, wall) in army.walls() {
            frame.wall(wall, VIOLET);
        }
        for shot in self.scene.shots().iter().filter(|shot| shot.ticks_left > 0) {
            let at = Vec2::from(shot.at);
            frame.spark(
                at - Vec2::from(shot.stride) * 2.0,
                at,
                pixel,
                if shot.team == 0 { SKY } else { ORANGE },
            );
        }
        frame.hud();
        frame
            .text(vec2(944.0, 24.0), format_args!("{} of {} asleep", army.asleep(), army.len()))
            .right()
            .outline(2.0);
    }
}

fn main() {
    let [first, rest @ ..] = SCENES.map(|name| Cartridge::new(Config::new(name), move |_| Watch::new(name)));
    rest.into_iter().fold(Arcade::new(first), Arcade::game).run();
}
