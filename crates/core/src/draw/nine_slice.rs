//! Stretches a sprite's middle, and leaves its border as it is.

use super::list::SpriteInstance;
use crate::art::Sprite;
use crate::math::Rect;
use glam::Vec2;

pub(super) type Slicer = fn(&Sprite, f32, Rect, f32, &mut dyn FnMut(SpriteInstance));

/// `border` is in the sprite's pixels, each of which is `zoom` wide, and `area` is on the screen.
pub(super) fn slices(
    sprite: &Sprite,
    border: f32,
    area: Rect,
    zoom: f32,
    add: &mut dyn FnMut(SpriteInstance),
) {
    let size = sprite.size;
    let border = Vec2::splat(border.max(0.0)).round().min((size / 2.0).floor());
    let rim = (border * zoom).min(area.size.abs() / 2.0);
    let stretch = |point: Vec2| {
        let share = |start: Vec2, length: Vec2| {
            ((point - start) / length.max(Vec2::splat(1e-3))).clamp(Vec2::ZERO, Vec2::ONE)
        };
        let rims = share(Vec2::ZERO, border) + share(size - border, border);
        area.min() + rims * rim + share(border, size - 2.0 * border) * (area.size - 2.0 * rim)
    };
    // A packer may have trimmed and turned it, so the cuts are found along the texels' own axes.
    let [left, top, width, height] = sprite.texels;
    let [origin, right, bottom] = sprite.corners;
    let (across, down) = ((right - origin) / f32::from(width), (bottom - origin) / f32::from(height));
    let cuts = |way: Vec2, length: u16| {
        let [a, b] =
            [border, size - border].map(|line| ((line - origin).dot(way).round() as u16).min(length));
        [0, a.min(b), a.max(b), length]
    };
    let place = |x: u16, y: u16| stretch(origin + across * f32::from(x) + down * f32::from(y));
    for &[y, next_y] in cuts(down, height).array_windows().filter(|[from, to]| from < to) {
        for &[x, next_x] in cuts(across, width).array_windows().filter(|[from, to]| from < to) {
            let corner = place(x, y);
            add(SpriteInstance {
                corners: [corner, place(next_x, y) - corner, place(x, next_y) - corner].map(Vec2::into),
                texels: [left + x, top + y, next_x - x, next_y - y],
                tint: [u8::MAX; 4],
                style: [0; 4],
            });
        }
    }
}
