//! Online play: meeting, names and the ranking. The game sees only its match's messages, so no key or token can
//! reach a recording.

mod actions;
mod api;
mod link;
mod panel;
mod view;
mod words;

use super::{Page, route, window};
use hotarubi_core::Phrase;
use hotarubi_core::host::{Screen, Shell};
use hotarubi_rooms::Code;
use link::Link;
use wasm_bindgen::prelude::*;

/// A hidden tab gets no frames, so a timer keeps its socket going.
const POLL_MS: i32 = 250;

#[derive(Clone, Copy, Default, PartialEq)]
enum Server {
    #[default]
    Unknown,
    Asked,
    On,
    Off,
}

#[derive(Default)]
pub struct Online {
    server: Server,
    link: Option<Link>,
    /// A name and its key.
    identity: Option<(String, String)>,
    /// The number of the last match that was started on this screen.
    started: Option<u32>,
    /// The name of the last match's opponent, who may have left since.
    rival: Option<String>,
    /// The page of the ranking on show, and whether another follows.
    ranking: Option<(u32, bool)>,
    /// Whether a request is on its way.
    is_busy: bool,
    message: Option<Phrase>,
    shown: view::View,
}

fn now() -> u64 {
    window().performance().unwrap_throw().now() as u64
}

/// Relative to the page, so that a site can sit in any folder.
fn address(path: &str) -> String {
    web_sys::Url::new_with_base(path, &window().location().href().unwrap_throw()).unwrap_throw().href()
}

pub fn attach(page: &Page) {
    panel::attach(page);
    let polled = page.clone();
    let poll = Closure::<dyn FnMut()>::new(move || {
        _ = polled.with(|app| app.online.keep_up(&mut app.shell, &polled))
    });
    let _ = window().set_interval_with_callback_and_timeout_and_arguments_0(
        poll.into_js_value().unchecked_ref(),
        POLL_MS,
    );
    page.with(|app| {
        let (online, shell) = (&mut app.online, &mut app.shell);
        shell.enable_online();
        if shell.online_game().is_none() {
            return;
        }
        // An invitation waits for a tap, so that there is time to pick a name, and sound can start.
        let (invited, seat) = (route::parameter("room"), link::remembered_seat().map(|seat| seat.0));
        if let Some(code) = &invited {
            panel::input("code").set_value(code);
            shell.open_online();
        }
        if seat.is_some() && invited.is_none_or(|code| Code::parse(&code) == seat) {
            online.identity = shell.identity();
            online.enter(seat, shell);
            shell.open_online();
        }
    });
}

impl Online {
    /// `None` is the waiting room.
    fn enter(&mut self, room: Option<Code>, shell: &Shell) {
        let key = self.identity.as_ref().map(|identity| identity.1.clone());
        (self.link, self.started) = (shell.online_game().map(|game| Link::new(room, game, key)), None);
    }

    fn leave(&mut self, shell: &mut Shell) {
        self.link.take().into_iter().for_each(Link::leave);
        shell.abandon_match();
    }

    /// All that must happen whether or not the page is on show.
    fn keep_up(&mut self, shell: &mut Shell, page: &Page) {
        let Some(link) = &mut self.link else { return };
        link.poll(page);
        if shell.online_game().is_none() {
            self.leave(shell);
        } else if let Some(code) = link.session.matched {
            self.enter(Some(code), shell);
            shell.open_online();
        } else if let Some(reason) = link.ended {
            self.message = Some(words::closing(reason));
            self.leave(shell);
            shell.open_online();
        }
    }

    /// Call it before a frame's ticks. A hidden tab gets none, so it never starts a match unseen.
    pub fn listen(&mut self, shell: &mut Shell) {
        let Some(Link { session, .. }) = &mut self.link else { return };
        if session.bout.is_none() && session.seats[1].as_ref().is_some_and(|seat| seat.is_here) {
            session.ready();
        }
        if let Some(bout) = session.bout.filter(|_| session.is_in_match()) {
            self.rival = session.seats[1].as_ref().and_then(|seat| seat.name.clone());
            if self.started.replace(bout.number) != Some(bout.number) {
                self.message = None;
                shell.start_mode(true);
            }
        }
        // The game may still be showing the last match's ending.
        if shell.is_in_match() && session.bout.map(|bout| bout.number) == self.started {
            session.deliver(now(), |message| shell.receive(message));
        }
    }

    /// Call it after a frame's ticks.
    pub fn speak(&mut self, shell: &mut Shell, page: &Page) {
        shell.drain_sent(|message| self.link.iter_mut().for_each(|link| link.session.relay(message)));
        self.link.iter_mut().for_each(Link::flush);
        match (shell.screen() == Screen::Online, self.server) {
            (true, Server::Unknown) => self.find_server(shell, page),
            // It is asked again each time that the panel opens.
            (false, Server::Off) => (self.server, self.message) = (Server::Unknown, None),
            _ => {}
        }
        let view = self.view(shell);
        if view != self.shown {
            panel::show(&view, &self.shown);
            self.shown = view;
        }
    }
}
