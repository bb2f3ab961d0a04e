//! A flock among trees, in three-quarter view: each agent has its own frame, tint and size. It needs the feature `sprites`.

use hotarubi::prelude::*;
use hotarubi::{Army, Order, Pose, SpriteSet};

const CAMERA: Camera = Camera::new(Vec2::ZERO, 1.5);
const TREE: usize = 2;

#[derive(Checksum)]
struct Meadow {
    /// Each has a hue.
    flock: Army<f32>,
    trees: Vec<Vec2>,
    art: SpriteSet,
    ticks: u32,
}

/// From rows of letters, with its pivot at its feet. A sheet's frames would do as well.
fn sprite(picture: &str) -> Sprite {
    let color = |letter| match letter {
        '#' => [255, 255, 255, 255],
        'o' => [176, 168, 190, 255],
        'k' => [24, 18, 34, 255],
        'G' => [74, 160, 84, 255],
        'g' => [36, 104, 70, 255],
        'b' => [96, 62, 44, 255],
        _ => [0; 4],
    };
    let rows: Vec<_> = picture.split(' ').collect();
    let rgba = rows.concat().chars().flat_map(color).collect();
    Sprite::new(&Texture::new(rows[0].len() as u32, rows.len() as u32, rgba).nearest()).pivot(vec2(0.5, 0.95))
}

impl Meadow {
    fn new(setup: &mut Setup) -> Self {
        let body = "....kkk.. ...k###k. ...k#k#kk kkkk###k. k######k. ko####ok. .kooook..";
        let tree = "....GG.... ...GGGg... ..GGGGgg.. ...GGgg... ..GGGGgg.. .GGGGGggg. ..GGGggg.. .GGGGGggg. GGGGGggggg ....bb.... ....bb....";
        let art = SpriteSet::new(&[
            sprite(&format!("{body} ..k..k...")),
            sprite(&format!("{body} ...kk....")),
            sprite(tree),
        ]);
        let mut flock = Army::new(1_500);
        let trees = Vec::from_iter(
            (0..22).map(|_| vec2(setup.rng.range(-310.0..310.0), setup.rng.range(-130.0..180.0))),
        );
        trees.iter().for_each(|&tree| _ = flock.add_wall(Wall::disc(tree, 6.0)));
        for _ in 0..flock.capacity() {
            let at = setup.rng.direction() * setup.rng.range(0.0..1.0).sqrt() * vec2(420.0, 230.0);
            let bird = Agent::new(at).radius(setup.rng.range(3.5..5.5)).speed(70.0);
            flock.spawn(bird, 0.1 + at.x / 1400.0 + setup.rng.range(0.0..0.1)).expect("there is room");
        }
        flock.command(0, Order::go(Vec2::ZERO));
        Self { flock, trees, art, ticks: 0 }
    }
}

impl Game for Meadow {
    fn update(&mut self, tick: &mut Tick) {
        if let Some(at) = tick.input.tap() {
            self.flock.command(0, Order::go(CAMERA.to_world(at, tick.screen())));
        }
        self.flock.step(DT);
        self.ticks += 1;
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(CAMERA);
        frame
            .figures(&self.art)
            .crowd(&self.flock, |bird| {
                let step = if bird.has_arrived() { 0 } else { (self.ticks as usize / 8 + bird.slot()) % 2 };
                let pose = Pose::new(step).tint(Color::hue(*bird.data()).blend(WHITE, 0.45));
                pose.scale(bird.radius() / 3.0).flip(bird.motion().x < 0.0)
            })
            .each(self.trees.iter().map(|&tree| (tree, Pose::new(TREE).scale(5.0))))
            .by_y();
    }
}

fn main() {
    let look = Look::PLAIN.backdrop(Color::hex(0x24402f));
    run(Config::new("figures").touch(Touch::Pointer).look(look), Meadow::new);
}
