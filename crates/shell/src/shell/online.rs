//! The shell's part in online play. The host shows the screens for meeting, and carries the messages.

use super::state::Shell;
use crate::host::Screen;
use crate::stored::{Identity, Secrets};

impl Shell {
    /// The host can play online.
    pub fn enable_online(&mut self) {
        self.has_network = true;
    }

    /// The id and rules version of the game on show, if it has an online mode.
    pub fn online_game(&self) -> Option<(&'static str, u32)> {
        let spec = &self.cx.session.spec;
        spec.modes.iter().any(|mode| mode.is_online).then_some((spec.id, spec.rules_version))
    }

    /// Starts the game's first mode of that kind, in place of whatever is on show.
    pub fn start_mode(&mut self, is_online: bool) {
        if let Some(mode) = self.cx.session.spec.modes.iter().position(|mode| mode.is_online == is_online) {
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

    /// The player's registered name and its key.
    pub fn identity(&mut self) -> Option<(String, String)> {
        self.cx.store.load::<Identity>(Identity::KEY).0
    }

    /// Random bytes that all this browser's tabs share. They are `fresh`, unless some are stored already.
    pub fn secrets(&mut self, fresh: [[u8; 16]; 3]) -> [[u8; 16]; 3] {
        self.cx.store.load::<Secrets>(Secrets::KEY).0.unwrap_or_else(|| {
            self.cx.store.save(Secrets::KEY, &Secrets(Some(fresh)));
            fresh
        })
    }

    /// False if it could not be stored.
    pub fn save_identity(&mut self, name: String, key: String) -> bool {
        self.cx.store.save(Identity::KEY, &Identity(Some((name, key))))
    }
}
