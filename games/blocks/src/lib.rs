//! Blocks: the falling-block game, by the modern rules.

mod bot;
mod controls;
mod draw;
mod effects;
mod field;
mod piece;
mod rules;
mod score;
#[cfg(test)]
mod tests;

use controls::{ACTIONS, DIALS, HARD_DROP, HOLD, TURN_LEFT};
use hotarubi_core::prelude::*;

const MODES: &[Mode] = &[
    Mode::new("marathon", Phrase::new("MARATHON", "マラソン")),
    Mode::new("sprint", Phrase::new("40-LINE SPRINT", "40ライン")).race(),
];

/// The game, ready to run.
pub fn cartridge() -> Cartridge {
    let config = Config::new("blocks")
        .title("BLOCKS")
        .tagline(Phrase::new(
            "Fill rows to clear them. Four at once is best.",
            "横一列そろえて消そう。4列同時で高得点。",
        ))
        .accent(VIOLET)
        .portrait(540.0, 960.0)
        .modes(MODES)
        .actions(ACTIONS)
        .dials(DIALS)
        .count_in(1.2)
        .touch(Touch::Pointer)
        .touch_hint(Phrase::new("Drag", "ドラッグ"), Phrase::new("Move", "移動"))
        .touch_hint(Phrase::new("Tap", "タップ"), Phrase::new("Turn", "回転"))
        .touch_hint(Phrase::new("Flick ↓", "↓フリック"), Phrase::new("Drop", "落とす"))
        .touch_button(HOLD, "H", vec2(80.0, 350.0), vec2(70.0, 895.0))
        .touch_button(TURN_LEFT, "↺", vec2(80.0, 460.0), vec2(355.0, 895.0))
        .touch_button(HARD_DROP, "↓", vec2(880.0, 460.0), vec2(470.0, 895.0))
        .title_music(Track::new(23, Genre::Ambient, Scale::Minor, 80.0))
        .music(effects::music(1))
        // The rules read no save.
        .boards(|_| true)
        .restore::<rules::Blocks>();
    Cartridge::new(config, rules::Blocks::new)
}
