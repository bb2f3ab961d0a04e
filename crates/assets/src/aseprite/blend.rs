//! One pixel over another. The modes are those of the W3C's Compositing and Blending, and three of arithmetic.

use super::Pixel;
use aseprite_loader::binary::blend_mode::BlendMode;
use hotarubi_core::{Vec3, vec3};

/// The product of two fractions of 255, to the nearest.
pub fn scale(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

pub fn blend(under: Pixel, mut over: Pixel, opacity: u8, mode: BlendMode) -> Pixel {
    over[3] = scale(over[3], opacity);
    if over[3] == 0 || under[3] == 0 {
        return if over[3] == 0 { under } else { over };
    }
    if mode != BlendMode::Normal {
        let [below, above] =
            [under, over].map(|[red, green, blue, _]| vec3(red.into(), green.into(), blue.into()) / 255.0);
        let mixed =
            above.lerp(mix(below, above, mode).clamp(Vec3::ZERO, Vec3::ONE), f32::from(under[3]) / 255.0);
        over[..3].copy_from_slice(&(mixed * 255.0).round().to_array().map(|part| part as u8));
    }
    let alpha = over[3] + (under[3] - scale(under[3], over[3]));
    let part = |channel: usize| {
        let (from, to) = (i32::from(under[channel]), i32::from(over[channel]));
        (from + (to - from) * i32::from(over[3]) / i32::from(alpha)) as u8
    };
    [part(0), part(1), part(2), alpha]
}

fn mix(below: Vec3, above: Vec3, mode: BlendMode) -> Vec3 {
    let saturation = |color: Vec3| color.max_element() - color.min_element();
    let saturated = |color: Vec3, like: Vec3| {
        (color - color.min_element()) * saturation(like) / saturation(color).max(1e-6)
    };
    match mode {
        BlendMode::Hue => lit(saturated(above, below), below),
        BlendMode::Saturation => lit(saturated(below, above), below),
        BlendMode::Color => lit(above, below),
        BlendMode::Luminosity => lit(below, above),
        _ => Vec3::from([0, 1, 2].map(|channel| mix_channel(below[channel], above[channel], mode))),
    }
}

/// `color`, as light as `like`.
fn lit(color: Vec3, like: Vec3) -> Vec3 {
    let lightness = |color: Vec3| color.dot(vec3(0.3, 0.59, 0.11));
    let (light, spread) = (lightness(like), color - lightness(color));
    let room =
        (light / (-spread.min_element()).max(1e-6)).min((1.0 - light) / spread.max_element().max(1e-6));
    light + spread * room.min(1.0)
}

fn mix_channel(below: f32, above: f32, mode: BlendMode) -> f32 {
    let screen = |a: f32, b: f32| a + b - a * b;
    let hard_light = |a: f32, b: f32| if b <= 0.5 { 2.0 * a * b } else { screen(a, 2.0 * b - 1.0) };
    let ratio = |a: f32, b: f32| a / b.max(1e-6);
    match mode {
        BlendMode::Multiply => below * above,
        BlendMode::Screen => screen(below, above),
        BlendMode::Overlay => hard_light(above, below),
        BlendMode::HardLight => hard_light(below, above),
        BlendMode::Darken => below.min(above),
        BlendMode::Lighten => below.max(above),
        BlendMode::ColorDodge => ratio(below, 1.0 - above),
        BlendMode::ColorBurn => 1.0 - ratio(1.0 - below, above),
        BlendMode::SoftLight if above <= 0.5 => below - (1.0 - 2.0 * above) * below * (1.0 - below),
        BlendMode::SoftLight => {
            let lifted =
                if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
            below + (2.0 * above - 1.0) * (lifted - below)
        }
        BlendMode::Difference => (below - above).abs(),
        BlendMode::Exclusion => below + above - 2.0 * below * above,
        BlendMode::Addition => below + above,
        BlendMode::Subtract => below - above,
        BlendMode::Divide => ratio(below, above),
        _ => above,
    }
}
