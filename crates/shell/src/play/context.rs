//! All that the screens share.

use super::mixer::Mixer;
use super::session::Session;
use crate::devices::{Device, Hands};
use crate::host::{Catalog, Launch, Request, System};
use crate::pace::{Clock, Inspector};
use crate::stored::{Settings, SlotStore, Store};
use hotarubi_core::Rng;
use hotarubi_core::host::{Locale, Message, Typing};

pub struct Context {
    pub catalog: Catalog,
    /// The index of the game on show, or `None` in the lobby.
    pub game: Option<usize>,
    pub launch: Launch,
    pub system: System,
    pub settings: Settings,
    pub store: Store,
    /// For each game.
    pub slots: Vec<SlotStore>,
    pub session: Session,
    pub hands: Hands,
    pub mixer: Mixer,
    pub clock: Clock,
    pub inspector: Inspector,
    pub seeds: Rng,
    pub requests: Vec<Request>,
    /// Whether the host can play online.
    pub has_network: bool,
    /// For the room.
    pub sent: Vec<Message>,
    /// False where the page lists the games itself.
    pub draws_lobby_menu: bool,
    /// Seconds since the screen on show appeared.
    pub screen_age: f32,
    /// The entry that is open on a screen of the game's own.
    pub typing: Option<Typing>,
}

impl Context {
    /// The first that the game offers of: the one asked for, the player's, and the system's.
    pub fn locale(&self) -> Locale {
        let chosen = self.launch.language.iter().chain(&self.settings.language).map(String::as_str);
        let languages = self.session.spec.languages;
        let mut tags = chosen.chain(self.system.languages.split(',')).chain(["en"]);
        tags.find_map(|tag| languages.find(tag)).unwrap_or_default()
    }

    pub fn set_language(&mut self, code: &str) {
        self.launch.language = None;
        self.change_settings(|settings| settings.language = Some(code.into()));
    }

    /// Starts from what is stored, which another tab may have changed.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.settings = self.store.load(Settings::KEY);
        change(&mut self.settings);
        self.store.save(Settings::KEY, &self.settings);
    }

    /// Whether the page lists the games. A gamepad cannot use that list, so gets the engine's.
    pub fn has_page_for_lobby(&self) -> bool {
        !self.draws_lobby_menu && self.hands.device != Device::Gamepad
    }

    /// Whether the run has reached [`Launch::ticks`].
    pub fn is_at_limit(&self) -> bool {
        self.launch.ticks.is_some_and(|limit| self.session.run.ticks() >= limit)
    }

    /// Whether the run stands still for the F3 panel, or for an edit.
    pub fn is_frozen(&self) -> bool {
        self.inspector.is_frozen && !self.is_in_match()
    }

    pub fn is_in_match(&self) -> bool {
        self.session.run.is_online() && !self.session.run.is_over()
    }

    /// How many ticks are due after `elapsed` more seconds, as the F3 panel has set the clock.
    pub fn ticks_due(&mut self, elapsed: f64) -> u32 {
        if self.is_frozen() {
            let wants_step = std::mem::take(&mut self.inspector.wants_step);
            self.session.progress.was_slowed |= wants_step;
            return wants_step.into();
        }
        let speed = if self.is_in_match() { 1.0 } else { self.inspector.speed() };
        self.session.progress.was_slowed |= speed < 1.0;
        self.clock.ticks_due(elapsed * speed)
    }

    /// Runs a tick of a run or a replay, and lets it be heard.
    pub fn tick(&mut self) {
        let run = &mut self.session.run;
        run.step();
        run.sounds().iter().for_each(|&sound| self.mixer.play(sound));
    }

    /// Lets the bot play behind a title.
    pub fn advance_demo(&mut self, elapsed: f64) {
        for _ in 0..self.ticks_due(elapsed) {
            let demo = &mut self.session.run;
            if self.system.reduced_motion {
                // It is a still of its first second.
                demo.steps(60u32.saturating_sub(demo.ticks()));
            } else if demo.is_over() {
                self.session.show_demo(self.seeds.bits());
            } else {
                demo.step();
            }
        }
    }
}
