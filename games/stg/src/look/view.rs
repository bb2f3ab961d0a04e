//! The camera. It looks straight down the track, and follows her part of the way.

use hotarubi_core::prelude::*;

/// From the camera to her depth.
const DISTANCE: f32 = 12.0;

#[derive(Clone, Copy)]
pub struct View {
    pub eye: Vec3,
    /// The vanishing point, in logical pixels.
    pub horizon: Vec2,
    /// In radians.
    pub roll: f32,
    screen: Vec2,
}

impl View {
    /// `lean` is her sideways speed, from -1 to 1.
    pub fn following(witch: Vec2, lean: f32, screen: Vec2) -> Self {
        let (rest, follow) =
            if screen.y > screen.x { (6.6, vec2(0.56, 0.1)) } else { (3.8, vec2(0.28, 0.24)) };
        let eye = (witch * follow + Vec2::Y * rest).extend(DISTANCE);
        Self { eye, horizon: screen * vec2(0.5, 0.44), roll: 0.035 * lean, screen }
    }

    pub fn title(screen: Vec2) -> Self {
        Self { eye: vec3(0.0, 3.0, DISTANCE), horizon: screen * vec2(0.5, 0.64), roll: 0.0, screen }
    }

    /// The angle across the screen's shorter side.
    fn angle(self) -> f32 {
        if self.screen.y > self.screen.x { 0.95 } else { 0.8 }
    }

    pub fn camera(self) -> Camera3d {
        let camera = Camera3d::new(self.eye, self.eye.with_z(0.0));
        camera.field_of_view(self.angle()).target_at(self.horizon / self.screen).roll(self.roll)
    }

    /// The point that shows at `place` on the screen, `distance` from the camera, when there is no roll.
    pub fn to_world(self, place: Vec2, distance: f32) -> Vec3 {
        let half = self.angle() / 2.0;
        let offset = (place - self.horizon) * 2.0 / self.screen.min_element() * sin(half) / cos(half);
        self.eye + vec3(offset.x, -offset.y, -1.0) * distance
    }
}
