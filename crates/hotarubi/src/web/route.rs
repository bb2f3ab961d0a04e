//! The address bar: flags in the query, and a history entry for each game.

use super::{App, Page, window};
use crate::options;
use hotarubi_core::Phrase;
use hotarubi_shell::{Catalog, Launch, Screen};
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

const NO_SUCH_GAME: Phrase = Phrase::new("There is no game called", "この名前のゲームはありません：");
const WRONG_ADDRESS: Phrase =
    Phrase::new("Part of the address was left out:", "アドレスの一部を読めませんでした：");

fn query() -> Option<UrlSearchParams> {
    UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()
}

pub fn parameter(name: &str) -> Option<String> {
    query()?.get(name)
}

/// Takes a parameter out of the address, with no new entry in the history.
#[cfg(feature = "online")]
pub fn forget(name: &str) {
    if let (Ok(history), Some(query)) = (window().history(), query().filter(|query| query.has(name))) {
        query.delete(name);
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&address_with(&query)));
    }
}

fn address_with(query: &UrlSearchParams) -> String {
    let (path, query) = (window().location().pathname().unwrap_or_default(), String::from(query.to_string()));
    if query.is_empty() { path } else { format!("{path}?{query}") }
}

/// What the address asks for. Where a part of it is wrong, the player gets the title or the list of games, and is told.
/// Parameters that are not ours are ignored, because hosts and links add their own.
pub fn launch(catalog: &Catalog) -> (Launch, Option<(Phrase, String)>) {
    let first = Launch { game: catalog.lobby.is_none().then_some(0), ..Launch::default() };
    let name = parameter("game").filter(|name| !name.is_empty());
    let game = match name.as_deref().map(|name| options::find_game(catalog, name)).transpose() {
        Ok(game) => game.or(first.game),
        Err(_) => return (first, Some((NO_SUCH_GAME, shortened(&name.unwrap_or_default())))),
    };
    match read_flags(catalog, game) {
        Ok(launch) => (launch, None),
        Err(cause) => (Launch { game, ..first }, Some((WRONG_ADDRESS, shortened(&cause)))),
    }
}

fn shortened(text: &str) -> String {
    text.chars().take(160).collect()
}

fn read_flags(catalog: &Catalog, game: Option<usize>) -> Result<Launch, String> {
    let mut launch = Launch {
        game,
        mode: parameter("mode"),
        seed: parameter("seed").map(|seed| options::number("seed", &seed)).transpose()?,
        bot: parameter("bot").is_some_and(|value| value != "0" && value != "false"),
        ticks: parameter("ticks").map(|ticks| options::number("ticks", &ticks)).transpose()?,
        language: parameter("language"),
        record: false,
    };
    options::settle(&mut launch, catalog, false, true)?;
    Ok(launch)
}

fn addressed_game(app: &App) -> Option<usize> {
    let name = parameter("game")?;
    app.shell.games().iter().position(|game| game.id().eq_ignore_ascii_case(name.trim()))
}

/// Back and Forward switch games with no page load.
pub fn listen(page: &Page) {
    page.on(&window(), "popstate", |page, _: web_sys::Event| {
        page.with(|app| match addressed_game(app) {
            _ if std::mem::take(&mut app.has_settings_entry) => app.shell.open_lobby(),
            game if game == app.shell.game() => {}
            // Going would lose the match. The panel says so, and has a button for it.
            _ if app.shell.is_in_match() => {
                follow_game(app);
                app.shell.open_online();
            }
            Some(game) => app.shell.open_game(game),
            None => app.shell.open_lobby(),
        });
    });
}

/// Makes the address name the game on show.
pub fn follow_game(app: &mut App) {
    let (game, came_from_lobby) = (app.shell.game(), std::mem::take(&mut app.came_from_lobby));
    let (Ok(history), Some(query), true) = (window().history(), query(), game != addressed_game(app)) else {
        return;
    };
    if game.is_none() && came_from_lobby {
        let _ = history.back();
        return;
    }
    ["game", "mode", "seed", "bot", "ticks", "shot", "room", "run"]
        .into_iter()
        .for_each(|flag| query.delete(flag));
    if let Some(game) = game {
        query.set("game", app.shell.games()[game].id());
    }
    let address = address_with(&query);
    // A sandboxed frame refuses, and then the games switch without the address.
    app.came_from_lobby =
        history.push_state_with_url(&JsValue::NULL, "", Some(&address)).is_ok() && game.is_some();
}

/// Gives the lobby's settings an entry in the history, so that Back closes them and does not leave the site.
pub fn follow_settings(app: &mut App) {
    let is_open = app.shell.game().is_none() && app.shell.screen() == Screen::Settings;
    let Ok(history) = window().history() else { return };
    if is_open && !app.has_settings_entry {
        app.has_settings_entry = history.push_state(&JsValue::NULL, "").is_ok();
    } else if !is_open && std::mem::take(&mut app.has_settings_entry) {
        let _ = history.back();
    }
}
