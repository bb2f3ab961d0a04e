//! Colours.

use crate::math::Blend;
use crate::state::{Checksum, Restore};

/// An sRGB colour with opacity, as CSS has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Checksum, Restore)]
pub struct Color([f32; 4]);

impl Color {
    /// From `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::rgb(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
    }

    /// From red, green and blue between 0 and 1.
    pub const fn rgb(red: f32, green: f32, blue: f32) -> Self {
        Self([red, green, blue, 1.0])
    }

    /// A bright colour of the rainbow, which goes once round from 0 to 1.
    pub fn hue(turns: f32) -> Self {
        let channel =
            |shift: f32| (((turns + shift).rem_euclid(1.0) * 6.0 - 3.0).abs() - 1.0).clamp(0.2, 1.0);
        Self::rgb(channel(0.0), channel(2.0 / 3.0), channel(1.0 / 3.0))
    }

    /// The same colour with its opacity multiplied by `opacity`.
    pub const fn alpha(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, alpha * opacity.clamp(0.0, 1.0)])
    }

    /// Red, green, blue and opacity.
    pub const fn to_array(self) -> [f32; 4] {
        self.0
    }
}

impl Blend for Color {
    fn blend(self, other: Self, amount: f32) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel].blend(other.0[channel], amount)))
    }
}
