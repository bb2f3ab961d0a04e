//! The ruins: a honeycomb of rooms, whose walls and gates are drawn from the seed, and the way through them.

use crate::enemy::Enemy;
use crate::hero::{SEATS, Spots};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

/// From one room's middle to the next: ten cells of the ground's lattice.
const ROOM: f32 = 840.0;
/// Rings of rooms around the first.
const RINGS: i32 = 2;
const THICKNESS: f32 = 42.0;
/// In each arena. The Titan, 132 wide, must fit the first.
const GATES: [f32; 2] = [150.0, 220.0];
/// The firefly stays within this distance of the middle. Enemies come and go freely.
pub const WARD: f32 = 1_750.0;
/// The field reaches past the last wall.
const FIELD_REACH: f32 = 2_400.0;
const FIELD_CELL: f32 = 48.0;
/// Enough to refresh the field five times a second, or two and a half in horde mode.
const FIELD_BUDGET: u32 = 1_000;
/// The usual arena's size, then the horde mode's.
const SCALES: [f32; 2] = [1.0, 2.0];
const JADE: Color = Color::hex(0x2dd4bf);

#[derive(Checksum, Restore)]
pub struct Arena {
    /// One for each of `SCALES`.
    fields: [FlowField; 2],
    is_large: bool,
}

impl Arena {
    pub fn new() -> Self {
        let field =
            |scale| FlowField::new([-FIELD_REACH * scale; 2], [FIELD_REACH * scale; 2], FIELD_CELL * scale);
        Self { fields: SCALES.map(field), is_large: false }
    }

    fn scale(&self) -> f32 {
        SCALES[usize::from(self.is_large)]
    }

    /// Builds the walls in a crowd that has none.
    pub fn scatter(&mut self, is_large: bool, crowd: &mut Crowd<Enemy>, rng: &mut Rng) {
        self.is_large = is_large;
        let scale = self.scale();
        let ring = |room: IVec2| room.x.abs().max(room.y.abs()).max((room.x + room.y).abs());
        let middle = |room: IVec2| {
            vec2(room.x as f32 + room.y as f32 / 2.0, room.y as f32 * 0.866_025_4) * ROOM * scale
        };
        let span = -RINGS - 1..=RINGS + 1;
        for room in span.clone().flat_map(|y| span.clone().map(move |x| ivec2(x, y))) {
            for (side, next) in
                [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 1)].map(|step| room + step).into_iter().enumerate()
            {
                let (nearest, roll) = (ring(room).min(ring(next)), rng.range(0.0..1.0));
                if nearest > RINGS || (nearest > 0 && roll < 0.12) {
                    continue;
                }
                let (center, along) =
                    (middle(room).midpoint(middle(next)), (middle(next) - middle(room)).perp() * 0.577_350_3);
                let mut build = |from: f32, to: f32| {
                    let [from, to] = [from, to].map(|part| (center + along * part).into());
                    crowd.add_wall(Wall::capsule(from, to, THICKNESS * scale));
                };
                // Only one side in three may be shut, so every room keeps four ways out.
                if nearest > 0 && side == 0 && roll > 0.55 {
                    build(-0.5, 0.5);
                } else {
                    let (gate, half) = (
                        rng.range(-0.16..0.16),
                        (GATES[usize::from(is_large)] + THICKNESS * scale) / along.length() / 2.0,
                    );
                    build(-0.5, gate - half);
                    build(gate + half, 0.5);
                }
            }
            if (1..=RINGS).contains(&ring(room)) {
                let at = (middle(room) + rng.direction() * rng.range(0.0..130.0) * scale).into();
                let size = rng.range(70.0..120.0) * scale;
                let block = Wall::rect(at, [size, 0.7 * size]).turned(rng.direction().into());
                crowd.add_wall(if rng.chance(0.5) { block } else { Wall::circle(at, size / 2.0) });
            }
        }
        self.fields.iter_mut().for_each(FlowField::clear);
        self.fields[usize::from(is_large)].update(crowd, &[[0.0; 2]], u32::MAX);
    }

    /// Carries the field on for this tick.
    pub fn lead_to(&mut self, players: &Spots, crowd: &Crowd<Enemy>) -> &FlowField {
        let field = &mut self.fields[usize::from(self.is_large)];
        let mut goals = [[0.0; 2]; SEATS];
        for (goal, player) in goals.iter_mut().zip(players.iter()) {
            *goal = player.at.into();
        }
        field.update(crowd, &goals[..players.len()], FIELD_BUDGET);
        field
    }

    pub fn within_ward(&self, at: Vec2) -> Vec2 {
        at.clamp_length_max(WARD * self.scale())
    }

    /// Each coat goes on every wall before the next, so that walls that meet have one outline.
    pub fn draw(&self, walls: &[Wall], frame: &mut Frame, player: Vec2, zoom: f32) {
        let line = 1.7 / zoom.sqrt();
        // Each has its inset, its colour, and how much jade glows in it: a shadow, the rim, then a carved face.
        let coats = [
            (-5.0 * line, BLACK.alpha(0.35), 0.0),
            (0.0, JADE, 0.9),
            (line, NIGHT, 0.3),
            (4.0 * line, NIGHT, 0.55),
            (4.6 * line, NIGHT, 0.2),
        ];
        for (inset, color, jade) in coats {
            for wall in walls {
                let reach = Vec2::from(wall.center()).distance(player) * zoom / 420.0;
                let lamp = 0.45 + 0.55 / (1.0 + reach * reach);
                let color =
                    if inset == 0.0 { NIGHT.blend(color, lamp) } else { color.blend(JADE, jade * lamp) };
                frame
                    .rect(wall.center().into(), Vec2::from(wall.size()) - 2.0 * inset, color)
                    .round((wall.rounding() - inset).max(0.0))
                    .rotate(Vec2::from(wall.heading()).to_angle())
                    .glow(if inset == 0.0 { jade * lamp } else { 0.0 });
            }
        }
        self.draw_ward(frame, player, zoom);
    }

    /// A ring of lanterns, which brighten as the firefly comes near.
    fn draw_ward(&self, frame: &mut Frame, player: Vec2, zoom: f32) {
        const LANTERNS: u32 = 240;
        let radius = WARD * self.scale() + 14.0;
        for lantern in 0..LANTERNS {
            let heading = Vec2::from_angle(TAU * lantern as f32 / LANTERNS as f32);
            let (at, dash) = (heading * radius, heading.perp() * radius * 0.007);
            let nearness = (1.0 - at.distance(player) * zoom / 260.0).max(0.0);
            let shimmer = 0.3 + 0.1 * sin(frame.time() * 2.0 + lantern as f32 * TAU / 8.0) + 0.6 * nearness;
            frame.capsule(at - dash, at + dash, 2.5 / zoom.sqrt(), LIME.alpha(shimmer)).glow(2.0 * nearness);
        }
    }
}
