//! Survivor: a firefly outlasts a horde for five minutes, then kills its Titan.

mod arena;
pub mod balance;
mod bot;
mod combat;
mod elites;
mod enemy;
mod gems;
mod hero;
mod hud;
mod offer;
mod player;
mod scene;
mod survivor;
mod team;
mod team_hud;
#[cfg(test)]
mod tests;
mod upgrades;
mod waves;
mod weapons;

use hotarubi_core::prelude::*;
use offer::PICKS;
use survivor::{Career, Survivor};

const ZOOM_IN: Action = Action::new("zoom-in", Phrase::new("Zoom in (horde)", "拡大（大群）"))
    .keys(&[Key::E, Key::WheelUp, Key::Equal])
    .buttons(&[Button::RightBumper]);
const ZOOM_OUT: Action = Action::new("zoom-out", Phrase::new("Zoom out", "縮小"))
    .keys(&[Key::Q, Key::WheelDown, Key::Minus])
    .buttons(&[Button::LeftBumper]);

const ACTIONS: &[Action] =
    &[Action::UP, Action::LEFT, Action::DOWN, Action::RIGHT, ZOOM_IN, ZOOM_OUT, PICKS[0], PICKS[1], PICKS[2]];

const MODES: &[Mode] = &[
    Mode::new("normal", Phrase::new("PLAY", "プレイ"))
        .without(&[ZOOM_IN, ZOOM_OUT, PICKS[0], PICKS[1], PICKS[2]]),
    Mode::new("horde", Phrase::new("HORDE OF 100,000", "10万の大群")).without(&PICKS),
    Mode::new("together", Phrase::new("TOGETHER", "みんなで"))
        .together(hero::SEATS)
        .without(&[ZOOM_IN, ZOOM_OUT]),
];

const TITAN_MUSIC: Track = Track::new(23, Genre::Edm, Scale::YonanukiMinor, 150.0);

/// The game, ready to run.
pub fn cartridge() -> Cartridge {
    timed_cartridge(|_| {})
}

/// For a benchmark: `stopwatch` is told the name of each stage of a tick or a picture as that begins.
pub fn timed_cartridge(stopwatch: fn(&str)) -> Cartridge {
    let config = Config::new("survivor")
        .title(Phrase::new("SURVIVOR", "サバイバー"))
        .tagline(Phrase::new(
            "One firefly against 10,000. Your weapons fire themselves.",
            "一匹の蛍、一万の群れ。武器は自動で戦う。",
        ))
        .accent(GOLD)
        .portrait(540.0, 960.0)
        .modes(MODES)
        .actions(ACTIONS)
        .bot_reaction(0.25)
        .title_music(Track::new(5, Genre::Ambient, Scale::YonanukiMinor, 84.0))
        .music(Track::new(11, Genre::Techno, Scale::Dorian, 132.0))
        .save::<Career>()
        // A career only counts kills.
        .boards(|_| true)
        .restore::<Survivor>();
    Cartridge::new(config, move |setup| Survivor::new(setup, stopwatch))
}
