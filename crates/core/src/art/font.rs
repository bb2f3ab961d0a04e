//! A game's own letters.

use std::sync::Arc;

/// Where a [`Font`] gets its letters.
pub trait Outlines: Send + Sync {
    /// Hands `line` each edge of a letter, and returns its width, or `None` if the font lacks it. All is in ems,
    /// with y up from the baseline.
    fn trace(&self, letter: char, line: &mut dyn FnMut([f32; 2], [f32; 2])) -> Option<f32>;
}

/// A typeface for [`Frame::font`](crate::Frame::font), from a TTF or OTF file. Clones share it.
#[derive(Clone)]
pub struct Font {
    outlines: Arc<dyn Outlines>,
    id: u64,
}

impl Font {
    /// Fonts that differ must differ in `id`. This is not a stable interface.
    #[doc(hidden)]
    pub fn new(outlines: impl Outlines + 'static, id: u64) -> Self {
        Self { outlines: Arc::new(outlines), id }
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
