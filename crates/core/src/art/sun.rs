//! The light of a 3D scene.

use super::color::Color;
use glam::Vec3;

/// The one directional light. Hand it to [`Frame::sun`](crate::Frame::sun).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sun {
    pub(crate) toward: Vec3,
    pub(crate) color: Color,
    pub(crate) ambient: Color,
    pub(crate) rim: Color,
}

impl Sun {
    /// Light that comes from the direction `toward`.
    pub fn new(toward: Vec3, color: Color) -> Self {
        Self {
            toward: toward.normalize_or(Vec3::Y),
            color,
            ambient: Color::hex(0x707070),
            rim: Color::default(),
        }
    }

    /// The light on the faces that it misses: a dark grey by default.
    pub const fn ambient(self, ambient: Color) -> Self {
        Self { ambient, ..self }
    }

    /// A glow along the outline of what is lit, which sets it off from a dark scene.
    pub const fn rim(self, rim: Color) -> Self {
        Self { rim, ..self }
    }
}
