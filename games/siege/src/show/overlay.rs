//! What is drawn in the world for the player's sake: trails, ranges, health, and what a click would build.

use super::art::Picture;
use super::colors::{FRIEND, INK, LANTERN, PAPER, PLAYERS, WARNING};
use super::scene::{ALOFT, UNDERFOOT};
use super::trail;
use crate::parade::Viewpoint;
use crate::play::hands::{BRUSH_RADIUS, Pointing};
use crate::play::seat::Seat;
use crate::play::tools::Tool;
use crate::rules::buildings::Plan;
use crate::rules::deeds::Deed;
use crate::rules::kinds::Kind;
use crate::rules::land::{CELL, RING, center_of};
use crate::rules::siege::{Phase, Siege};
use crate::rules::{sandbox, towers};
use hotarubi_core::prelude::*;

pub fn draw(game: Viewpoint, camera: Camera, frame: &mut Frame) {
    let (siege, hands, pixel) = (&game.siege, game.hands, 1.0 / camera.zoom);
    match siege.phase {
        Phase::Day | Phase::Dawn(_) => trails(game, pixel, frame),
        Phase::Night => health_bars(siege, pixel, frame),
        Phase::Sandbox => {
            frame.rect(Vec2::ZERO, 2.0 * sandbox::CORNER, PAPER.alpha(0.4)).stroke(2.0 * pixel);
            health_bars(siege, pixel, frame);
        }
        _ => {}
    }
    for (number, seat) in game.party.present().filter(|&(number, _)| number != game.seat) {
        intentions(game, seat, PLAYERS[number], pixel, frame);
    }
    for (_, _, squad) in siege.squads.hired().filter(|&(number, ..)| hands.has_chosen(number)) {
        frame.ring(squad.middle, 52.0, 2.5 * pixel, FRIEND).layer(ALOFT);
        frame.capsule(squad.middle, squad.flag, 1.5 * pixel, FRIEND.alpha(0.5)).layer(UNDERFOOT);
    }
    if let Some(building) = hands.picked.and_then(|cell| siege.village.at(cell)) {
        site(building.plan, building.at(), LANTERN, siege, pixel, frame);
    }
    let is_aiming =
        hands.pointing != Pointing::Finger && !hands.is_over_hud(hands.cursor, siege, frame.screen());
    if let Some(tool) = hands.tool.filter(|_| is_aiming) {
        preview(game, tool, camera.to_world(hands.cursor, frame.screen()), pixel, frame);
    }
}

/// What another player has chosen, and what they are about to build.
fn intentions(game: Viewpoint, seat: &Seat, color: Color, pixel: f32, frame: &mut Frame) {
    for (_, _, squad) in game.siege.squads.hired().filter(|&(number, ..)| seat.hands.has_chosen(number)) {
        frame.ring(squad.middle, 58.0, 2.5 * pixel, color).layer(ALOFT);
    }
    let mut marked = seat.hands.picked;
    if let Some(Deed::Build(plan, cell)) =
        seat.hands.tool.and_then(|tool| tool.deed_at(*seat.aim, &game.siege))
    {
        game.art.preview(frame, Picture::Building(plan, 0), center_of(cell), color.alpha(0.55), ALOFT);
        marked = Some(cell);
    }
    if let Some(cell) = marked {
        frame.rect(center_of(cell), Vec2::splat(CELL + 4.0), color).stroke(2.0 * pixel).layer(ALOFT);
    }
}

fn trails(game: Viewpoint, pixel: f32, frame: &mut Frame) {
    let siege = &game.siege;
    if let Some(pass) = siege.night().giant_pass.map(|pass| siege.land.passes[usize::from(pass)]) {
        let width = 2.0 * Kind::Giant.traits().radius;
        frame.capsule(pass.at(34.0), pass.at(2.5), width, VIOLET.alpha(0.3)).layer(UNDERFOOT);
        let feet = pass.at(RING + 1.0) + vec2(0.0, 70.0);
        game.art.preview(frame, Picture::Unit(Kind::Giant, 0), feet, WHITE.alpha(0.55), ALOFT);
    }
    let (time, size) = (frame.time(), 6.0 + 3.0 * pixel);
    for pass in siege.night().passes() {
        let mut stride = 0;
        trail::follow(siege.land.passes[pass], siege, |at, heading| {
            stride += 1;
            if stride % 2 == 0 {
                let color = Color::hex(0xf03428).alpha(0.72 + 0.28 * sin(0.35 * stride as f32 - 5.0 * time));
                for side in [-1.0, 1.0] {
                    let tail = at + (heading.perp() * side - heading) * size;
                    frame.capsule(at, tail, 0.5 * size, color).layer(UNDERFOOT);
                }
            }
        });
    }
}

fn bar(at: Vec2, width: f32, share: f32, color: Color, pixel: f32, frame: &mut Frame) {
    let (height, share) = (2.0 + 2.0 * pixel, share.clamp(0.0, 1.0));
    frame.rect(at, vec2(width, height) + 2.0 * pixel, INK).layer(ALOFT);
    frame.rect(at - vec2((1.0 - share) * width / 2.0, 0.0), vec2(share * width, height), color).layer(ALOFT);
}

fn health_bars(siege: &Siege, pixel: f32, frame: &mut Frame) {
    for building in siege.village.standing().filter(|building| building.health < 0.6) {
        let (width, up) = if building.plan == Plan::Keep { (120.0, 170.0) } else { (30.0, 30.0) };
        let color = if building.health < 0.35 { WARNING } else { LIME };
        bar(building.at() - vec2(0.0, up), width, building.health, color, pixel, frame);
    }
    if let Some(giant) = siege.giant() {
        let share = giant.data().health / siege.battle.full_health(Kind::Giant);
        bar(giant.at() - vec2(0.0, 205.0), 150.0, share, WARNING, pixel, frame);
    }
}

fn site(plan: Plan, at: Vec2, color: Color, siege: &Siege, pixel: f32, frame: &mut Frame) {
    frame.rect(at, Vec2::splat(CELL + 4.0), color).stroke(2.0 * pixel).layer(ALOFT);
    let range = towers::range(plan, &siege.boons);
    if range > 0.0 {
        frame.circle(at, range, color.alpha(0.07)).layer(ALOFT);
        frame.ring(at, range, 1.5 * pixel, color.alpha(0.7)).layer(ALOFT);
    }
}

fn preview(game: Viewpoint, tool: Tool, aim: Vec2, pixel: f32, frame: &mut Frame) {
    let siege = &game.siege;
    let Some(deed) = tool.deed_at(aim, siege) else {
        frame.ring(aim, BRUSH_RADIUS * pixel, 2.0 * pixel, PAPER).layer(ALOFT);
        return;
    };
    let color = if siege.check(deed).is_ok() { WHITE } else { WARNING };
    match (tool, deed) {
        (_, Deed::Build(plan, cell)) => {
            site(plan, center_of(cell), color, siege, pixel, frame);
            game.art.preview(frame, Picture::Building(plan, 0), center_of(cell), color.alpha(0.7), ALOFT);
        }
        (Tool::Build(plan), Deed::Upgrade(cell)) => {
            site(plan, center_of(cell), color, siege, pixel, frame);
            if let Ok(price) = siege.quote(deed) {
                let at = center_of(cell) - vec2(0.0, 60.0 + 12.0 * pixel);
                let text = frame.text(at, crate::words::UPGRADE.with("coins", &price));
                text.size(15.0 * pixel).color(color).bold().center().outline(3.0 * pixel).layer(ALOFT);
            }
        }
        (_, Deed::Hire(..)) => game.art.preview(frame, Picture::Banner, aim, color.alpha(0.8), ALOFT),
        _ => _ = frame.ring(aim, siege.firework_radius(), 2.0 * pixel, color).layer(ALOFT),
    }
}
