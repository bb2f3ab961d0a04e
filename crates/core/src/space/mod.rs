//! 3D: a camera and meshes, and the calls that draw them. X is right, y is up, and z points at the viewer.

mod camera;
mod draw;
mod generators;
pub(crate) mod list;
mod mesh;

pub use camera::Camera3d;
pub use draw::{MeshStyle, Sun};
pub use mesh::Mesh;

use crate::Checksum;
use crate::math::Blend;
use glam::{Quat, Vec3};

impl Blend for Vec3 {
    fn blend(self, other: Self, amount: f32) -> Self {
        self * (1.0 - amount) + other * amount
    }
}

impl Blend for Quat {
    fn blend(self, other: Self, amount: f32) -> Self {
        self.slerp(other, amount)
    }
}

impl Checksum for Vec3 {
    fn checksum(&self, sum: u64) -> u64 {
        self.to_array().checksum(sum)
    }
}

impl Checksum for Quat {
    fn checksum(&self, sum: u64) -> u64 {
        self.to_array().checksum(sum)
    }
}
