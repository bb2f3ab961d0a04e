//! Pictures to paint things with.

use std::sync::Arc;

/// What a texture shows past its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wrap {
    /// Its edge, drawn out.
    #[default]
    Clamp,
    /// Itself again.
    Repeat,
    /// Itself again, mirrored each time.
    Mirror,
}

/// What a [`Texture`] shows.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Pixels {
    pub size: [u32; 2],
    pub rgba: Vec<u8>,
}

/// How a [`Texture`] is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Sampling {
    pub is_nearest: bool,
    pub wrap: [Wrap; 2],
}

/// A picture, and how to read it. Clones share its pixels, which go to the GPU when they are first drawn and
/// leave it with the last clone.
#[derive(Clone, Debug)]
#[must_use]
pub struct Texture {
    pixels: Arc<Pixels>,
    sampling: Sampling,
}

impl Texture {
    /// From rows of sRGB red, green, blue and opacity, top row first.
    ///
    /// # Panics
    /// Unless there are four bytes for each pixel, and at least one pixel.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Self {
        let is_whole = !rgba.is_empty() && rgba.len() as u64 == 4 * u64::from(width) * u64::from(height);
        assert!(is_whole, "a Texture takes four bytes for each of at least one pixel");
        Self { pixels: Arc::new(Pixels { size: [width, height], rgba }), sampling: Sampling::default() }
    }

    /// Shows its pixels as sharp squares when it is enlarged.
    pub fn nearest(mut self) -> Self {
        self.sampling.is_nearest = true;
        self
    }

    /// What lies past its sides, and past its top and bottom, on a mesh.
    pub fn wrap(mut self, across: Wrap, down: Wrap) -> Self {
        self.sampling.wrap = [across, down];
        self
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.pixels.size
    }

    /// Its pixels, as [`new`](Self::new) takes them.
    pub fn rgba(&self) -> &[u8] {
        &self.pixels.rgba
    }

    pub(crate) fn shares_pixels(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pixels, &other.pixels)
    }

    /// As the renderer reads it. This is not a stable interface.
    #[doc(hidden)]
    pub fn parts(&self) -> (&Arc<Pixels>, Sampling) {
        (&self.pixels, self.sampling)
    }
}
