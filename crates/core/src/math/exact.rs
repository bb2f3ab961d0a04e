//! Functions that are exact on every platform, and blending.

use glam::{Quat, Vec2, Vec3};

pub use std::f32::consts::{PI, TAU};

/// The sine of an angle in radians.
pub fn sin(angle: f32) -> f32 {
    libm::sinf(angle)
}

/// The cosine of an angle in radians.
pub fn cos(angle: f32) -> f32 {
    libm::cosf(angle)
}

/// The angle of the point (`x`, `y`), in radians from -π to π.
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x)
}

/// e to the power of `exponent`.
pub fn exp(exponent: f32) -> f32 {
    libm::expf(exponent)
}

/// `base` to the power of `exponent`.
pub fn pow(base: f32, exponent: f32) -> f32 {
    libm::powf(base, exponent)
}

/// A value that can be blended with another of its type.
pub trait Blend: Copy {
    /// `self` at 0 and `other` at 1.
    fn blend(self, other: Self, amount: f32) -> Self;
}

impl Blend for f32 {
    fn blend(self, other: Self, amount: f32) -> Self {
        self * (1.0 - amount) + other * amount
    }
}

impl Blend for Vec2 {
    fn blend(self, other: Self, amount: f32) -> Self {
        self * (1.0 - amount) + other * amount
    }
}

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
