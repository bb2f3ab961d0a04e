//! LAYER_STG: a witch flies into the screen. X is right, y is up from the floor, and she stays at z = 0.

pub mod balance;
mod boss;
mod bot;
mod hazard;
mod look;
mod player;
mod rules;
mod shot;
mod sounds;
mod spawn;
mod stages;
#[cfg(test)]
mod tests;

pub use look::Witch;

use hotarubi_assets::{Avatar, Picked};
use hotarubi_core::prelude::*;
use std::rc::Rc;

const FIRE: Action = Action::new("fire", Phrase::new("Shoot, or hold to charge", "ショット・長押しでため"))
    .keys(&[Key::Space, Key::Z])
    .buttons(&[Button::South, Button::RightTrigger]);
/// X is there because five taps of Shift open a dialog on Windows.
const SHIELD: Action = Action::new("shield", Phrase::new("Shield", "シールド"))
    .keys(&[Key::ShiftLeft, Key::X, Key::ShiftRight])
    .buttons(&[Button::West, Button::LeftTrigger]);

/// The game, ready to run.
pub fn cartridge() -> Cartridge {
    let avatar = Picked::<Avatar>::default();
    let config = Config::new("stg")
        .title("LAYER_STG")
        .tagline(Phrase::new("Ride a broom into the grid.", "ほうきに乗って、グリッドの奥へ。"))
        .victory("MISSION_CLEAR")
        .accent(SKY)
        .title_veil(0.0)
        .portrait(540.0, 960.0)
        .modes(stages::MODES)
        .actions(&[Action::UP, Action::LEFT, Action::DOWN, Action::RIGHT, FIRE, SHIELD])
        .touch_button(FIRE, "●", vec2(870.0, 440.0), vec2(455.0, 850.0))
        .touch_button(SHIELD, "◆", vec2(760.0, 475.0), vec2(455.0, 735.0))
        .pick(Phrase::new("FLY AS YOUR .VRM", "自分のVRMで飛ぶ"), "vrm", &avatar)
        .bot_reaction(0.2)
        .look(Look::default().scanlines(0.5))
        .title_music(sounds::TITLE)
        .music(stages::STAGES[0].music)
        .max_agents(0)
        // The rules read no save.
        .boards(|_| true)
        .restore::<rules::Stg>();
    let art = Rc::new(look::Art::new(avatar));
    Cartridge::new(config, move |setup| rules::Stg::new(setup, art.clone()))
}
