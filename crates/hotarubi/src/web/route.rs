//! The address bar: flags in the query, and a history entry for each game.

use super::{App, Page, window};
use crate::options;
use hotarubi_core::host::{Catalog, Launch};
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

fn query() -> Option<UrlSearchParams> {
    UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()
}

pub fn parameter(name: &str) -> Option<String> {
    query()?.get(name)
}

/// Parameters that are not ours are ignored, because hosts and links add their own.
pub fn launch(catalog: &Catalog) -> Result<Launch, String> {
    let mut launch = Launch {
        game: parameter("game")
            .filter(|name| !name.is_empty())
            .map(|name| options::find_game(catalog, &name))
            .transpose()?,
        mode: parameter("mode"),
        seed: parameter("seed").map(|seed| options::number("seed", &seed)).transpose()?,
        bot: parameter("bot").is_some_and(|value| value != "0" && value != "false"),
        ticks: parameter("ticks").map(|ticks| options::number("ticks", &ticks)).transpose()?,
        record: false,
    };
    options::settle(&mut launch, catalog, false)?;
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
            game if game == app.shell.game() => {}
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
    ["game", "mode", "seed", "bot", "ticks", "shot", "room"].into_iter().for_each(|flag| query.delete(flag));
    if let Some(game) = game {
        query.set("game", app.shell.games()[game].id());
    }
    let (path, query) = (window().location().pathname().unwrap_or_default(), String::from(query.to_string()));
    let address = if query.is_empty() { path } else { format!("{path}?{query}") };
    // A sandboxed frame refuses, and then the games switch without the address.
    app.came_from_lobby =
        history.push_state_with_url(&JsValue::NULL, "", Some(&address)).is_ok() && game.is_some();
}
