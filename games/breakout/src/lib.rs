//! Breakout: six walls, one paddle. The world's origin is the middle of the court.

mod ball;
mod bot;
mod draw;
mod levels;
mod power;
mod rules;
#[cfg(test)]
mod tests;
mod wall;

use hotarubi_core::prelude::*;

const LAUNCH: Action =
    Action::CONFIRM.label(Phrase::new("Launch", "発射")).keys(&[Key::Space, Key::Up, Key::Enter]);

/// The game, ready to run.
pub fn cartridge() -> Cartridge {
    let config = Config::new("breakout")
        .title(Phrase::new("BREAKOUT", "ブロックくずし"))
        .tagline(Phrase::new(
            "Aim with the paddle. Break all six walls.",
            "パドルでねらって、6つの壁をくずそう。",
        ))
        .accent(PINK)
        .portrait(540.0, 960.0)
        .actions(&[Action::LEFT, Action::RIGHT, LAUNCH])
        .count_in(1.2)
        .mouse_hint(Phrase::new("Mouse", "マウス"), Phrase::new("Move", "移動"))
        .touch(Touch::Pointer)
        .touch_hint(Phrase::new("Drag", "ドラッグ"), Phrase::new("Move", "移動"))
        .touch_hint(Phrase::new("Let go", "はなす"), Phrase::new("Launch", "発射"))
        .title_music(Track::new(5, Genre::Ambient, Scale::Major, 88.0))
        .music(levels::music(0))
        // The rules read no save.
        .boards(|_| true)
        .restore::<rules::Breakout>();
    Cartridge::new(config, |_| rules::Breakout::new())
}
