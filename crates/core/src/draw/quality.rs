//! How well a picture is drawn.

/// How much work the renderer does. It never reaches the simulation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// The scene's resolution, as a part of the canvas's. The HUD is always drawn in full.
    pub scale: f32,
    /// The short side of the sharpest layer of bloom, at most, in pixels. 0 turns it off.
    pub bloom_height: u32,
}

impl Quality {
    /// The best.
    pub const FULL: Self = Self { scale: 1.0, bloom_height: 400 };
}
