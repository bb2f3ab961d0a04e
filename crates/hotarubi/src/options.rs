//! What the command line and the URL have in common.

use hotarubi_core::{Outcome, Run};
use hotarubi_shell::{Catalog, Launch};
use std::str::FromStr;

fn listing(names: impl Iterator<Item = &'static str>) -> String {
    names.collect::<Vec<_>>().join(", ")
}

pub fn game_names(catalog: &Catalog) -> String {
    listing(catalog.games.iter().map(|game| game.id()))
}

pub fn find_game(catalog: &Catalog, name: &str) -> Result<usize, String> {
    let found = catalog.games.iter().position(|game| game.id().eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| format!("there is no game \"{name}\". The games are: {}", game_names(catalog)))
}

pub fn number<T: FromStr>(flag: &str, text: &str) -> Result<T, String> {
    let bits = 8 * size_of::<T>();
    text.trim()
        .parse()
        .map_err(|_| format!("{flag} takes a whole number from 0 to 2^{bits} - 1, not \"{text}\""))
}

/// Settles which game `launch` is for, and checks its mode and language. `needs_game` is for flags that `launch` lacks.
/// With no window, a co-op mode needs no room.
pub fn settle(
    launch: &mut Launch,
    catalog: &Catalog,
    needs_game: bool,
    has_window: bool,
) -> Result<(), String> {
    launch.game = launch.game.or(catalog.lobby.is_none().then_some(0));
    if let Some(tag) = &launch.language {
        let shown = launch.game.map(|game| &catalog.games[game]).or(catalog.lobby.as_ref());
        let languages = shown.map(|game| game.spec().languages).unwrap_or_default();
        if languages.find(tag).is_none() {
            let codes = listing(languages.offered().map(|locale| locale.code()));
            return Err(format!("there is no language \"{tag}\". The languages are: {codes}"));
        }
    }
    let Some(game) = launch.game.map(|game| &catalog.games[game]) else {
        let needs_game = needs_game || launch.bot || launch.mode.is_some() || launch.ticks.is_some();
        return if needs_game { Err(format!("name a game first: {}", game_names(catalog))) } else { Ok(()) };
    };
    if let Some(name) = &mut launch.mode {
        let together =
            game.spec().modes.iter().filter(|mode| mode.seats > 0 && !has_window).map(|mode| mode.name);
        let found = game.modes().chain(together).find(|mode| mode.eq_ignore_ascii_case(name.trim()));
        let unknown =
            || format!("{} has no mode \"{name}\". Its modes are: {}", game.id(), listing(game.modes()));
        *name = found.ok_or_else(unknown)?.into();
    }
    Ok(())
}

/// A run's result, as one line of JSON. The hash is a string because it does not fit a JSON number.
pub fn report(run: &Run) -> String {
    let outcome = match run.outcome() {
        Outcome::Won => "won",
        Outcome::Lost => "lost",
        _ => "playing",
    };
    let (ticks, hash, score) = (run.ticks(), run.checksum(), run.score());
    format!(r#"{{"ticks":{ticks},"hash":"{hash:016x}","score":{score},"outcome":"{outcome}"}}"#)
}
