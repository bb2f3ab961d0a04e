//! The sky, the grid and the ridges that scroll past.

use super::view::View;
use crate::spawn::GROUND_SPEED;
use hotarubi_core::prelude::*;

/// The side of a cell of the grid.
const CELL: f32 = 4.0;
/// A ridge is this many cells long, and then repeats.
const RIDGE_CELLS: u32 = 10;
const RIDGE_CELL: f32 = 2.0 * CELL;
/// How high a ridge may be at each step away from the track.
const RIDGE_HEIGHTS: [f32; 5] = [0.0, 4.0, 10.0, 17.0, 8.0];
const TRACK_WIDTH: f32 = 56.0;
/// For each stage, the grid's colour and the ridges'. `sky.wgsl` has the skies'.
const THEMES: [[Color; 2]; 3] = [
    [Color::hex(0x1aa7ec), Color::hex(0xb03cf0)],
    [Color::hex(0x12c08a), Color::hex(0x2b7bff)],
    [Color::hex(0x8a5cff), Color::hex(0xe8485e)],
];

pub struct Land {
    grid: Mesh,
    ridge: Mesh,
}

impl Land {
    pub fn new() -> Self {
        let (across, mut points, mut faces) = (RIDGE_HEIGHTS.len() as u32, Vec::new(), Vec::new());
        for row in 0..=RIDGE_CELLS {
            let mut rng = Rng::new((row % RIDGE_CELLS).into());
            for (step, height) in (0..).zip(RIDGE_HEIGHTS) {
                let (x, here) = (TRACK_WIDTH / 2.0 + RIDGE_CELL * step as f32, row * across + step);
                points.push(vec3(x, height * rng.range(0.35..1.0), -RIDGE_CELL * row as f32));
                if row < RIDGE_CELLS && step + 1 < across {
                    faces.extend([
                        [here, here + 1, here + across],
                        [here + 1, here + across + 1, here + across],
                    ]);
                }
            }
        }
        let grid = Mesh::grid(vec2(TRACK_WIDTH, 50.0 * CELL), (TRACK_WIDTH / CELL) as u32, 50);
        Self { grid, ridge: Mesh::new(&points, &faces) }
    }

    /// Sets the camera too. The ground is where `seconds` of flight have brought it; `alert` reddens the sky.
    pub fn draw(&self, frame: &mut Frame, view: View, stage: u8, alert: f32, seconds: f32) {
        let [grid, ridge] = THEMES[usize::from(stage)];
        frame.background(shader!("sky.wgsl"), [view.horizon.y, view.roll, stage.into(), alert]);
        frame.camera3d(view.camera());
        frame.fog(60.0, 165.0);
        frame.sun(super::Witch::sun());

        let (travelled, length) = (GROUND_SPEED * seconds, RIDGE_CELL * RIDGE_CELLS as f32);
        frame
            .mesh(&self.grid, Vec3::Z * (travelled.rem_euclid(CELL) - 22.0 * CELL), grid.alpha(0.42))
            .wire(1.2);
        for side in [-1.0, 1.0] {
            for piece in 0..4 {
                let at =
                    Vec3::Z * ((travelled + 24.0 * side).rem_euclid(length) + length * (0.2 - piece as f32));
                frame.mesh(&self.ridge, at, NIGHT.blend(ridge, 0.06)).stretch(vec3(side, 1.0, 1.0));
                frame.mesh(&self.ridge, at, ridge.alpha(0.8)).stretch(vec3(side, 1.0, 1.0)).wire(1.1);
            }
            let rail = |z| vec3(side * TRACK_WIDTH / 2.0, 0.05, z);
            frame.line3d(rail(10.0), rail(-170.0), 2.5, grid).glow(2.0);
        }
        // Motes in the air, for the sense of speed.
        for index in 0..40 {
            let mut rng = Rng::new(index);
            let depth = (2.0 * travelled + rng.range(0.0..90.0)).rem_euclid(90.0) - 80.0;
            let at = vec3(rng.range(-26.0..26.0), rng.range(0.5..18.0), depth);
            frame.line3d(at, at - Vec3::Z * 2.2, 1.0, WHITE.alpha((depth + 80.0) / 420.0)).additive();
        }
    }
}

/// Falling stars far behind the track, for a wave of meteors. They show by `strength`, from 0 to 1.
pub fn shower(frame: &mut Frame, strength: f32) {
    for index in 0..36 {
        let mut rng = Rng::new(index);
        let fallen = (frame.time() * rng.range(0.3..0.6) + rng.range(0.0..1.0)).fract();
        let (way, color) = (vec3(-70.0, -52.0, 0.0), ORANGE.alpha(strength * sin(PI * fallen)));
        let head = vec3(rng.range(-40.0..130.0), 62.0, -rng.range(90.0..110.0)) + way * fallen;
        for (length, opacity) in [(0.03, 1.0), (0.09, 0.3), (0.18, 0.12)] {
            frame.line3d(head, head - way * length, 1.6, color.alpha(opacity)).additive().glow(4.0);
        }
    }
}
