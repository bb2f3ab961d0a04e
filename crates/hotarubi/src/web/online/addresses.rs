//! Where the server is, and where a link should lead.

use crate::web::{document, window};
use hotarubi_shell::Shell;
use wasm_bindgen::prelude::*;
use web_sys::Url;

/// `hotarubi run` names the server that it has started, in place of the game's.
pub fn local_server() -> String {
    let tag = document().query_selector("meta[name=hotarubi-server]").ok().flatten();
    tag.and_then(|tag| tag.get_attribute("content")).unwrap_or_default()
}

/// Relative to the page, so that a site can sit in any folder.
fn on_this_site(path: &str) -> String {
    Url::new_with_base(path, &window().location().href().unwrap_throw()).unwrap_throw().href()
}

/// What the routes' names follow.
pub fn api(shell: &Shell) -> String {
    match shell.server() {
        "" => on_this_site("api/"),
        server => format!("{}/api/", server.trim_end_matches('/')),
    }
}

/// The game's public page, or else this one, with a query added. A frame's own address is no use to anybody.
pub fn link(public_page: &str, query: &str) -> Option<String> {
    if public_page.is_empty() {
        let is_framed = window().top().ok().flatten().is_none_or(|top| top != window());
        return (!is_framed).then(|| on_this_site(query));
    }
    let url = Url::new(public_page).ok()?;
    let own = url.search();
    url.set_search(&if own.is_empty() { query.into() } else { query.replacen('?', &(own + "&"), 1) });
    Some(url.href())
}
