//! Where the logical screen lies on the canvas.

use glam::Vec2;

/// The logical screen, scaled to fit a canvas and centred in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The canvas pixel of the screen's top left corner.
    pub origin: Vec2,
    /// Canvas pixels for each logical pixel.
    pub scale: f32,
}

impl Viewport {
    /// A canvas with no area is taken as one pixel.
    pub fn new(canvas: Vec2, screen: Vec2, is_pixel_perfect: bool) -> Self {
        let canvas = canvas.max(Vec2::ONE);
        let scale = (canvas / screen).min_element();
        // Below 2, rounding down could halve the picture, and the menus with it.
        let scale = if is_pixel_perfect && scale > 2.0 { scale.floor() } else { scale };
        Self { origin: ((canvas - screen * scale) / 2.0).round(), scale }
    }

    /// The point of the logical screen under a pixel of the canvas.
    pub fn to_logical(self, canvas_point: Vec2) -> Vec2 {
        (canvas_point - self.origin) / self.scale
    }
}
