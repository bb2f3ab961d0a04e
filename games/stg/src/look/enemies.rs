//! Invaders, pillars, meteors, bolts and the boss.

use super::DANGER;
use crate::boss::{self, Boss};
use crate::hazard::{Hazard, Kind};
use crate::rules::Stg;
use hotarubi_core::prelude::*;

const PILLAR_HEIGHT: f32 = 11.0;
const VOXEL: f32 = 0.14;
/// An invader's two steps.
const INVADER: [[&str; 8]; 2] = [
    [
        "#.........#",
        ".#.#####.#.",
        "..#######..",
        ".#oo###oo#.",
        "###o###o###",
        "#.#######.#",
        "..#.#.#.#..",
        ".#..#.#..#.",
    ],
    [
        ".#.......#.",
        ".#.#####.#.",
        "#.#######.#",
        "##oo###oo##",
        ".##o###o##.",
        "..#######..",
        "..#.#.#.#..",
        "..#.....#..",
    ],
];

pub fn color(kind: Kind) -> Color {
    match kind {
        Kind::Invader => Color::hex(0x6dff4a),
        Kind::Pillar => Color::hex(0xc58bff),
        Kind::Meteor => Color::hex(0xff8a1e),
        Kind::Bolt => Color::hex(0xff3df0),
    }
}

pub struct Enemies {
    /// The body and the eyes, for each step.
    invader: [[Mesh; 2]; 2],
    pillar: Mesh,
    pillar_core: Mesh,
    rock: Mesh,
    cube: Mesh,
}

impl Enemies {
    pub fn new() -> Self {
        let voxels = |rows: &[&str], mark| Mesh::voxels(&[rows, rows], VOXEL, &[(mark, WHITE)]);
        let drum = |step: u32| {
            let lift = Mat4::from_translation(Vec3::Y * (step as f32 + 0.5) * PILLAR_HEIGHT / 4.0);
            Mesh::cylinder(Kind::Pillar.radius(), PILLAR_HEIGHT / 4.0, 8).transformed(lift)
        };
        Self {
            invader: INVADER.map(|rows| ['#', 'o'].map(|mark| voxels(&rows, mark))),
            pillar: Mesh::join(&[0, 1, 2, 3].map(drum)),
            pillar_core: Mesh::cylinder(0.97 * Kind::Pillar.radius(), PILLAR_HEIGHT, 8)
                .transformed(Mat4::from_translation(Vec3::Y * PILLAR_HEIGHT / 2.0)),
            rock: Mesh::icosahedron(1.0),
            cube: Mesh::cuboid(Vec3::splat(VOXEL * boss::SCALE)),
        }
    }

    /// `ended` is the seconds since the rules ended.
    pub fn draw(&self, game: &Stg, ended: f32, frame: &mut Frame) {
        for hazard in game.hazards.iter() {
            self.hazard(hazard, hazard.threatens(*game.state.player.at), frame);
        }
        match &game.state.boss {
            Some(boss) if boss.health > 0 => self.boss(boss, frame),
            Some(boss) => self.rubble(boss.at.extend(boss::DEPTH), ended, frame),
            None => {}
        }
    }

    fn hazard(&self, hazard: &Hazard, is_threat: bool, frame: &mut Frame) {
        let (at, time, color) = (frame.now(hazard.at), frame.time(), color(hazard.kind));
        // What has passed her fades, so as not to block the view.
        let color = color.alpha(1.0 - at.z / 4.0);
        let (flash, tail) = (frame.now(hazard.flash), -hazard.velocity);
        match hazard.kind {
            Kind::Invader => {
                let color = if hazard.is_gunner { GOLD } else { color };
                let grown = Ease::OutBack.apply((at.z + 86.0) / 10.0);
                let turn = Quat::from_rotation_z(0.2 * sin(3.0 * time + hazard.landing.x));
                self.invader(
                    frame,
                    Mat4::from_scale_rotation_translation(Vec3::splat(grown), turn, at),
                    color,
                    flash,
                );
                // The halo makes a far one easy to find.
                frame.light3d(at, 2.6 * grown, color.alpha((-at.z / 160.0).min(0.3)));
            }
            Kind::Pillar => {
                let (risen, color) =
                    (Ease::OutCubic.apply((at.z + 110.0) / 22.0), if is_threat { DANGER } else { color });
                let height = vec3(1.0, risen.max(0.01), 1.0);
                if at.z < 0.0 {
                    frame.mesh(&self.pillar_core, at, NIGHT.blend(color, 0.12).alpha(0.45)).stretch(height);
                }
                frame.mesh(&self.pillar, at, color).stretch(height).wire(1.4).glow(if is_threat {
                    3.0
                } else {
                    0.9
                });
            }
            Kind::Meteor => {
                let turn =
                    Quat::from_rotation_x(2.3 * time) * Quat::from_rotation_y(3.1 * time + hazard.landing.y);
                self.meteor(frame, Mat4::from_rotation_translation(turn, at), color, flash);
                for step in 0..9 {
                    let left = 1.0 - step as f32 / 9.0;
                    let flicker =
                        vec3(sin(31.0 * time + 9.0 * left), cos(27.0 * time + 7.0 * left), 0.0) * 0.12;
                    let fire = RED.blend(color, left).alpha(0.3 * left * (1.0 - at.z / 4.0));
                    frame.light3d(at + tail * 0.05 * step as f32 + flicker, 1.0 + 1.6 * left, fire).glow(1.0);
                }
            }
            Kind::Bolt => {
                let spin = Quat::from_rotation_y(6.0 * time);
                frame.mesh(&self.rock, at, color).rotate(spin).scale(Kind::Bolt.radius()).wire(1.2).glow(2.0);
                frame.light3d(at, 0.55, WHITE.alpha(1.0 - at.z / 4.0)).glow(2.0);
                frame.light3d(at, 1.3, color.alpha(0.45));
                frame.line3d(at, at + tail * 0.1, 2.0, color.alpha(0.5)).additive();
            }
        }
    }

    pub fn invader(&self, frame: &mut Frame, transform: Mat4, color: Color, flash: f32) {
        let [body, eyes] = &self.invader[(frame.time() * 3.0) as usize % 2];
        let (opacity, is_large) = (color.to_array()[3], transform.x_axis.length() > 2.0);
        let fill = NIGHT.blend(color, if is_large { 0.22 } else { 0.6 }).alpha(opacity);
        frame.mesh(body, Vec3::ZERO, fill).transform(transform).lit().glow(0.6).flash(flash);
        frame
            .mesh(body, Vec3::ZERO, color)
            .transform(transform)
            .wire(if is_large { 1.8 } else { 0.6 })
            .glow(if is_large { 3.5 } else { 1.2 });
        frame
            .mesh(eyes, Vec3::ZERO, if is_large { GOLD } else { WHITE }.alpha(opacity))
            .transform(transform)
            .glow(2.0);
    }

    pub fn meteor(&self, frame: &mut Frame, transform: Mat4, color: Color, flash: f32) {
        let size = Kind::Meteor.radius();
        frame
            .mesh(&self.rock, Vec3::ZERO, color.blend(BLACK, 0.45))
            .transform(transform)
            .scale(size)
            .lit()
            .flash(flash);
        frame.mesh(&self.rock, Vec3::ZERO, color).transform(transform).scale(size).wire(1.6).glow(2.0);
    }

    fn boss(&self, boss: &Boss, frame: &mut Frame) {
        let (at, time) = (frame.now(boss.at), frame.time());
        let sway = Quat::from_rotation_y(-0.02 * at.x + 0.15 * sin(1.3 * time))
            * Quat::from_rotation_x(0.025 * (at.y - 6.0));
        let transform =
            Mat4::from_scale_rotation_translation(Vec3::splat(boss::SCALE), sway, at.extend(boss::DEPTH));
        self.invader(frame, transform, DANGER, frame.now(boss.flash));
        frame.light3d(at.extend(boss::DEPTH - 3.0), 15.0, DANGER.alpha(0.14));
        let menace = boss.menace() * (1.0 + 0.15 * sin(30.0 * time));
        frame.light3d(Boss::mouth(at), 2.4 * menace, color(Kind::Bolt).blend(WHITE, 0.3)).glow(2.5);
    }

    /// The boss's cubes, flying apart.
    fn rubble(&self, center: Vec3, seconds: f32, frame: &mut Frame) {
        let cells = (0..)
            .zip(INVADER[0])
            .flat_map(|(y, row)| (0..).zip(row.bytes()).map(move |(x, mark)| (ivec2(x, y), mark)));
        for (index, (cell, _)) in (0..).zip(cells.filter(|&(_, mark)| mark != b'.')) {
            let (mut rng, offset) =
                (Rng::new(index), (cell.as_vec2() - vec2(5.0, 3.5)) * vec2(1.0, -1.0) * VOXEL * boss::SCALE);
            let velocity = (offset * 2.0 + rng.direction() * 4.0).extend(rng.range(5.0..45.0));
            let at = center + offset.extend(0.0) + velocity * seconds;
            let turn =
                Quat::from_rotation_x(rng.range(-6.0..6.0) * seconds) * Quat::from_rotation_y(4.0 * seconds);
            frame.mesh(&self.cube, at, DANGER.alpha(2.5 - seconds)).rotate(turn).wire(1.6).glow(2.0);
        }
    }
}
