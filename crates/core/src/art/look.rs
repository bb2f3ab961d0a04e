//! Whole-screen effects, and a game's own shaders.

use super::color::Color;
use super::palette::NIGHT;

/// The strength of each whole-screen effect. 0 turns one off, and 1 is its usual strength.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Look {
    /// The colour behind everything.
    pub backdrop: Color,
    /// The light that spills from bright things.
    pub bloom: f32,
    /// How much light brighter than the screen can show burns toward white, rather than keeping its hue.
    pub tone_mapping: f32,
    /// The colour fringes toward the corners. Trauma adds to them.
    pub aberration: f32,
    /// The darkening toward the corners.
    pub vignette: f32,
    /// The lines of a picture tube. Off by default.
    pub scanlines: f32,
}

impl Default for Look {
    fn default() -> Self {
        Self { bloom: 1.0, tone_mapping: 1.0, aberration: 1.0, vignette: 1.0, ..Self::PLAIN }
    }
}

macro_rules! setters {
    ($($field:ident: $kind:ty),*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](#structfield.", stringify!($field), ").")]
        pub const fn $field(self, $field: $kind) -> Self {
            Self { $field, ..self }
        }
    )*};
}

impl Look {
    /// Every effect off.
    pub const PLAIN: Self = Self {
        backdrop: NIGHT,
        bloom: 0.0,
        tone_mapping: 0.0,
        aberration: 0.0,
        vignette: 0.0,
        scanlines: 0.0,
    };

    setters!(backdrop: Color, bloom: f32, tone_mapping: f32, aberration: f32, vignette: f32, scanlines: f32);
}

/// A game's own WGSL, for [`Frame::background`](crate::Frame::background) or
/// [`Frame::shader`](crate::Frame::shader). Make one with [`shader!`](crate::shader).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shader {
    file: &'static str,
    source: &'static str,
}

impl Shader {
    /// An error in `source` is reported under the name `file`, with its line.
    pub const fn new(file: &'static str, source: &'static str) -> Self {
        Self { file, source }
    }

    /// The name that errors go under.
    /// This is not a stable interface.
    #[doc(hidden)]
    pub const fn file(&self) -> &'static str {
        self.file
    }

    /// The WGSL.
    /// This is not a stable interface.
    #[doc(hidden)]
    pub const fn source(&self) -> &'static str {
        self.source
    }
}

/// Builds in a WGSL file, named relative to the Rust file that calls this, as a [`Shader`].
#[macro_export]
macro_rules! shader {
    ($file:literal) => {
        $crate::Shader::new($file, include_str!($file))
    };
}
