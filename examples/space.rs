//! 3D: meshes, wires, a sun and fog. On the web it needs the feature `3d`.

use hotarubi::prelude::*;

#[derive(Checksum)]
struct Space {
    rock: Mesh,
    floor: Mesh,
}

impl Game for Space {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, frame: &mut Frame) {
        let time = frame.time();
        frame.camera3d(Camera3d::new(vec3(0.0, 4.0, 13.0), Vec3::Y));
        frame.fog(14.0, 50.0);
        frame.sun(Sun::new(vec3(1.0, 2.0, 3.0), WHITE));
        frame.mesh(&self.floor, -Vec3::Y, VIOLET).wire(1.5).glow(0.6);
        for index in 0..8 {
            let (turn, color) = (
                Quat::from_rotation_y(0.4 * time + index as f32 * TAU / 8.0),
                Color::hue(index as f32 / 8.0),
            );
            let at = turn * vec3(5.5, 1.5, 0.0);
            frame.mesh(&self.rock, at, color.alpha(0.9)).rotate(turn).lit();
            frame.mesh(&self.rock, at, color).rotate(turn).wire(1.5).glow(2.0);
        }
    }
}

fn main() {
    run(Config::new("space"), |_| Space {
        rock: Mesh::icosahedron(1.2),
        floor: Mesh::grid(Vec2::splat(100.0), 50, 50),
    });
}
