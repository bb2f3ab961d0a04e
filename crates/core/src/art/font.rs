//! A game's own letters.

use std::ops::Range;
use std::sync::Arc;

/// What is set as one: a character with its marks or, in scripts whose letters join or reorder, a word.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Piece {
    pub bytes: Range<usize>,
    pub first: char,
    pub is_right_to_left: bool,
    /// Whether it is a bracket in right-to-left text, which faces the other way.
    pub is_flipped: bool,
    /// In ems.
    pub advance: f32,
    /// `None` unless a game's own font draws it.
    pub glyphs: Option<Range<usize>>,
}

/// One shape of a game's own font. All is in ems, with y up.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Glyph {
    pub id: u16,
    /// From the start of its piece.
    pub offset: [f32; 2],
    pub width: f32,
}

/// Where a [`Font`] gets its letters.
pub trait Outlines: Send + Sync {
    /// `None` if the font lacks the letter.
    fn glyph(&self, letter: char) -> Option<Glyph>;

    /// Gives each of the pieces of `text` that it can shape its advance and its glyphs, which it appends.
    fn shape(&self, _text: &str, _pieces: &mut [Piece], _glyphs: &mut Vec<Glyph>) {}

    /// Hands `line` each edge of a glyph, in ems, with y up from the baseline.
    fn trace(&self, glyph: u16, line: &mut dyn FnMut([f32; 2], [f32; 2]));
}

/// A typeface for [`Frame::font`](crate::Frame::font), from a TTF or OTF file. Clones share it.
#[derive(Clone)]
pub struct Font {
    outlines: Arc<dyn Outlines>,
    id: u64,
    /// The pixels in an em of a pixel font, or 0.
    #[doc(hidden)]
    pub grid: f32,
}

impl Font {
    /// Fonts that differ must differ in `id`. This is not a stable interface.
    #[doc(hidden)]
    pub fn new(outlines: impl Outlines + 'static, id: u64) -> Self {
        Self { outlines: Arc::new(outlines), id, grid: 0.0 }
    }

    /// For a pixel font whose em is `pixels` high: it is drawn with hard edges on whole logical pixels, at the nearest
    /// multiple of that size.
    #[must_use]
    pub fn pixel_size(&self, pixels: u32) -> Self {
        Self { grid: pixels as f32, ..self.clone() }
    }

    /// The size that text of this size is drawn at.
    pub(crate) fn snap(&self, size: f32) -> f32 {
        if self.grid > 0.0 { (size / self.grid).round().max(1.0) * self.grid } else { size }
    }

    /// As the renderer reads it. This is not a stable interface.
    #[doc(hidden)]
    pub fn parts(&self) -> (&dyn Outlines, u64) {
        (&*self.outlines, self.id)
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Font").finish_non_exhaustive()
    }
}
