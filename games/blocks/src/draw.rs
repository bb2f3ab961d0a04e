//! The picture. The world's origin is the middle of the well.

use crate::field::{HEIGHT, ROWS, TOP, WIDTH};
use crate::piece::{Kind, Piece};
use crate::rules::{Blocks, LOCK_TICKS};
use crate::score::Spin;
use hotarubi_core::prelude::*;

pub const CELL: f32 = 24.0;
const WELL: Vec2 = vec2(WIDTH as f32 * CELL, HEIGHT as f32 * CELL);
const GLASS: Color = Color::hex(0x060512);
const ASH: Color = Color::hex(0x3d4263);

pub const LEVEL: Phrase = Phrase::new("LEVEL", "レベル");
pub const LINES: Phrase = Phrase::new("LINES", "ライン");
pub const PIECES: Phrase = Phrase::new("PIECES", "ピース");
pub const TIME: Phrase = Phrase::new("TIME", "タイム");
const CLEARS: [Phrase; 5] = [
    Phrase::plain(""),
    Phrase::new("SINGLE", "シングル"),
    Phrase::new("DOUBLE", "ダブル"),
    Phrase::new("TRIPLE", "トリプル"),
    Phrase::new("QUAD", "クアッド"),
];

/// The middle of a cell, in the world.
pub fn place(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL - WELL / 2.0
}

pub fn draw(game: &Blocks, frame: &mut Frame) {
    let show = &game.show;
    // Levels swing between green and magenta. Red is kept for a stack near the top.
    let (hue, surge) = (0.64 + 0.22 * sin(0.4 + 1.1 * frame.now(show.hue)), frame.now(show.surge));
    let danger = ((game.field.stack_height() - 14) as f32 / 3.0).clamp(0.0, 1.0);
    let tint = Color::hue(hue).blend(WHITE, 0.1).blend(RED, danger * (0.75 + 0.25 * sin(7.0 * frame.time())));
    let [red, green, blue, _] = tint.to_array();
    frame.background(shader!("tunnel.wgsl"), [red, green, blue, surge]);

    let camera = if frame.is_portrait() {
        Camera::new(vec2(0.0, -16.0), 1.32)
    } else {
        Camera::new(vec2(0.0, -20.0), 0.98)
    };
    // A hard drop knocks the well down a little.
    frame.camera(Camera::new(camera.center - vec2(0.0, 3.0 * frame.now(show.slam_fade)), camera.zoom));
    well(game, frame, tint, surge);
    stack(game, frame);
    if game.outcome == Outcome::Playing {
        falling(game, frame);
    }
    frame.camera(camera);
    let labels = trays(game, frame, tint);

    frame.hud();
    for (at, label) in
        labels.into_iter().zip([Phrase::new("HOLD", "ホールド"), Phrase::new("NEXT", "ネクスト")])
    {
        let (at, label) = (camera.to_screen(at, frame.screen()), frame.say(label));
        frame.text(at, label).size(16.0).color(GREY).center().spacing(0.12);
    }
    figures(game, frame);
    feat(game, frame, camera.to_screen(vec2(0.0, -5.0 * CELL), frame.screen()));
}

fn block(frame: &mut Frame, at: Vec2, size: f32, color: Color, shine: f32) {
    frame.shader(shader!("block.wgsl"), at, Vec2::splat(size), color, [shine, size, 0.0, 0.0]);
}

fn well(game: &Blocks, frame: &mut Frame, tint: Color, surge: f32) {
    frame.rect(Vec2::ZERO, WELL + 6.0, GLASS.alpha(0.985));
    let (corner, line) = (WELL / 2.0, tint.alpha(0.035));
    for x in 1..WIDTH {
        frame.rect(vec2(x as f32 * CELL - corner.x, 0.0), vec2(1.0, WELL.y), line);
    }
    for y in 0..HEIGHT {
        frame.rect(vec2(0.0, y as f32 * CELL - corner.y), vec2(WELL.x, 1.0), line);
    }
    // The walls fill with light from the floor as the level, or the sprint, goes by.
    let span = if game.is_sprint { game.goal() } else { 10 };
    let done = if game.outcome == Outcome::Won { 1.0 } else { (game.lines % span) as f32 / span as f32 };
    let foot = corner + 4.0;
    frame.capsule(foot, foot * vec2(-1.0, 1.0), 3.0, tint).glow(1.0 + 2.0 * surge);
    for foot in [foot, foot * vec2(-1.0, 1.0)] {
        let rim = vec2(foot.x, -corner.y);
        frame.capsule(foot, rim, 3.0, tint).glow(1.0 + 2.0 * surge);
        frame.capsule(foot, foot.lerp(rim, done), 3.0, tint.blend(WHITE, 0.6)).glow(0.5);
    }
}

fn stack(game: &Blocks, frame: &mut Frame) {
    let show = &game.show;
    let (collapse, ruin, flash) = (frame.now(show.collapse), frame.now(show.ruin), frame.now(show.lock_fade));
    // The rules remove rows at once. The picture slides each remaining row down from where it was.
    let mut old_rows = (0..ROWS).rev().filter(|&index| !show.cleared[index]);
    let lifts: [f32; ROWS] =
        std::array::from_fn(|up| old_rows.next().map_or(0, |old| ROWS - 1 - up - old) as f32);
    for (y, row) in game.field.rows() {
        let up = HEIGHT - 1 - y;
        let lift = vec2(0.0, lifts[up as usize] * collapse * CELL);
        for (cell, kind) in (0..).zip(row).filter_map(|(x, kind)| Some((ivec2(x, y), (*kind)?))) {
            let color = if (up as f32) < ruin * ROWS as f32 { ASH } else { kind.color() };
            let is_new = show.locked.is_some_and(|piece| piece.cells().contains(&cell));
            block(frame, place(cell) - lift, CELL, color, if is_new { 2.0 * flash } else { 0.0 });
        }
    }
    for (y, _) in (TOP..).zip(show.cleared).filter(|row| row.1) {
        let (at, size) = (vec2(0.0, place(ivec2(0, y)).y), vec2(WELL.x, CELL * collapse * collapse));
        frame.rect(at, size, WHITE.alpha(0.7 * collapse)).glow(0.6).additive();
    }
    if let Some((piece, rows)) = show.slam {
        let (cells, color) = (piece.cells(), piece.kind.color().alpha(0.5 * frame.now(show.slam_fade)));
        for cell in cells.into_iter().filter(|&cell| !cells.contains(&(cell - IVec2::Y))) {
            let size = vec2(CELL, rows as f32 * CELL);
            let at = place(cell) - vec2(0.0, CELL + size.y) / 2.0;
            frame.shader(shader!("streak.wgsl"), at, size, color, [0.0; 4]).additive();
        }
    }
}

fn falling(game: &Blocks, frame: &mut Frame) {
    let (piece, resting) = (game.falling.piece, game.falling.resting_ticks as f32 / LOCK_TICKS as f32);
    let (color, ghost) = (piece.kind.color(), game.field.dropped(piece));
    for at in ghost.cells().map(place) {
        let (size, pale) = (Vec2::splat(CELL - 3.0), color.blend(WHITE, 0.3));
        frame.rect(at, size, pale.alpha(0.05)).round(3.0);
        frame.rect(at, size, pale.alpha(0.6)).round(3.0).stroke(1.5);
    }
    for at in piece.cells().map(place) {
        frame.light(at, 2.0 * CELL, color.alpha(0.1));
    }
    for at in piece.cells().map(place) {
        block(frame, at, CELL, color, 0.6 + resting);
    }
}

/// Draws the held piece and the previews, and returns where their labels go.
fn trays(game: &Blocks, frame: &mut Frame, tint: Color) -> [Vec2; 2] {
    let (width, gap, size) = if frame.is_portrait() { (68.0, 11.0, 14.0) } else { (128.0, 20.0, 22.0) };
    let (x, top, pitch) = (WELL.x / 2.0 + gap + width / 2.0, -WELL.y / 2.0, 3.0 * size);
    let (short, tall) = (36.0 + pitch, 36.0 + 5.0 * pitch);
    // The third is behind the figures.
    let figures = if frame.is_portrait() { 205.0 } else { WELL.y - short - 12.0 };
    for (x, y, height) in [(-x, top, short), (x, top, tall), (-x, top + short + 12.0, figures)] {
        let (center, size) = (vec2(x, y + height / 2.0), vec2(width, height));
        frame.rect(center, size, GLASS.alpha(0.985)).round(8.0);
        frame.rect(center, size, tint.alpha(0.5)).round(8.0).stroke(1.2);
    }
    let mut preview = |kind: Kind, x: f32, slot: usize, color: Color, shine: f32| {
        let cells = Piece::spawn(kind).cells().map(|cell| cell.as_vec2());
        let middle = cells
            .into_iter()
            .fold(Vec2::MAX, Vec2::min)
            .midpoint(cells.into_iter().fold(Vec2::MIN, Vec2::max));
        for cell in cells {
            let at = vec2(x, top + 30.0 + (slot as f32 + 0.5) * pitch) + (cell - middle) * size;
            block(frame, at, size, color, shine);
        }
    };
    if let Some(kind) = game.held {
        preview(kind, -x, 0, if game.can_hold { kind.color() } else { ASH }, 0.0);
    }
    for (slot, &kind) in game.bag.previews().iter().enumerate() {
        preview(kind, x, slot, kind.color(), if slot == 0 { 0.5 } else { 0.0 });
    }
    [vec2(-x, top + 17.0), vec2(x, top + 17.0)]
}

fn figures(game: &Blocks, frame: &mut Frame) {
    let is_portrait = frame.is_portrait();
    let row = |index: f32| {
        if is_portrait { vec2(52.0, 285.0 + 85.0 * index) } else { vec2(280.0, 222.0 + 88.0 * index) }
    };
    let (main, main_width) = if is_portrait { (vec2(270.0, 68.0), 300.0) } else { (row(0.0), 112.0) };
    let (size, width) = if is_portrait { (26.0, 78.0) } else { (30.0, 112.0) };
    if game.is_sprint {
        frame.stat(main, TIME, format_args!("{:#}", minutes(game.ticks))).fit(main_width);
        let (left, pace) = (game.goal().saturating_sub(game.lines), 3600 * game.pieces / game.ticks.max(60));
        frame.stat(row(1.0), Phrase::new("TO GO", "のこり"), left).size(38.0).color(GOLD);
        frame.stat(row(2.0), PIECES, game.pieces).size(size).fit(width);
        frame.stat(row(3.0), Phrase::new("PER MIN", "毎分"), pace).size(size).fit(width);
    } else {
        frame.stat(main, Phrase::new("SCORE", "スコア"), commas(game.score)).fit(main_width);
        frame.stat(row(1.0), LEVEL, game.level()).size(size).color(GOLD);
        frame.stat(row(2.0), LINES, format_args!("{}/{}", game.lines, game.goal())).size(size).fit(width);
        frame.stat(row(3.0), TIME, minutes(game.ticks)).size(size).fit(width);
    }
}

/// Names the last clear, over the top of the well.
fn feat(game: &Blocks, frame: &mut Frame, mut at: Vec2) {
    let (feat, left) = (game.show.feat, frame.now(game.show.feat_fade));
    if left == 0.0 {
        return;
    }
    let pop = 0.6 + 0.4 * Ease::OutBack.apply((1.0 - left) * 7.0);
    let mut line = |frame: &mut Frame, text: std::fmt::Arguments, size: f32, color: Color| {
        let text = frame.text(at + vec2(0.0, size / 2.0), text).size(size * pop).center().bold().fit(225.0);
        text.color(color.alpha(3.0 * left)).spacing(0.08).outline(2.5);
        at.y += 1.25 * size;
    };
    let spin = if feat.spin == Spin::Mini {
        Phrase::new("MINI T-SPIN", "Tスピン ミニ")
    } else {
        Phrase::new("T-SPIN", "Tスピン")
    };
    let is_quad = feat.lines == 4;
    for (is_shown, phrase, size, color) in [
        (feat.is_back_to_back, Phrase::new("BACK-TO-BACK", "バックトゥバック"), 17.0, GOLD),
        (feat.spin != Spin::None, spin, 30.0, VIOLET),
        (
            feat.lines > 0,
            CLEARS[feat.lines as usize],
            if is_quad { 44.0 } else { 24.0 },
            if is_quad { CYAN } else { WHITE },
        ),
        (feat.is_perfect, Phrase::new("ALL CLEAR", "全消し"), 32.0, GOLD),
    ] {
        if is_shown {
            let text = frame.say(phrase);
            line(frame, format_args!("{text}"), size, color);
        }
    }
    if feat.combo > 0 {
        let word = frame.say(Phrase::new("COMBO", "コンボ"));
        line(frame, format_args!("{} {word}", feat.combo), 20.0, LIME);
    }
    if !game.is_sprint {
        line(frame, format_args!("+{}", commas(feat.points.into())), 18.0, WHITE);
    }
}
