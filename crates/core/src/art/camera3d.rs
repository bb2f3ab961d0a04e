//! The perspective camera.

use crate::math::{PI, cos, sin};
use glam::{Quat, Vec2, Vec3, vec2, vec3};

/// Where the 3D scene is seen from. Hand it to [`Frame::camera3d`](crate::Frame::camera3d).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Camera3d {
    eye: Vec3,
    /// Right, up and forward.
    axes: [Vec3; 3],
    near: f32,
    /// The focal length, in short sides of the screen.
    focal: f32,
    center: Vec2,
}

impl Camera3d {
    /// Looks from `eye` at `target`, with y up. It sees from a hundredth of that distance on, without end.
    pub fn new(eye: Vec3, target: Vec3) -> Self {
        let forward = (target - eye).normalize_or(Vec3::NEG_Z);
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        let (axes, near) = ([right, right.cross(forward), forward], (eye.distance(target) / 100.0).max(1e-4));
        Self { eye, axes, near, focal: 0.0, center: Vec2::splat(0.5) }.field_of_view(PI / 3.0)
    }

    /// The angle that the screen's shorter side spans, in radians: a sixth of a turn by default.
    pub fn field_of_view(self, angle: f32) -> Self {
        let half = angle.clamp(0.01, 3.0) / 2.0;
        Self { focal: 0.5 * cos(half) / sin(half), ..self }
    }

    /// Tilts the camera clockwise about its line of sight, in radians.
    pub fn roll(self, angle: f32) -> Self {
        let turn = Quat::from_axis_angle(self.axes[2], angle);
        Self { axes: self.axes.map(|axis| turn * axis), ..self }
    }

    /// Where the target appears, as parts of the screen's width and height. The lens shifts: uprights stay upright.
    pub fn target_at(self, place: Vec2) -> Self {
        Self { center: place, ..self }
    }

    /// Where a point appears on a screen of the given size, unless it is behind the camera.
    pub fn to_screen(&self, point: Vec3, screen: Vec2) -> Option<Vec2> {
        let seen = self.to_view(point - self.eye);
        let offset = vec2(seen.x, -seen.y) * self.focal * screen.min_element() / seen.z;
        (seen.z >= self.near).then_some(self.center * screen + offset)
    }

    pub(crate) fn axes(&self) -> [Vec3; 3] {
        self.axes
    }

    /// A direction's parts along right, up and forward.
    pub(crate) fn to_view(self, direction: Vec3) -> Vec3 {
        vec3(self.axes[0].dot(direction), self.axes[1].dot(direction), self.axes[2].dot(direction))
    }

    pub(crate) fn lens(&self, screen: Vec2) -> Lens {
        Lens {
            rows: self.axes.map(|axis| axis.extend(-axis.dot(self.eye)).into()),
            center: self.center * screen,
            focal: self.focal * screen.min_element(),
            near: self.near,
        }
    }
}

/// A camera, on a particular screen.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// From the world to right, up and forward.
    pub rows: [[f32; 4]; 3],
    /// Where straight ahead is, in logical pixels.
    pub center: Vec2,
    /// In logical pixels.
    pub focal: f32,
    /// Nothing nearer is drawn.
    pub near: f32,
}
