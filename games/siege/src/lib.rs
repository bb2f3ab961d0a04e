//! Night Parade: hold a lantern-lit village for seven nights.
//!
//! `rules` is what happens, `play` turns a player's or the bot's input into deeds, and `show` draws. `Parade` joins them.

pub mod balance;
mod parade;
mod play;
mod rules;
mod show;
#[cfg(test)]
mod tests;
mod words;

use hotarubi_core::prelude::*;
use parade::Parade;
use play::actions;
use rules::career::Career;
use std::rc::Rc;

const MODES: &[Mode] = &[
    Mode::new("normal", Phrase::new("SEVEN NIGHTS", "七夜")),
    Mode::new("small", Phrase::new("SEVEN NIGHTS, SMALL", "七夜（小）")),
    Mode::new("last", Phrase::new("THE LAST NIGHT", "最後の夜")),
    Mode::new("last-small", Phrase::new("THE LAST NIGHT, SMALL", "最後の夜（小）")),
    Mode::new("sandbox", Phrase::new("SANDBOX", "合戦の庭")),
    Mode::new("together", Phrase::new("TOGETHER", "みんなで"))
        .together(play::seat::SEATS)
        .without(&[actions::HOLD]),
];

/// The game, ready to run.
pub fn cartridge() -> Cartridge {
    timed_cartridge(|_| {})
}

/// For a benchmark: `stopwatch` is told the name of each stage of a tick or a picture as that begins.
pub fn timed_cartridge(stopwatch: fn(&str)) -> Cartridge {
    let art = Rc::new(show::art::LazyArt::new(show::art::Art::paint));
    let config = Config::new("siege")
        .title(words::TITLE)
        .tagline(words::TAGLINE)
        .accent(show::colors::LANTERN)
        .portrait(540.0, 960.0)
        .modes(MODES)
        .actions(actions::ALL)
        .touch(Touch::Pointer)
        .look(Look::default().bloom(0.8).aberration(0.0))
        .title_music(show::music::TITLE)
        .music(show::music::DAY)
        .save::<Career>()
        // A career unlocks only what anyone can earn, so any that play could have made is fair.
        .boards(|saves| saves.load::<Career>().unwrap_or_default().is_possible())
        .restore::<Parade>();
    Cartridge::new(show::screens::add_to(config), move |setup| Parade::new(setup, art.clone(), stopwatch))
}
