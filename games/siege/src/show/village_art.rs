//! Buildings, the land and small things, seen from the south and above. A cell is 40 wide.

use super::paint::{Canvas, line, outline, oval, slab};
use crate::rules::buildings::Plan;
use crate::rules::shots::Missile;
use hotarubi_core::prelude::*;

const WOOD: u32 = 0x9a6a3e;
const DARK_WOOD: u32 = 0x5c3c28;
const STONE: u32 = 0x969a9c;
const PLASTER: u32 = 0xf0e8d4;
const VERMILION: u32 = 0xd8442c;
const WINDOW: u32 = 0xffc860;
const BRASS: u32 = 0xf0c050;
/// By level: thatch, slate and copper.
const ROOFS: [u32; 3] = [0xc8a258, 0x4a5a80, 0x3e9a86];

pub fn area(plan: Plan) -> Rect {
    let (across, up, down) = match plan {
        Plan::Wall => (22.0, 42.0, 22.0),
        Plan::Keep => (82.0, 160.0, 68.0),
        Plan::House => (30.0, 48.0, 22.0),
        Plan::Lantern => (22.0, 52.0, 18.0),
        Plan::Fire | Plan::Ballista => (30.0, 60.0, 22.0),
        Plan::Arrows | Plan::Thunder => (30.0, 76.0, 22.0),
    };
    Rect::between(vec2(-across, -up), vec2(across, down))
}

pub fn building(plan: Plan, level: usize, canvas: &mut Canvas) {
    match plan {
        Plan::Wall => return wall(level, canvas),
        Plan::Keep => return keep(canvas),
        _ => canvas.shadow(3.0, 11.0, if plan == Plan::Lantern { 14.0 } else { 24.0 }, 9.0),
    }
    match plan {
        Plan::Arrows => watchtower(level, canvas),
        Plan::Fire => brazier(level, canvas),
        Plan::Thunder => shrine(level, canvas),
        Plan::Ballista => ballista(level, canvas),
        Plan::Lantern => lantern(level, canvas),
        _ => house(level, canvas),
    }
    for pip in 0..if level > 0 { level + 1 } else { 0 } {
        canvas.shine(oval(7.0 * pip as f32 - 3.5 * level as f32, 14.0, 2.0, 2.0), BRASS);
    }
}

/// Its eaves are at `y`, and curl up.
fn roof(y: f32, across: f32, height: f32, color: u32, canvas: &mut Canvas) {
    let side = |way: f32| {
        [(0.42, -1.0), (0.66, -0.42), (1.0, -0.2), (0.86, 0.04)]
            .map(|(x, up)| (way * x * across, y + up * height))
    };
    let ([a, b, c, d], [e, f, g, h]) = (side(1.0), side(-1.0));
    canvas.solid(outline(&[a, b, c, d, h, g, f, e]), color);
    let ribs = (across / 5.0) as i32;
    for rib in -ribs..=ribs {
        let x = across * rib as f32 / ribs as f32;
        canvas.wash(line(0.38 * x, y - 0.9 * height, 0.8 * x, y - 0.5, 0.7), BLACK.alpha(0.2));
    }
    canvas.solid(line(e.0, e.1, a.0, a.1, 2.0), color);
}

/// Courses of stone between two heights.
fn masonry(top: f32, bottom: f32, across: [f32; 2], canvas: &mut Canvas) {
    canvas.solid(
        outline(&[(-across[0], top), (across[0], top), (across[1], bottom), (-across[1], bottom)]),
        STONE,
    );
    for course in 0..((bottom - top) / 6.0) as i32 {
        let y = top + 6.0 * course as f32;
        canvas.wash(line(-across[0], y + 6.0, across[0], y + 6.0, 0.7), BLACK.alpha(0.28));
        for joint in 0..(across[0] / 5.0) as i32 {
            let x = -across[0] + 10.0 * joint as f32 + [3.0, 8.0][course as usize % 2];
            canvas.wash(line(x, y + 0.6, x, y + 5.4, 0.7), BLACK.alpha(0.28));
        }
    }
}

fn wall(level: usize, canvas: &mut Canvas) {
    if level == 0 {
        for foot in [-8.0, 5.0, 18.0] {
            for stake in 0..5 {
                let (x, top) = (8.0 * stake as f32 - 16.0, foot - 22.0 - (stake * 7 % 3) as f32);
                let stake =
                    [(x - 3.4, foot), (x - 3.4, top + 5.0), (x, top), (x + 3.4, top + 5.0), (x + 3.4, foot)];
                canvas.solid(outline(&stake), 0xc08a4c);
            }
            canvas.solid(line(-19.0, foot - 8.0, 19.0, foot - 8.0, 2.0), DARK_WOOD);
        }
        return;
    }
    masonry(2.0, 20.0, [20.0, 20.0], canvas);
    if level == 1 {
        canvas.solid(slab(-20.0, -36.0, 20.0, 2.0), 0xb4b8b4);
        for (x, y) in [(-18.0, -34.0), (7.0, -34.0), (-18.0, -11.0), (7.0, -11.0)] {
            canvas.solid(slab(x, y, x + 11.0, y + 10.0), 0xd0d2ca);
        }
    } else {
        canvas.solid(slab(-20.0, -2.0, 20.0, 11.0), PLASTER);
        for x in [-10.0, 10.0] {
            canvas.shine(oval(x, 5.5, 1.8, 1.8), WINDOW);
        }
        canvas.solid(slab(-20.5, -40.0, 20.5, -1.0), ROOFS[1]);
        for rib in -3..=3 {
            canvas.wash(line(5.6 * rib as f32, -39.0, 5.6 * rib as f32, -2.0, 1.0), BLACK.alpha(0.25));
        }
        canvas.solid(line(-19.0, -22.0, 19.0, -22.0, 3.4), 0x7686ac);
    }
}

fn watchtower(level: usize, canvas: &mut Canvas) {
    for side in [-1.0, 1.0] {
        canvas.solid(line(14.0 * side, 12.0, -11.0 * side, -24.0, 2.0), DARK_WOOD);
    }
    for side in [-1.0, 1.0] {
        canvas.solid(line(15.0 * side, 16.0, 11.0 * side, -50.0, 4.0), WOOD);
    }
    canvas.shine(slab(-9.0, -49.0, 9.0, -38.0), WINDOW);
    for x in [-4.5, 4.5] {
        canvas.solid(oval(x, -41.0, 2.6, 3.6), 0x2c3a5c);
    }
    canvas.solid(slab(-17.0, -38.0, 17.0, -24.0), if level == 0 { WOOD } else { PLASTER });
    canvas.solid(oval(0.0, -31.0, 3.6, 3.6), 0x3c78d0);
    roof(-50.0, 26.0, 20.0, ROOFS[level], canvas);
}

fn brazier(level: usize, canvas: &mut Canvas) {
    masonry(-14.0, 17.0, [12.0, 18.0], canvas);
    let (across, top) = (15.0 + 3.0 * level as f32, -46.0 - 5.0 * level as f32);
    let flame = |size: f32| {
        let points =
            [(-0.8, 0.0), (-0.85, 0.5), (-0.45, 0.4), (-0.1, 1.0), (0.3, 0.5), (0.65, 0.75), (0.8, 0.0)];
        points.map(|(x, up)| (x * across * size, -27.0 + up * (top + 27.0) * size))
    };
    canvas.shine(outline(&flame(1.0)), 0xff6a24);
    canvas.shine(outline(&flame(0.6)), 0xffe070);
    canvas.solid(
        outline(&[(-across, -28.0), (across, -28.0), (9.0, -13.0), (-9.0, -13.0)]),
        [0x4a4048, VERMILION, BRASS][level],
    );
}

/// A gate, with the thunder god's ring of drums over it.
fn shrine(level: usize, canvas: &mut Canvas) {
    masonry(6.0, 18.0, [17.0, 19.0], canvas);
    for side in [-1.0, 1.0] {
        canvas.solid(line(12.0 * side, 6.0, 10.0 * side, -28.0, 4.0), VERMILION);
    }
    canvas.solid(line(-16.0, -19.0, 16.0, -19.0, 3.0), VERMILION);
    canvas.solid(
        outline(&[(-23.0, -34.0), (0.0, -31.5), (23.0, -34.0), (19.0, -27.0), (-19.0, -27.0)]),
        VERMILION,
    );
    let drums = 3 + 2 * level;
    for drum in 0..drums {
        let angle = PI * (0.05 + 0.9 * drum as f32 / (drums - 1) as f32);
        canvas.solid(oval(18.0 * cos(angle), -46.0 - 20.0 * sin(angle), 4.0, 4.0), BRASS);
        canvas.shine(oval(18.0 * cos(angle), -46.0 - 20.0 * sin(angle), 1.8, 1.8), 0x9ce8ff);
    }
    canvas.shine(
        outline(&[(4.0, -59.0), (-7.0, -45.0), (-1.0, -44.0), (-4.0, -33.0), (7.0, -48.0), (1.0, -49.0)]),
        0x9ce8ff,
    );
}

fn ballista(level: usize, canvas: &mut Canvas) {
    masonry(-6.0, 18.0, [16.0, 19.0], canvas);
    canvas.solid(slab(-18.0, -20.0, 18.0, -6.0), WOOD);
    canvas.solid(line(0.0, -12.0, 0.0, -42.0, 6.0), DARK_WOOD);
    for side in [-1.0, 1.0] {
        let color = [0xc08a4c, VERMILION, BRASS][level];
        canvas.flat(line(26.0 * side, -30.0, 0.0, -17.0, 1.0), PLASTER);
        canvas.solid(
            outline(&[
                (0.0, -45.0),
                (16.0 * side, -41.0),
                (27.0 * side, -30.0),
                (14.0 * side, -36.0),
                (0.0, -39.0),
            ]),
            color,
        );
    }
    canvas.solid(line(0.0, -18.0, 0.0, -48.0, 1.6), PLASTER);
    canvas.shine(outline(&[(-3.4, -47.0), (0.0, -56.0), (3.4, -47.0)]), 0xfff0c8);
}

fn lantern(level: usize, canvas: &mut Canvas) {
    let color = [STONE, VERMILION, BRASS][level];
    canvas.solid(slab(-10.0, 5.0, 10.0, 12.0), STONE);
    canvas.solid(slab(-3.6, -14.0, 3.6, 5.0), color);
    canvas.solid(slab(-9.0, -31.0, 9.0, -14.0), color);
    canvas.shine(slab(-6.4, -29.0, 6.4, -17.0), 0xffe8a0);
    roof(-31.0, 17.0, 11.0, [0x7c8088, ROOFS[1], ROOFS[2]][level], canvas);
    canvas.solid(oval(0.0, -45.5, 2.6, 3.0), color);
}

fn house(level: usize, canvas: &mut Canvas) {
    canvas.solid(slab(-18.0, -8.0, 18.0, 16.0), PLASTER);
    canvas.solid(slab(-18.0, 9.0, 18.0, 16.0), DARK_WOOD);
    canvas.solid(slab(4.0, -1.0, 13.0, 16.0), 0x3a5088);
    canvas.shine(slab(-13.0, -1.0, -2.0, 7.0), WINDOW);
    roof(-4.0, 28.0, 30.0 + 4.0 * level as f32, ROOFS[level], canvas);
}

fn keep(canvas: &mut Canvas) {
    canvas.shadow(6.0, 46.0, 74.0, 20.0);
    masonry(16.0, 58.0, [52.0, 62.0], canvas);
    canvas.solid(slab(-13.0, 30.0, 13.0, 58.0), VERMILION);
    canvas.solid(slab(-8.0, 35.0, 8.0, 58.0), DARK_WOOD);
    for side in [-1.0, 1.0] {
        canvas.shine(oval(22.0 * side, 38.0, 4.4, 6.0), 0xff7a3c);
    }
    for (foot, across, windows) in [(16.0, 50.0, 5), (-34.0, 38.0, 4), (-82.0, 26.0, 2)] {
        canvas.solid(slab(-across, foot - 30.0, across, foot), PLASTER);
        canvas.solid(slab(-across, foot - 5.0, across, foot), VERMILION);
        for window in 0..windows {
            let x = 17.0 * (window as f32 - (windows - 1) as f32 / 2.0);
            canvas.shine(slab(x - 4.0, foot - 19.0, x + 4.0, foot - 9.0), WINDOW);
        }
        roof(foot - 25.0, across + 26.0, if windows == 2 { 34.0 } else { 28.0 }, ROOFS[2], canvas);
    }
    for side in [-1.0, 1.0] {
        canvas.shine(outline(&[(15.0 * side, -142.0), (24.0 * side, -142.0), (20.0 * side, -154.0)]), BRASS);
    }
}

pub fn rubble(canvas: &mut Canvas) {
    canvas.shadow(0.0, 4.0, 20.0, 14.0);
    for (x, y, size) in
        [(-9.0, -2.0, 6.0), (8.0, 0.0, 7.0), (-2.0, 8.0, 5.0), (13.0, 11.0, 3.0), (-14.0, 11.0, 3.0)]
    {
        canvas.solid(oval(x, y, size, 0.7 * size), 0x6c6664);
    }
    canvas.solid(line(-12.0, 6.0, 6.0, -9.0, 2.6), DARK_WOOD);
    canvas.haze(oval(2.0, 3.0, 2.0, 1.4), Color::hex(0xff6a24));
}

pub fn crag(variant: u64, canvas: &mut Canvas) {
    let mut rng = Rng::new(variant);
    for (x, foot, across, height) in
        [(0.0, 8.0, 27.0, 56.0), (-11.0, 22.0, 17.0, 32.0), (13.0, 23.0, 15.0, 26.0)]
    {
        let (x, top) = (x + rng.range(-3.0..3.0), foot - height * rng.range(0.75..1.1));
        let (peak, shoulder) = (x + across * rng.range(-0.35..0.2), top + height * rng.range(0.15..0.35));
        let [left, right] = [(x - 0.8 * across, shoulder), (x + 0.75 * across, shoulder + 4.0)];
        let ledge = (peak + 0.45 * across, top + 2.0);
        canvas.solid(
            outline(&[
                (x - across, foot - 4.0),
                left,
                (peak, top),
                ledge,
                right,
                (x + across, foot - 4.0),
                (x, foot),
            ]),
            0x868a94,
        );
        canvas.wash(
            outline(&[ledge, right, (x + across, foot - 4.0), (x, foot), (x + 3.0, shoulder + 6.0)]),
            Color::hex(0x262c48).alpha(0.42),
        );
        canvas.flat(outline(&[left, (peak, top), ledge, (x + 3.0, shoulder + 6.0)]), 0x7c9c58);
    }
}

pub fn pine(canvas: &mut Canvas) {
    canvas.shadow(4.0, 2.0, 20.0, 7.0);
    canvas.solid(line(0.0, 1.0, 0.0, -14.0, 5.0), DARK_WOOD);
    for (foot, across) in [(-9.0, 22.0), (-24.0, 17.0), (-38.0, 12.0)] {
        canvas.solid(
            outline(&[(-across, foot), (0.0, foot - 27.0), (across, foot), (0.0, foot + 4.0)]),
            0x2f6a4c,
        );
    }
}

pub fn cherry(canvas: &mut Canvas) {
    canvas.shadow(4.0, 2.0, 23.0, 8.0);
    canvas.solid(line(0.0, 1.0, 2.0, -22.0, 5.0), DARK_WOOD);
    for (x, y, size) in [(0.0, -44.0, 15.0), (-13.0, -31.0, 13.0), (14.0, -32.0, 13.0), (0.0, -28.0, 12.0)] {
        canvas.solid(oval(x, y, size, 0.8 * size), 0xf0a8c0);
        canvas.haze(oval(x - 2.0, y - 2.0, 0.7 * size, 0.5 * size), Color::hex(0xffc0dc).alpha(0.14));
    }
}

pub fn banner(canvas: &mut Canvas) {
    canvas.solid(line(0.0, 0.0, 0.0, -46.0, 1.4), DARK_WOOD);
    canvas.solid(slab(1.0, -45.0, 13.0, -17.0), 0x3c86e8);
    canvas.haze(slab(1.0, -45.0, 13.0, -17.0), Color::hex(0x4c9cff).alpha(0.55));
    canvas.shine(oval(7.0, -36.0, 3.2, 3.2), 0xffffff);
}

/// They point right.
pub fn missile(missile: Missile, canvas: &mut Canvas) {
    match missile {
        Missile::Arrow => {
            canvas.wash(line(-9.0, 0.0, 5.0, 0.0, 1.1), Color::hex(0xffe0a0).alpha(0.75));
            canvas.flat(outline(&[(4.0, -1.5), (9.0, 0.0), (4.0, 1.5)]), 0xfff8e0);
        }
        Missile::Bolt => {
            canvas.flat(outline(&[(-26.0, 0.0), (10.0, -2.0), (10.0, 2.0)]), 0xffd890);
            canvas.flat(outline(&[(8.0, -4.4), (20.0, 0.0), (8.0, 4.4)]), 0xffffff);
        }
        Missile::Brand | Missile::Pot | Missile::Firework => {
            let size = if missile == Missile::Brand { 2.2 } else { 6.0 };
            canvas.wash(
                outline(&[(-4.2 * size, 0.0), (0.0, -size), (0.0, size)]),
                Color::hex(0xff6a24).alpha(0.7),
            );
            canvas.flat(oval(0.0, 0.0, size, size), 0xff8a30);
            canvas.flat(oval(0.2 * size, 0.0, 0.6 * size, 0.6 * size), 0xfff0b0);
        }
    }
}

pub fn coin(canvas: &mut Canvas) {
    canvas.solid(oval(0.0, 0.0, 17.0, 17.0), BRASS);
    canvas.wash(oval(0.0, 0.0, 13.0, 13.0), BLACK.alpha(0.14));
    canvas.solid(slab(-4.4, -4.4, 4.4, 4.4), 0x241a20);
}

pub fn starburst(canvas: &mut Canvas) {
    for ray in 0..12 {
        let way = vec2(cos(TAU * ray as f32 / 12.0), sin(TAU * ray as f32 / 12.0));
        canvas.flat(line(4.0 * way.x, 4.0 * way.y, 12.0 * way.x, 12.0 * way.y, 1.6), 0xffd76a);
        canvas.flat(oval(16.5 * way.x, 16.5 * way.y, 2.2, 2.2), [0xff6aa8, 0x7fe4ff][ray % 2]);
    }
}

pub fn cross(canvas: &mut Canvas) {
    for side in [-1.0, 1.0] {
        canvas.flat(line(-11.0, 11.0 * side, 11.0, -11.0 * side, 5.0), PLASTER);
    }
}
