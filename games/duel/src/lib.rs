//! ドパ書き: a duel fought by handwriting. パ fires a wave cannon, and ド raises a shield.
//!
//! A `Hand` turns input into characters, an `Opponent` runs the [`rules`] with those and its own, and the
//! `View` shows the state and events that come out.

pub mod balance;
mod bot;
mod coach;
mod cpu;
mod game;
mod hand;
pub mod kana;
mod opponent;
mod rival;
pub mod rules;
mod tally;
#[cfg(test)]
mod tests;
mod view;

use cpu::LEVELS;
use game::Dopagaki;
use hotarubi_core::prelude::*;
use opponent::Opponent;
use rules::Side;
use std::rc::Rc;

const MODES: [Mode; 5] = [
    Mode::new(LEVELS[0].name, LEVELS[0].label),
    Mode::new(LEVELS[1].name, LEVELS[1].label),
    Mode::new(LEVELS[2].name, LEVELS[2].label),
    Mode::new("online", Phrase::new("ONLINE", "オンライン対戦")).online(),
    Mode::new("tutorial", Phrase::new("HOW TO PLAY", "あそびかた")).leads_to(LEVELS[0].name),
];

/// The game, ready to run.
pub fn cartridge() -> Cartridge {
    seated(Side::First)
}

fn seated(me: Side) -> Cartridge {
    let config = Config::new("duel")
        .title(Phrase::new("DOPAGAKI", "ドパ書き"))
        .tagline(Phrase::new("Write anywhere: パ fires, ド shields.", "「パ」と書けば波動砲、「ド」で盾！"))
        .accent(ORANGE)
        .portrait(540.0, 960.0)
        .modes(&MODES)
        .actions(&[hand::FIRE, hand::GUARD])
        .mouse_hint(Phrase::new("Mouse", "マウス"), Phrase::new("Write", "書く"))
        .touch(Touch::Write)
        .touch_hint("パ", view::FIRE)
        .touch_hint("ド", view::SHIELD)
        .max_agents(0)
        // The rules read no save.
        .boards(|_| true)
        .restore::<Dopagaki>()
        .title_music(Track::new(11, Genre::Ambient, Scale::Yonanuki, 84.0))
        .music(Track::new(7, Genre::Edm, Scale::Yonanuki, 140.0));
    let reader = Rc::new(kana::Reader::default());
    Cartridge::new(config, move |setup| {
        let mode = if setup.is_demo() { "hard" } else { setup.mode() };
        let opponent = match LEVELS.iter().find(|level| level.name == mode) {
            Some(level) => Opponent::Cpu(cpu::Cpu::new(level, me.other(), setup.rng.bits())),
            None if mode == "online" => Opponent::Rival(Box::default()),
            None => Opponent::Coach(coach::Coach::new(me)),
        };
        Dopagaki::new(me, opponent, reader.clone(), setup.rng.bits())
    })
}
