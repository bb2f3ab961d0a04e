//! Foes are dark and round, with eyes that shine. Soldiers are pale and upright, under pointed hats. All face right.

use super::paint::{Canvas, line, outline, oval, slab};
use crate::rules::kinds::Kind;
use hotarubi_core::prelude::*;

pub fn area(kind: Kind) -> Rect {
    let (across, up, down) = match kind {
        Kind::Shade => (9.0, 16.0, 4.0),
        Kind::Hound => (13.0, 15.0, 4.0),
        Kind::Shell => (15.0, 17.0, 6.0),
        Kind::Moth => (12.0, 26.0, -8.0),
        Kind::Wraith => (12.0, 26.0, 3.0),
        Kind::Ram => (31.0, 44.0, 13.0),
        Kind::Giant => (88.0, 196.0, 30.0),
        Kind::Spear | Kind::Bow | Kind::Torch => (11.0, 25.0, 3.0),
    };
    Rect::between(vec2(-across, -up), vec2(across, down))
}

/// `stride` is -1 or 1, for the two pictures of its walk.
pub fn paint(kind: Kind, stride: f32, canvas: &mut Canvas) {
    canvas.edge = 0.55;
    match kind {
        Kind::Shade => shade(stride, canvas),
        Kind::Hound => hound(stride, canvas),
        Kind::Shell => shell(stride, canvas),
        Kind::Moth => moth(stride, canvas),
        Kind::Wraith => wraith(stride, canvas),
        Kind::Ram => ox(stride, canvas),
        Kind::Giant => giant(stride, canvas),
        Kind::Spear | Kind::Bow | Kind::Torch => soldier(kind, stride, canvas),
    }
}

fn shade(stride: f32, canvas: &mut Canvas) {
    let head = -6.0 + 0.6 * stride;
    for side in [-1.0, 1.0] {
        canvas.solid(line(2.2 * side, -2.0, 2.2 * side + stride * side, 1.2, 2.0), 0x1d1530);
        canvas.solid(outline(&[(side, head - 3.0), (4.8 * side, head - 8.0), (4.8 * side, head)]), 0x6a549c);
    }
    canvas.solid(oval(0.0, head, 5.6, 5.4 - 0.4 * stride), 0x4a3a78);
    for x in [-1.4, 2.9] {
        canvas.shine(oval(x, head - 0.4, 1.15, 1.3), 0xff4a3c);
    }
}

fn hound(stride: f32, canvas: &mut Canvas) {
    for (x, way) in [(-4.5, -1.0), (3.0, 1.0)] {
        canvas.solid(line(x, -4.0, x + way * (1.0 + 2.2 * stride), 1.0, 1.7), 0x4a2226);
    }
    canvas.solid(outline(&[(-5.0, -7.0), (-11.5, -10.0 - stride), (-7.0, -3.5)]), 0x7c3a34);
    canvas.solid(oval(-1.0, -5.0, 6.4, 3.0), 0x66302e);
    canvas.solid(outline(&[(2.5, -5.0), (3.4, -13.0), (6.0, -9.6), (11.5, -6.8), (7.0, -4.4)]), 0x7c3a34);
    canvas.shine(oval(6.2, -7.8, 1.3, 1.1), 0xffd23c);
}

fn shell(stride: f32, canvas: &mut Canvas) {
    for x in [-6.0, 0.0, 5.0] {
        canvas.solid(line(x, -1.0, x + stride * x.signum(), 3.0, 2.8), 0x1e3530);
    }
    canvas.solid(oval(9.0, -3.5, 3.8, 3.2), 0x2f5446);
    canvas.solid(
        outline(&[(-10.5, 0.5), (-9.0, -8.0), (-4.0, -13.0), (3.0, -13.0), (7.5, -8.0), (8.0, 0.5)]),
        0x4f7a70,
    );
    canvas.solid(outline(&[(-5.0, -4.0), (-4.0, -9.5), (2.0, -9.5), (3.4, -4.0), (-1.0, -1.6)]), 0x76a394);
    canvas.haze(line(-9.0, 0.0, 6.0, 0.0, 0.8), Color::hex(0x46ffa0).alpha(0.4));
    canvas.shine(oval(10.2, -4.2, 1.4, 1.3), 0x5cffa8);
}

/// It is drawn above its place, as it flies.
fn moth(stride: f32, canvas: &mut Canvas) {
    for side in [-1.0, 1.0] {
        let (reach, tip) = ((7.6 + 1.6 * stride) * side, -20.5 + 2.0 * stride);
        let wing = [(0.0, -17.0), (reach, tip), (reach * 0.8, -15.0), (reach * 0.5, -11.5)];
        canvas.solid(outline(&wing), 0xc98ad8);
        canvas.haze(outline(&wing), Color::hex(0xe070ff).alpha(0.7));
    }
    canvas.solid(oval(0.0, -16.0, 1.5, 3.8), 0x3c2348);
}

fn wraith(stride: f32, canvas: &mut Canvas) {
    let robe = [
        (-4.6, -15.0),
        (4.6, -15.0),
        (8.4, -9.0),
        (4.0, -9.5),
        (1.0, -3.0),
        (-5.0 + 2.0 * stride, 0.0),
        (-3.6, -6.0),
    ];
    for shape in [outline(&robe), oval(0.4, -17.0, 4.8, 5.0)] {
        canvas.wash(shape, Color::hex(0xc8f4ff).alpha(0.8));
        canvas.haze(shape, Color::hex(0x9ceaff).alpha(0.6));
    }
    for x in [-0.8, 3.0] {
        canvas.solid(oval(x, -17.0, 0.7, 1.4), 0x10182c);
    }
}

fn ox(stride: f32, canvas: &mut Canvas) {
    canvas.edge = 0.9;
    canvas.shadow(0.0, 3.0, 22.0, 8.0);
    for (number, x) in [-24.0, -13.0, 12.0, 23.0].into_iter().enumerate() {
        let step = 2.5 * stride * [1.0, -1.0][number % 2];
        canvas.solid(line(x * 0.3, -12.0, x, -19.0 + step, 4.0), 0x3a2030);
        canvas.solid(line(x, -19.0 + step, x * 1.12 + step, 7.0, 3.0), 0x3a2030);
    }
    canvas.solid(oval(-3.0, -14.0, 17.0, 15.0), 0x7a3454);
    for side in [-1.0, 1.0] {
        let horn = [
            (7.0 + 5.0 * side, -21.0),
            (7.0 + 15.0 * side, -26.0),
            (7.0 + 13.0 * side, -40.0),
            (7.0 + 10.0 * side, -28.0),
        ];
        canvas.solid(outline(&horn), 0xf0e2c0);
        canvas.haze(outline(&horn), Color::hex(0xffd8a8).alpha(0.8));
    }
    canvas.solid(oval(7.0, -13.0, 10.5, 11.5), 0xb03a30);
    canvas.haze(oval(7.0, -13.0, 10.0, 11.0), Color::hex(0xe04830).alpha(0.6));
    canvas.solid(oval(8.0, -6.0, 6.0, 4.0), 0x5a1c1c);
    for x in [2.5, 12.0] {
        canvas.shine(oval(x, -16.0, 2.6, 2.0), 0xffb02e);
    }
}

/// A one-eyed monk, with a staff.
fn giant(stride: f32, canvas: &mut Canvas) {
    canvas.edge = 1.6;
    canvas.shadow(0.0, 6.0, 62.0, 22.0);
    for side in [-1.0, 1.0] {
        canvas.solid(oval(24.0 * side, 8.0 + 5.0 * stride * side, 19.0, 11.0), 0x6a4a66);
    }
    canvas
        .solid(outline(&[(-44.0, -122.0), (44.0, -122.0), (56.0, 2.0), (0.0, 10.0), (-56.0, 2.0)]), 0x2a2144);
    canvas.solid(
        outline(&[(-44.0, -122.0), (-18.0, -124.0), (53.0, -30.0), (55.0, -6.0), (20.0, -14.0)]),
        0x8c2f3a,
    );
    canvas.solid(line(72.0, -160.0, 68.0 + 4.0 * stride, 12.0, 5.0), 0x8a6a3c);
    for side in [-1.0, 1.0] {
        let hand = -66.0 + 5.0 * stride * side;
        canvas.solid(line(42.0 * side, -108.0, 62.0 * side, hand - 12.0, 27.0), 0x352a54);
        canvas.solid(oval(68.0 * side, hand, 12.0, 13.0), 0x8e6a86);
    }
    for bead in 0..9 {
        let angle = PI * bead as f32 / 8.0;
        canvas.shine(oval(34.0 * cos(angle), -118.0 + 34.0 * sin(angle), 4.4, 4.4), 0xb87cff);
    }
    canvas.solid(oval(2.0, -148.0, 33.0, 36.0), 0x9a7490);
    canvas.shine(oval(72.0, -168.0, 8.0, 10.0), 0xb87cff);
    canvas.shine(oval(5.0, -154.0, 17.0, 12.0), 0xffe070);
    canvas.solid(oval(7.0, -154.0, 5.0, 9.5), 0x500c14);
    canvas.solid(line(-14.0, -171.0, 24.0, -169.0, 4.0), 0x2a1c30);
    canvas.shine(outline(&[(-14.0, -133.0), (24.0, -133.0), (15.0, -122.0), (-5.0, -122.0)]), 0xff4a3c);
    for x in [-8.0, 14.0] {
        canvas.solid(outline(&[(x, -134.0), (x + 5.0, -134.0), (x + 2.5, -126.0)]), 0xfff4dc);
    }
}

fn soldier(kind: Kind, stride: f32, canvas: &mut Canvas) {
    canvas.shadow(0.0, 0.5, 5.0, 2.0);
    for side in [-1.0, 1.0] {
        canvas.solid(line(1.4 * side, -4.0, side * (1.6 + 0.9 * stride), 0.0, 1.8), 0x2c3a5c);
    }
    let coat = [0x4f9cf0, 0xf0f4f4, 0xffb454][kind as usize - Kind::Spear as usize];
    canvas.solid(slab(-3.0, -10.0, 3.0, -3.6), coat);
    canvas.solid(oval(0.3, -11.2, 2.3, 2.2), 0xf4cfa4);
    let hat = [(-5.6, -12.0), (0.0, -16.6), (5.6, -12.0)];
    canvas.solid(outline(&hat), 0xf8eecb);
    canvas.haze(outline(&hat), Color::hex(0xcfeaff).alpha(0.45));
    match kind {
        Kind::Spear => {
            canvas.solid(line(4.0, -2.0, 6.6, -18.0, 0.8), 0xb98a52);
            canvas.solid(outline(&[(5.4, -18.0), (7.5, -23.5), (7.8, -17.6)]), 0xeef6ff);
        }
        Kind::Bow => {
            for end in [-17.0, -1.0] {
                canvas.solid(line(5.0, end, 8.2, -9.0 + (end + 9.0) * 0.35, 0.9), 0xc8402e);
            }
            canvas.solid(line(8.2, -11.8, 8.2, -6.2, 0.9), 0xc8402e);
            canvas.flat(line(5.0, -17.0, 5.0, -1.0, 0.4), 0xffffff);
        }
        _ => {
            canvas.solid(line(4.0, -6.0, 6.4, -15.0, 1.1), 0x8a5c34);
            canvas.shine(oval(6.6 + 0.3 * stride, -17.6, 1.9, 3.0), 0xffc04a);
        }
    }
}
