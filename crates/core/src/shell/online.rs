//! The shell's part in online play. The host shows the screens for meeting, and carries the messages.

use super::cabinet::is_online;
use super::phase::Phase;
use super::profile::{Identity, Secrets};
use super::{Dialog, Shell};
use crate::language::Phrase;

const NO_NETWORK: Phrase =
    Phrase::new("Online play needs the browser version.", "オンライン対戦はブラウザ版で遊べます。");

impl Shell {
    /// The host can play online.
    pub fn enable_online(&mut self) {
        self.has_network = true;
    }

    /// The id and rules version of the game on show, if it has an online mode.
    pub fn online_game(&self) -> Option<(&'static str, u32)> {
        let config = &self.cabinet.config;
        config.modes.iter().any(|mode| mode.is_online).then_some((config.id, config.rules_version))
    }

    /// Hands the screen to the host's own. An online match goes on behind it, and any other run pauses.
    pub fn open_online(&mut self) {
        if self.has_network {
            self.pause();
            self.dialog = Dialog::Online;
        } else {
            self.report_failure(NO_NETWORK, String::new());
        }
    }

    /// Takes the screen back.
    pub fn close_online(&mut self) {
        if matches!(self.cabinet.phase(), Phase::Finished(..)) {
            self.cabinet.show_title(self.seeds.bits());
        }
        self.dialog = Dialog::None;
    }

    /// Starts the game's first mode of that kind, in place of whatever is on show.
    pub fn start_mode(&mut self, is_online: bool) {
        if let Some(mode) = self.cabinet.config.modes.iter().position(|mode| mode.is_online == is_online) {
            self.dialog = Dialog::None;
            self.play(mode);
        }
    }

    /// Whether an online match is being played.
    pub fn is_in_match(&self) -> bool {
        matches!(self.cabinet.phase(), Phase::Playing(run) if is_online(run))
    }

    /// Ends an online match whose room is gone.
    pub fn abandon_match(&mut self) {
        if self.is_in_match() {
            self.leave_run();
            self.cabinet.show_title(self.seeds.bits());
        }
    }

    /// Takes a message for the match.
    pub fn receive(&mut self, message: &[u8]) {
        if let Phase::Playing(run) = self.cabinet.phase_mut() {
            run.receive(message);
        }
    }

    /// Hands `send` what the match has said since the last call.
    pub fn drain_sent(&mut self, send: impl FnMut(&[u8])) {
        self.sent.iter().filter_map(|message| message.bytes()).for_each(send);
        self.sent.clear();
    }

    /// The player's registered name and its key.
    pub fn identity(&mut self) -> Option<(String, String)> {
        self.store.load::<Identity>(Identity::KEY).0
    }

    /// Random bytes that all this browser's tabs share. They are `fresh`, unless some are stored already.
    pub fn secrets(&mut self, fresh: [[u8; 16]; 3]) -> [[u8; 16]; 3] {
        self.store.load::<Secrets>(Secrets::KEY).0.unwrap_or_else(|| {
            self.store.save(Secrets::KEY, &Secrets(Some(fresh)));
            fresh
        })
    }

    /// False if it could not be stored.
    pub fn save_identity(&mut self, name: String, key: String) -> bool {
        self.store.save(Identity::KEY, &Identity(Some((name, key))))
    }
}
