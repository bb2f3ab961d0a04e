//! The shell's part in online play. The host shows the screens for meeting, and carries the messages.

use super::state::Shell;
use crate::host::{Errand, Screen};
use crate::screens::Playing;
use crate::stored::{Identity, Secrets};
use hotarubi_core::Start;
use hotarubi_core::host::{Spec, byte_sum};
use std::rc::Rc;

impl Shell {
    /// The host can play online.
    pub fn enable_online(&mut self) {
        self.cx.has_network = true;
    }

    /// Has every game ask the server at this address, if it is not empty.
    pub fn use_local_server(&mut self, address: String) {
        self.local_server = address;
    }

    /// The address of the game's server, which is empty for the page's own.
    pub fn server(&self) -> &str {
        if self.local_server.is_empty() { self.spec().server } else { &self.local_server }
    }

    /// The configuration of the game on show.
    pub fn spec(&self) -> &Rc<Spec> {
        &self.cx.session.spec
    }

    /// Whether it has its files.
    pub fn is_loaded(&self) -> bool {
        self.stage() != Screen::Loading
    }

    /// What the player has just opened the host's screens for.
    pub fn take_errand(&mut self) -> Option<Errand> {
        self.errand.take()
    }

    /// Starts a room's run in place of whatever is on show, if the game is ready and has such a mode.
    pub fn play_together(&mut self, mode: &str, seed: u64, seat: u8) -> bool {
        if !(self.is_loaded() && self.spec().modes.iter().any(|own| own.name == mode && seat < own.seats)) {
            return false;
        }
        self.stack.close_dialogs(&mut self.cx);
        self.note_language();
        self.leave_run();
        self.cx.session.play_blank(Start::new(seed).mode(mode), 0, Some(seat));
        self.cx.inspector.forget_times();
        self.stack.set_stage(Box::new(Playing::default()));
        true
    }

    /// The id and rules version of the game on show, if it has an online mode.
    pub fn online_game(&self) -> Option<(&'static str, u32)> {
        let spec = &self.cx.session.spec;
        spec.modes.iter().any(|mode| mode.is_online).then_some((spec.id, spec.rules_version))
    }

    /// Starts the game's first mode that is a duel, or that is not online, in place of whatever is on show.
    pub fn start_mode(&mut self, is_online: bool) {
        if let Some(mode) =
            self.spec().modes.iter().position(|mode| mode.is_online == is_online && mode.seats == 0)
        {
            self.stack.close_dialogs(&mut self.cx);
            self.play(mode);
        }
    }

    /// Whether an online match is being played.
    pub fn is_in_match(&self) -> bool {
        self.cx.is_in_match()
    }

    /// Ends an online match whose room is gone.
    pub fn abandon_match(&mut self) {
        if self.is_in_match() {
            self.show_title();
        }
    }

    /// Takes a message for the match.
    pub fn receive(&mut self, message: &[u8]) {
        if self.stage() == Screen::Playing {
            self.cx.session.run.receive(message);
        }
    }

    /// Hands `send` what the match has said since the last call.
    pub fn drain_sent(&mut self, send: impl FnMut(&[u8])) {
        self.cx.sent.iter().filter_map(|message| message.bytes()).for_each(send);
        self.cx.sent.clear();
    }

    /// Games on one host, such as itch.io, share its storage, and no server may be sent the key to another.
    fn key_for_server(&self, key: &str) -> String {
        match self.server().trim_end_matches('/') {
            "" => key.into(),
            address => format!("{key}-{:016x}", byte_sum(address.as_bytes())),
        }
    }

    /// The player's registered name and its key.
    pub fn identity(&mut self) -> Option<(String, String)> {
        self.cx.store.load::<Identity>(&self.key_for_server(Identity::KEY)).0
    }

    /// Random bytes that all this browser's tabs share. They are `fresh`, unless some are stored already.
    pub fn secrets(&mut self, fresh: [[u8; 16]; 3]) -> [[u8; 16]; 3] {
        let key = self.key_for_server(Secrets::KEY);
        self.cx.store.load::<Secrets>(&key).0.unwrap_or_else(|| {
            self.cx.store.save(&key, &Secrets(Some(fresh)));
            fresh
        })
    }

    /// False if it could not be stored.
    pub fn save_identity(&mut self, name: String, key: String) -> bool {
        self.cx.store.save(&self.key_for_server(Identity::KEY), &Identity(Some((name, key))))
    }
}
