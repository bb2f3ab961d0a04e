//! Wood, paper lanterns and a pixel font, for every menu.

use hotarubi::assets::Sheet;
use hotarubi::prelude::*;
use hotarubi::{Part, Theme};

pub const INK: Color = Color::hex(0x1a0f14);
pub const PAPER: Color = Color::hex(0xf4e6c4);
pub const FADED: Color = Color::hex(0xb8a58a);
pub const AMBER: Color = Color::hex(0xffb347);
pub const EMBER: Color = Color::hex(0xc8502e);
/// The font's own size. Its letters are seven pixels high.
pub const TEXT: f32 = 10.0;

/// Each part's frame in assets/menu.json, and its border.
const ART: [(Part, &str, f32); 10] = [
    (Part::Panel, "panel", 3.0),
    (Part::FocusedPanel, "lit", 3.0),
    (Part::KeyCap, "cap", 2.0),
    (Part::Arrow, "arrow", 0.0),
    (Part::Sound, "sound", 0.0),
    (Part::Muted, "muted", 0.0),
    (Part::FullScreen, "full", 0.0),
    (Part::Pause, "pause", 0.0),
    (Part::TouchPad, "pad", 0.0),
    (Part::TouchKnob, "knob", 0.0),
];

pub fn theme(font: &Font, sheet: &Sheet) -> Theme {
    let knock = |hertz: f32| Sound::new(Wave::Triangle, hertz).sweep_to(0.7 * hertz).length(0.07);
    let mut theme = Theme::default()
        .flat()
        .font(&font.pixel_size(TEXT as u32))
        .text(PAPER, FADED)
        .ground(INK, INK)
        .notes(AMBER, AMBER)
        .outcomes(AMBER, EMBER)
        .sounds(knock(660.0), knock(990.0).echo(0.3), knock(330.0), knock(880.0));
    for (part, name, border) in ART {
        theme = theme.art(part, sheet.frame(name), border);
    }
    theme
}
