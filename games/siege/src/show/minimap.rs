//! The whole field at a glance.

use super::colors::{FRIEND, INK, LANTERN, PAPER, PLAYERS, WARNING};
use super::trail;
use crate::parade::Viewpoint;
use crate::play::view;
use crate::rules::buildings::Plan;
use crate::rules::land::CELL;
use crate::rules::siege::{Phase, Siege};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

const SIDE: usize = 32;
const EVERY_TICKS: u32 = 20;

/// How many foes and soldiers are in each square, up to 255. A few hundred squares draw faster than 50,000 dots.
#[derive(Checksum, Restore)]
pub struct Census(Vec<[u8; 2]>);

impl Census {
    pub fn new() -> Self {
        Self(vec![[0; 2]; SIDE * SIDE])
    }

    pub fn update(&mut self, siege: &Siege, tick: &Tick) {
        if tick.count() % EVERY_TICKS == EVERY_TICKS / 2 {
            self.take(siege);
        }
    }

    pub fn take(&mut self, siege: &Siege) {
        self.0.fill([0; 2]);
        let (corner, bulk) = (view::corner(siege).x, siege.battle.tally.bulk as u8);
        siege.battle.army.for_each(|unit| {
            let square = (unit.at() + corner) * (SIDE as f32 / 2.0 / corner);
            let [x, y] = square.to_array().map(|along| (along as usize).min(SIDE - 1));
            let count = &mut self.0[y * SIDE + x][usize::from(!unit.data().kind.is_foe())];
            *count = count.saturating_add(bulk);
        });
    }
}

pub fn draw(game: Viewpoint, area: Rect, frame: &mut Frame) {
    let siege = &game.siege;
    let scale = area.size.x / 2.0 / view::corner(siege).x;
    let place = |point: Vec2| area.center + point * scale;
    frame.panel(area.grown(2.0), LANTERN, false);
    frame.rect(area.center, area.size - 4.0, Color::hex(0x2c4430).blend(INK, 0.7 * *game.view.darkness));
    for (number, counts) in game.census.0.iter().enumerate() {
        let square = area.size / SIDE as f32;
        let at = area.min() + (vec2((number % SIDE) as f32, (number / SIDE) as f32) + 0.5) * square;
        for (&count, color) in
            counts.iter().zip([Color::hex(0xe83848), FRIEND]).filter(|(count, _)| **count > 0)
        {
            frame.rect(at, square, color.alpha((0.3 + f32::from(count) / 130.0).min(1.0)));
        }
    }
    for wall in siege.crag_walls() {
        frame.rect(place(wall.at()), Vec2::from(wall.size()) * scale, Color::hex(0x848898));
    }
    for pass in siege.barred_passes() {
        let [from, to] = pass.rope().map(place);
        frame.capsule(from, to, 1.5, Color::hex(0x848898));
    }
    if siege.phase == Phase::Day {
        for pass in siege.night().passes() {
            trail::follow(siege.land.passes[pass], siege, |at, _| _ = frame.circle(place(at), 1.2, WARNING));
        }
    }
    let pulse = (frame.time() * 1.6).fract();
    for building in &siege.village.buildings {
        let (at, side) =
            (place(building.at()), CELL * scale * if building.plan == Plan::Keep { 3.6 } else { 1.3 });
        if building.stands() {
            frame.rect(at, Vec2::splat(side), if building.plan == Plan::Wall { PAPER } else { LANTERN });
        } else {
            frame.ring(at, 2.0 + 8.0 * pulse, 1.5, GOLD.alpha(1.0 - pulse));
        }
    }
    for (number, seat) in game.party.present().filter(|_| game.party.is_shared) {
        let on_map = |point: Vec2| area.grown(-5.0).nearest(place(point));
        if let Some((at, _)) = seat.call {
            frame.ring(on_map(at), 3.0 + 12.0 * pulse, 2.0, PLAYERS[number].alpha(1.0 - pulse));
        }
        frame.circle(on_map(*seat.aim), 4.2, INK);
        frame.circle(on_map(*seat.aim), 3.0, PLAYERS[number]);
    }
    let seen = game.view.camera().view(frame.screen());
    let [min, max] = [seen.min(), seen.max()].map(|corner| area.grown(-2.0).nearest(place(corner)));
    frame.rect((min + max) / 2.0, max - min, PAPER.alpha(0.55)).stroke(1.0);
}
