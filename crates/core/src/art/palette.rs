//! Colours that sit well together on a dark screen.

use super::color::Color;

macro_rules! colors {
    ($($name:ident $hex:literal)*) => {$(
        #[doc = concat!("`", stringify!($hex), "`")]
        pub const $name: Color = Color::hex($hex);
    )*};
}
colors! {
    WHITE 0xffffff BLACK 0x000000 NIGHT 0x0a0820 GREY 0x9aa3c7 RED 0xef4444 ORANGE 0xfb923c GOLD 0xfacc15
    LIME 0xa3e635 GREEN 0x34d399 CYAN 0x22e5f5 SKY 0x38bdf8 BLUE 0x4f6bff VIOLET 0xa78bfa PINK 0xf43f9e
}
