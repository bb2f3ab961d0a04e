//! A part of a texture, to draw in 2D.

use super::texture::Texture;
use glam::{Vec2, vec2};

/// A picture for [`Frame::sprite`](crate::Frame::sprite): a whole texture, or a part of one. A pixel of it is one
/// unit wide.
#[derive(Clone, Debug)]
#[must_use]
pub struct Sprite {
    pub(crate) texture: Texture,
    /// Left, top, width and height in the texture.
    pub(crate) texels: [u16; 4],
    /// Where the texels' top left, top right and bottom left corners lie in the picture.
    pub(crate) corners: [Vec2; 3],
    /// A bit for each side of the texels that empty pixels were trimmed from: left, top, right, bottom.
    pub(crate) trimmed: u8,
    pub(crate) size: Vec2,
    pub(crate) pivot: Vec2,
}

impl Sprite {
    /// All of `texture`.
    pub fn new(texture: &Texture) -> Self {
        Self::part(texture, [0, 0], texture.size())
    }

    /// The part of `texture` with this top left corner and size. Nothing from outside it ever shows.
    ///
    /// # Panics
    /// If that part is not within the texture.
    pub fn part(texture: &Texture, corner: [u32; 2], size: [u32; 2]) -> Self {
        Self::packed(texture, corner, size, false, [0, 0], size)
            .expect("a Sprite must lie within its texture")
    }

    /// As a packer stores it: `kept` pixels from `offset` in a picture of size `whole`, perhaps turned clockwise.
    /// `None` if it is not within the texture. This is not a stable interface.
    #[doc(hidden)]
    pub fn packed(
        texture: &Texture,
        [left, top]: [u32; 2],
        kept: [u32; 2],
        is_turned: bool,
        offset: [i32; 2],
        whole: [u32; 2],
    ) -> Option<Self> {
        let [width, height] = if is_turned { [kept[1], kept[0]] } else { kept };
        let [right, bottom] = texture.size().map(|side| side.min(u16::MAX.into()));
        if left.checked_add(width)? > right || top.checked_add(height)? > bottom {
            return None;
        }
        let (size, min) = (vec2(whole[0] as f32, whole[1] as f32), vec2(offset[0] as f32, offset[1] as f32));
        let max = min + vec2(kept[0] as f32, kept[1] as f32);
        let mut gaps = [min.x, min.y, size.x - max.x, size.y - max.y];
        gaps.rotate_right(is_turned.into());
        Some(Self {
            texture: texture.clone(),
            texels: [left, top, width, height].map(|figure| figure as u16),
            corners: match is_turned {
                true => [vec2(min.x, max.y), min, max],
                false => [min, vec2(max.x, min.y), vec2(min.x, max.y)],
            },
            trimmed: (0..4).map(|side| u8::from(gaps[side] > 0.0) << side).sum(),
            size,
            pivot: Vec2::splat(0.5),
        })
    }

    /// The point that it is placed by, and turns and flips about: (0, 0) is its top left, and (1, 1) its bottom
    /// right. It starts in the middle.
    pub fn pivot(self, pivot: Vec2) -> Self {
        Self { pivot, ..self }
    }

    /// Its width and height, with any empty border that a packer trimmed off.
    pub fn size(&self) -> Vec2 {
        self.size
    }
}
