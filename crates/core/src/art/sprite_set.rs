//! Sprites from any number of sheets, gathered on one texture so that a crowd of them is one draw.

use super::sprite::Sprite;
use super::texture::Texture;
use std::sync::Arc;

/// All that a figure's record can number.
const MAX_SPRITES: usize = 4096;

/// The sprites that [`Frame::figures`](crate::Frame::figures) picks among. Make it at set-up; clones share it.
#[derive(Clone, Debug)]
pub struct SpriteSet(pub(crate) Arc<[(Sprite, [u8; 4])]>);

impl SpriteSet {
    /// They are numbered from 0, in this order. Those of several sheets are copied onto one.
    ///
    /// # Panics
    /// Unless there are 1 to 4,096.
    pub fn new<'a>(sprites: impl IntoIterator<Item = &'a Sprite>) -> Self {
        let mut sprites: Vec<Sprite> = sprites.into_iter().cloned().collect();
        assert!((1..=MAX_SPRITES).contains(&sprites.len()), "a SpriteSet takes 1 to 4,096 sprites");
        if !sprites.iter().all(|sprite| sprite.texture.shares_pixels(&sprites[0].texture)) {
            gather(&mut sprites);
        }
        Self(sprites.into_iter().map(|sprite| (sprite.clone(), mean_color(&sprite))).collect())
    }
}

fn rows(sprite: &Sprite) -> impl Iterator<Item = &[u8]> {
    let [left, top, width, height] = sprite.texels.map(usize::from);
    let all = sprite.texture.rgba().chunks(4 * sprite.texture.size()[0] as usize);
    all.skip(top).take(height).map(move |row| &row[4 * left..4 * (left + width)])
}

/// What it looks like from too far to make out, as on a minimap.
fn mean_color(sprite: &Sprite) -> [u8; 4] {
    let (mut sums, mut weight) = ([0u64; 3], 0u64);
    for pixel in rows(sprite).flat_map(|row| row.chunks(4)) {
        weight += u64::from(pixel[3]);
        for (sum, &channel) in sums.iter_mut().zip(pixel) {
            *sum += u64::from(channel) * u64::from(pixel[3]);
        }
    }
    let [red, green, blue] = sums.map(|sum| (sum / weight.max(1)) as u8);
    [red, green, blue, if weight == 0 { 0 } else { u8::MAX }]
}

/// Moves them onto one texture, in shelves from the tallest down. A sprite never reads its neighbours, so they touch.
fn gather(sprites: &mut [Sprite]) {
    let sizes: Vec<[usize; 2]> =
        sprites.iter().map(|sprite| [2, 3].map(|side| sprite.texels[side].into())).collect();
    let area: usize = sizes.iter().map(|[width, height]| width * height).sum();
    let width = sizes.iter().map(|size| size[0]).fold(area.isqrt() * 9 / 8 + 1, usize::max);
    let mut order: Vec<usize> = (0..sprites.len()).collect();
    order.sort_unstable_by_key(|&index| (usize::MAX - sizes[index][1], index));

    let (mut corners, mut pen, mut bottom) = (vec![[0; 2]; sprites.len()], [0, 0], 1);
    for index in order {
        if pen[0] + sizes[index][0] > width {
            pen = [0, bottom];
        }
        corners[index] = pen;
        pen[0] += sizes[index][0];
        bottom = bottom.max(pen[1] + sizes[index][1]);
    }
    assert!(width.max(bottom) <= u16::MAX.into(), "the sprites of a SpriteSet do not fit on one texture");
    let mut rgba = vec![0; 4 * width * bottom];
    for (sprite, [left, top]) in sprites.iter().zip(&corners) {
        for (y, row) in (*top..).zip(rows(sprite)) {
            rgba[4 * (y * width + left)..][..row.len()].copy_from_slice(row);
        }
    }
    let texture = Texture::new(width as u32, bottom as u32, rgba);
    for (sprite, [left, top]) in sprites.iter_mut().zip(corners) {
        let is_nearest = sprite.texture.parts().1.is_nearest;
        sprite.texture = if is_nearest { texture.clone().nearest() } else { texture.clone() };
        sprite.texels[..2].copy_from_slice(&[left as u16, top as u16]);
    }
}
