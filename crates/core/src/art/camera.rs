//! The 2D camera.

use crate::input::Pinch;
use crate::math::Rect;
use crate::state::{Checksum, Restore};
use glam::Vec2;
use std::ops::RangeInclusive;

/// Where the screen looks in the world. Hand it to [`Frame::camera`](crate::Frame::camera).
#[derive(Clone, Copy, Debug, PartialEq, Checksum, Restore)]
#[non_exhaustive]
pub struct Camera {
    /// The world point in the middle of the screen.
    pub center: Vec2,
    /// Screen pixels for each world unit.
    pub zoom: f32,
}

impl Camera {
    /// Looks at `center`.
    pub const fn new(center: Vec2, zoom: f32) -> Self {
        Self { center, zoom }
    }

    /// Where a world point appears on a screen of the given size.
    pub fn to_screen(&self, point: Vec2, screen: Vec2) -> Vec2 {
        (point - self.center) * self.zoom + screen / 2.0
    }

    /// The world point under a point of the screen, such as a pointer.
    pub fn to_world(&self, point: Vec2, screen: Vec2) -> Vec2 {
        (point - screen / 2.0) / self.zoom + self.center
    }

    /// Moved as little as will keep its view inside `bounds`. Where the view is the larger, it is centred.
    #[must_use]
    pub fn within(self, bounds: Rect, screen: Vec2) -> Self {
        let room = Rect::new(bounds.center, (bounds.size - screen / self.zoom).max(Vec2::ZERO));
        Self { center: room.nearest(self.center), ..self }
    }

    /// Panned and zoomed so that the world stays under the player's fingers, with its zoom kept within `zooms`.
    #[must_use]
    pub fn pinched(self, pinch: Pinch, screen: Vec2, zooms: RangeInclusive<f32>) -> Self {
        let held = self.to_world(pinch.center - pinch.motion, screen);
        let zoom = (self.zoom * pinch.zoom).max(*zooms.start()).min(*zooms.end());
        Self { center: held - (pinch.center - screen / 2.0) / zoom, zoom }
    }

    /// The part of the world that is in view.
    pub fn view(&self, screen: Vec2) -> Rect {
        Rect::new(self.center, screen / self.zoom)
    }
}
