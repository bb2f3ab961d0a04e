//! The space that the engine's screens are laid out in.

use crate::play::Context;
use hotarubi_core::{Camera, Rect, Vec2, vec2};

/// The menus' own space, 960 × 540 or 540 × 960, fitted into whatever logical screen the game has.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: Vec2,
    pub camera: Camera,
    pub is_portrait: bool,
}

impl Layout {
    pub fn of(cx: &Context) -> Self {
        let screen = cx.session.screen();
        let is_portrait = screen.y > screen.x;
        let size = if is_portrait { vec2(540.0, 960.0) } else { vec2(960.0, 540.0) };
        Self { size, camera: Camera::new(size / 2.0, (screen / size).min_element()), is_portrait }
    }

    /// A point on the centre line, at its height in each layout.
    pub fn middle(&self, landscape_y: f32, portrait_y: f32) -> Vec2 {
        vec2(self.size.x / 2.0, self.pick(landscape_y, portrait_y))
    }

    pub fn pick<T>(&self, landscape: T, portrait: T) -> T {
        if self.is_portrait { portrait } else { landscape }
    }

    pub const PAUSE_BUTTON: Rect = Rect::new(vec2(28.0, 28.0), vec2(56.0, 56.0));
}
