//! What a host reads from the shell, and the small things that it sets.

use super::state::Shell;
use crate::host::{Request, Screen};
use crate::stored::{Bests, LastGame, Notice, Settings, Tone, key};
use hotarubi_core::host::{Command, DrawList, Locale, Quality, Ruler, Witness};
use hotarubi_core::{Cartridge, Language, Phrase, Run};

impl Shell {
    /// Leaves the list of games to the page.
    pub fn hide_lobby_menu(&mut self) {
        self.cx.draws_lobby_menu = false;
    }

    /// Whether the page's own list of games should be on show. A gamepad cannot use it, so gets the engine's.
    pub fn is_left_to_page(&self) -> bool {
        self.screen() == Screen::Lobby && self.cx.has_page_for_lobby()
    }

    /// Another tab or program may have changed what is stored.
    pub fn reload_stored(&mut self) {
        self.cx.settings = self.cx.store.load(Settings::KEY);
        self.cx.session.reload(&mut self.cx.store);
        self.stack.reload(&mut self.cx);
    }

    /// The picture that the last [`advance`](Self::advance) drew.
    pub fn picture(&self) -> &DrawList {
        &self.frame.list
    }

    /// How well to draw it.
    pub fn quality(&self) -> Quality {
        if self.is_stopped() { Quality::FULL } else { self.governor.quality() }
    }

    /// Gives the shell a clock, in seconds, by which to time its own work.
    pub fn set_stopwatch(&mut self, stopwatch: impl Fn() -> f64 + 'static) {
        self.cx.inspector.stopwatch = Box::new(stopwatch);
    }

    /// The picture has been handed to the GPU, in so many draws.
    pub fn note_rendered(&mut self, draw_calls: usize) {
        self.cx.inspector.draw_calls = draw_calls;
        self.cx.inspector.end_stage(2);
    }

    /// Takes the commands for the synthesiser.
    pub fn drain_audio(&mut self) -> std::vec::Drain<'_, Command> {
        self.cx.mixer.commands.drain(..)
    }

    /// The synthesiser has only now begun to listen, so the music and volumes are sent again.
    pub fn resend_audio(&mut self) {
        self.cx.mixer.forget();
    }

    /// Takes what the host is asked to do.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.cx.requests)
    }

    /// Tells the player of something that went wrong with `subject`, on the next menu.
    pub fn report_failure(&mut self, words: Phrase, subject: String) {
        self.cx.store.report_failure(words, subject);
    }

    /// Likewise of something that went well.
    pub fn report_success(&mut self, words: Phrase, subject: String) {
        self.cx.store.notice = Some(Notice::new(Tone::Success, words, subject));
    }

    /// What the player is being told, such as that saving is off.
    pub fn notice(&self) -> Option<String> {
        self.cx.store.notice.as_ref().map(|notice| notice.text(self.locale()).to_string())
    }

    /// The memory in the snapshots that a seek starts from.
    pub fn history_bytes(&self) -> usize {
        self.cx.session.history.bytes()
    }

    /// The catalog's games.
    pub fn games(&self) -> &[Cartridge] {
        &self.cx.catalog.games
    }

    /// The index of the game on show, or `None` in the lobby.
    pub fn game(&self) -> Option<usize> {
        self.cx.game
    }

    /// The title of the game or lobby on show.
    pub fn title(&self) -> &'static str {
        self.locale().say(self.cx.session.spec.title)
    }

    /// The run on screen.
    pub fn run(&self) -> &Run {
        &self.cx.session.run
    }

    /// Whether the run has reached [`Launch::ticks`](crate::Launch::ticks).
    pub fn is_stopped(&self) -> bool {
        self.stage() == Screen::Playing && self.cx.is_at_limit()
    }

    /// Whether the run stands still for the F3 panel, or for an edit.
    pub fn is_frozen(&self) -> bool {
        self.cx.is_frozen()
    }

    /// It can give the recording of the run on show, even after a panic.
    pub fn witness(&self) -> Witness {
        self.run().show_to(&self.witness);
        self.witness.clone()
    }

    /// The player's language.
    pub fn locale(&self) -> Locale {
        self.cx.locale()
    }

    /// That language if the engine speaks it, or else English.
    pub fn language(&self) -> Language {
        self.locale().language
    }

    /// Lets text be measured in the system's fonts.
    pub fn set_ruler(&mut self, ruler: Ruler) {
        self.frame.ruler = ruler;
    }

    /// Changes the language, and saves it.
    pub fn set_language(&mut self, language: Language) {
        self.cx.set_language(language.tag());
    }

    /// The game last played, on this visit or an earlier one.
    pub fn last_game(&mut self) -> Option<usize> {
        let LastGame(id) = self.cx.store.load(LastGame::KEY);
        self.games().iter().position(|game| game.id() == id)
    }

    /// The label of each mode of a game that has a best result, with that result.
    pub fn bests(&mut self, game: usize) -> Vec<(Phrase, String)> {
        let spec = self.cx.catalog.games[game].spec();
        let bests: Bests = self.cx.store.load(&key(spec, "best"));
        spec.modes.iter().filter_map(|mode| Some((mode.label, format!("{:#}", bests.get(mode)?)))).collect()
    }
}
