//! What the panel's buttons do.

use super::{Online, Server, api, panel, words};
use crate::web::Page;
use hotarubi_core::Phrase;
use hotarubi_core::host::Shell;
use hotarubi_rooms::{Code, protocol};
use wasm_bindgen::JsValue;

impl Online {
    /// `action` is a `data-do` of `panel.html`.
    pub(super) fn act(&mut self, action: &str, shell: &mut Shell, page: &Page) {
        if self.server == Server::On {
            self.message = None;
        }
        let turned = |by| self.ranking.map_or(1, |ranking| ranking.0.saturating_add_signed(by));
        match action {
            "open" => shell.open_online(),
            "close" if self.ranking.is_some() => self.ranking = None,
            "close" => shell.close_online(),
            "practise" => shell.start_mode(false),
            "random" => self.enter(None, shell),
            "create" => self.request("rooms".into(), Some("".into()), page, |online, shell, reply| {
                online.enter(Code::parse(&api::text(&reply, "code")), shell);
                Ok(())
            }),
            "join" => match Code::parse(&panel::input("code").value()) {
                Some(code) => self.enter(Some(code), shell),
                None => self.message = Some(words::BAD_CODE),
            },
            "ready" => self.link.iter_mut().for_each(|link| link.session.ready()),
            "leave" => {
                self.forget_unknown_key();
                self.leave(shell);
            }
            "register" => self.register(page),
            "ranking" | "next" => self.show_ranking(turned(1), page),
            "previous" => self.show_ranking(turned(-1), page),
            "copy" => self.message = panel::copy().then_some(words::COPIED),
            _ => {}
        }
        self.keep_up(shell, page);
    }

    /// One at a time, so that a double tap makes one room.
    fn request(
        &mut self,
        route: String,
        body: Option<JsValue>,
        page: &Page,
        take: fn(&mut Self, &mut Shell, JsValue) -> Result<(), Phrase>,
    ) {
        let page = page.clone();
        if !std::mem::replace(&mut self.is_busy, true) {
            wasm_bindgen_futures::spawn_local(async move {
                let reply = api::call(&route, body).await;
                page.with(|app| {
                    let online = &mut app.online;
                    online.is_busy = false;
                    online.message = reply.and_then(|reply| take(online, &mut app.shell, reply)).err();
                    if online.server == Server::Asked {
                        online.server = if online.message.is_some() { Server::Off } else { Server::On };
                    }
                });
            });
        }
    }

    pub(super) fn find_server(&mut self, shell: &mut Shell, page: &Page) {
        self.identity = self.identity.take().or_else(|| shell.identity());
        // After a reload the socket is tried first, and has its own say.
        if self.link.is_some() {
            return self.server = Server::On;
        }
        self.server = Server::Asked;
        self.request("status".into(), None, page, |_, shell, status| {
            let (game, versions) =
                (api::text(&status, "game"), ["version", "protocol"].map(|name| api::number(&status, name)));
            match shell.online_game().filter(|own| own.0 == game) {
                None => Err(words::NO_SERVER),
                Some((_, version)) if versions != [version, protocol::VERSION.into()] => Err(words::RELOAD),
                Some(_) => Ok(()),
            }
        });
    }

    fn register(&mut self, page: &Page) {
        let body = api::registration(&panel::input("name").value());
        self.request("players".into(), Some(body), page, |online, shell, reply| {
            let (name, key) =
                online.identity.insert((api::text(&reply, "name"), api::text(&reply, "key"))).clone();
            shell.save_identity(name, key).then_some(()).ok_or(words::NOT_SAVED)
        });
    }

    /// As when the server's database was replaced. The stored key stays until another takes its place.
    fn forget_unknown_key(&mut self) {
        let session = self.link.as_ref().map(|link| &link.session).filter(|session| session.bout.is_some());
        let is_nameless =
            session.and_then(|session| session.seats[0].as_ref()).is_some_and(|own| own.name.is_none());
        if let Some((name, _)) = self.identity.take_if(|_| is_nameless) {
            panel::input("name").set_value(&name);
            self.message = Some(words::UNKNOWN_KEY);
        }
    }

    fn show_ranking(&mut self, number: u32, page: &Page) {
        self.request(format!("ranking?page={number}"), None, page, |online, _, reply| {
            online.ranking = Some((api::number(&reply, "page"), api::field(&reply, "more").is_truthy()));
            let players = js_sys::Array::from(&api::field(&reply, "players"));
            let row = |player| {
                (api::number(&player, "rank"), api::text(&player, "name"), api::number(&player, "wins"))
            };
            panel::list(players.iter().map(row), online.identity.as_ref().map(|identity| &*identity.0));
            Ok(())
        });
    }
}
