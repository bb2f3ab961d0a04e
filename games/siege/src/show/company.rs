//! The other players of a shared village: their cursors, their calls, and who is ready.

use super::colors::{INK, PAPER, PLAYERS};
use super::icons;
use crate::parade::Viewpoint;
use crate::play::layout::Layout;
use crate::play::seat::Seat;
use hotarubi_core::prelude::*;

const NAMES: [&str; 4] = ["P1", "P2", "P3", "P4"];
const HERE: Phrase = Phrase::new("HERE!", "ここ！");

pub fn draw(game: Viewpoint, layout: &Layout, frame: &mut Frame) {
    let camera = Camera::new(frame.now(game.view.center), frame.now(game.view.zoom));
    // What is out of sight is shown at the edge of this, which no button covers.
    let open = Rect::between(
        vec2(86.0, layout.lesson.max().y + 34.0),
        vec2(layout.screen.x - 50.0, layout.hold.min().y - 80.0),
    );
    let in_sight = |at: Vec2| (open.grown(44.0).contains(at)).then_some(at);
    for (number, seat) in game.party.present() {
        if let Some((at, shown)) = seat.call {
            let at = camera.to_screen(at, layout.screen);
            let seen = in_sight(at).unwrap_or(open.nearest(at));
            call(number, seen, shown.progress(), layout.scale, frame);
            arrow(number, seen, at, layout.scale, frame);
        }
        if number == game.seat {
            continue;
        }
        let at = camera.to_screen(frame.now(seat.aim), layout.screen);
        if in_sight(at).is_some() {
            cursor(game, number, seat, at, layout.scale, frame);
        } else {
            arrow(number, open.nearest(at), at, layout.scale, frame);
            badge(number, open.nearest(at), 0.9 * layout.scale, frame);
        }
    }
    roster(game, layout, frame);
}

pub fn badge(number: usize, at: Vec2, scale: f32, frame: &mut Frame) {
    frame.rect(at, vec2(29.0, 21.0) * scale, INK).round(6.0 * scale);
    frame.rect(at, vec2(25.0, 17.0) * scale, PLAYERS[number]).round(4.0 * scale);
    frame.text(at, NAMES[number]).size(13.0 * scale).color(INK).bold().center();
}

/// Beside `from`, unless that is `to`.
fn arrow(number: usize, from: Vec2, to: Vec2, scale: f32, frame: &mut Frame) {
    let Some(way) = (to - from).try_normalize() else { return };
    for (radius, color) in [(12.0, INK), (8.0, PLAYERS[number])] {
        frame.polygon(from + way * 22.0 * scale, radius * scale, 3, color).rotate(way.to_angle());
    }
}

/// A pointer whose tip is `at`, with its player's name and what they hold.
fn cursor(game: Viewpoint, number: usize, seat: &Seat, at: Vec2, scale: f32, frame: &mut Frame) {
    let way = vec2(-0.6, -0.8);
    let head = at - way * 10.0 * scale;
    for (rim, color) in [(2.0, INK), (0.0, PLAYERS[number])] {
        frame.capsule(head, head - way * 12.0 * scale, (4.5 + 2.0 * rim) * scale, color);
        frame.polygon(head, (10.0 + 2.0 * rim) * scale, 3, color).rotate(way.to_angle());
    }
    badge(number, at + vec2(32.0, 26.0) * scale, scale, frame);
    if let Some(tool) = seat.hands.tool {
        let held = at + vec2(62.0, 26.0) * scale;
        frame.circle(held, 15.0 * scale, INK.alpha(0.85));
        frame.ring(held, 15.0 * scale, 1.5, PLAYERS[number]);
        icons::tool(frame, &game.art, tool, held, 22.0 * scale, WHITE);
    }
}

fn call(number: usize, at: Vec2, progress: f32, scale: f32, frame: &mut Frame) {
    let color = PLAYERS[number].alpha((8.0 * (1.0 - progress)).min(1.0));
    for lag in [0.0, 0.5] {
        let spread = (4.0 * progress + lag).fract();
        frame.ring(at, (10.0 + 44.0 * spread) * scale, 4.0, color.alpha(1.0 - spread));
    }
    frame.circle(at, 6.0 * scale, color);
    frame
        .text(at - vec2(0.0, 30.0 * scale), HERE)
        .size(19.0 * scale)
        .color(color)
        .bold()
        .center()
        .outline(3.5);
}

/// Everyone present, beside the button that they agree by. The viewer is underlined, and those who agree are ticked.
fn roster(game: Viewpoint, layout: &Layout, frame: &mut Frame) {
    let (scale, count) = (layout.scale, game.party.present().count() as f32);
    let middle = match layout.is_portrait {
        true => vec2(layout.hold.max().x + layout.hurry.min().x, 2.0 * layout.hurry.center.y) / 2.0,
        false => vec2(layout.hurry.center.x, layout.hurry.min().y - 19.0),
    };
    for (place, (number, seat)) in game.party.present().enumerate() {
        let at = middle + vec2(28.0 * scale * (place as f32 - (count - 1.0) / 2.0), 0.0);
        badge(number, at, scale, frame);
        if number == game.seat {
            frame.rect(at + vec2(0.0, 13.0 * scale), vec2(22.0, 3.0) * scale, PAPER).round(1.5);
        }
        if seat.agrees() {
            let foot = at + vec2(-2.0, -15.0) * scale;
            for (width, color) in [(7.0, INK), (3.0, PAPER)] {
                frame.capsule(foot, foot + vec2(-5.0, -5.0) * scale, width * scale, color);
                frame.capsule(foot, foot + vec2(9.0, -10.0) * scale, width * scale, color);
            }
        }
    }
}
