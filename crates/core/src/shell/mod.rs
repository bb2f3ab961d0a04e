//! Everything around a game that needs no operating system: its clock, menus, settings and saves.
//!
//! A host feeds a [`Shell`] with device events and the time, and takes from it a picture, sound and requests.

mod advance;
mod cabinet;
mod choose;
mod clock;
mod editing;
mod events;
mod files;
mod hints;
mod inspector;
mod loading;
mod mixer;
mod notice;
mod online;
mod page;
mod paint;
mod phase;
mod presses;
mod profile;
mod quality;
mod rebind;
mod settings;
mod store;

use crate::draw::{DrawList, Quality, Viewport};
use crate::game::Cartridge;
use crate::input::{Controls, Input, MAX_MESSAGES, MAX_PADS, Message, Queue, Touch};
use crate::language::{Language, Phrase};
use crate::math::Rng;
use crate::replay::{Recording, RecordingError, Run, Start, Witness};
use crate::sim::Menu;
pub use page::Screen;
pub use profile::System;
pub use store::{Storage, StorageError};

use cabinet::Cabinet;
use glam::Vec2;
use hotarubi_synth::Command;
use notice::{Notice, Tone};
use phase::Phase;
use profile::{Bests, LastGame, Settings};
use store::Store;

/// Something that only the host can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Enter or leave full screen.
    ToggleFullScreen,
    /// Ask the player for the file that [`Shell::pick`] describes.
    Pick,
    /// Hand the player a file.
    #[allow(missing_docs)]
    Download { name: String, bytes: Vec<u8> },
    /// Tell the game's maker something, on the console.
    Warn(String),
    /// Move the focus on the host's screen for online play.
    #[allow(missing_docs)]
    MoveFocus { is_forward: bool },
    /// Press what has the focus there.
    PressFocused,
}

/// The games that a program holds.
pub struct Catalog {
    /// At least one.
    pub games: Vec<Cartridge>,
    /// The scene shown between games.
    pub lobby: Option<Cartridge>,
}

/// How a program was asked to start.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// An index into the catalog's games, or `None` for the lobby.
    pub game: Option<usize>,
    /// One of that game's modes, to start in at once.
    pub mode: Option<String>,
    /// The seed of every run.
    pub seed: Option<u64>,
    /// Whether the bot plays, at once.
    pub bot: bool,
    /// The tick that each run stops on.
    pub ticks: Option<u32>,
    /// Whether [`Shell::last_recording`] will be asked for.
    pub record: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Device {
    Keyboard,
    Touch,
    Gamepad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dialog {
    None,
    Settings,
    Online,
    Controls { capturing: Option<rebind::Capture> },
}

/// A program's games and the engine's screens around them.
pub struct Shell {
    games: Vec<Cartridge>,
    lobby: Option<Cartridge>,
    /// False where the page lists the games itself.
    draws_lobby_menu: bool,
    game: Option<usize>,
    cabinet: Cabinet,
    /// The game whose progress screen is in the cabinet.
    awaited: Option<Cartridge>,
    /// Whether it is to be fast-forwarded once it has loaded.
    is_hurried: bool,
    launch: Launch,
    keeps_recordings: bool,
    last_recording: Option<Recording>,
    seeds: Rng,
    system: System,
    settings: Settings,
    store: Store,
    mixer: mixer::Mixer,
    requests: Vec<Request>,
    inspector: inspector::Inspector,
    editing: Option<editing::Editing>,
    witness: Witness,
    has_network: bool,
    /// For the room.
    sent: Vec<Message>,
    clock: clock::Clock,
    governor: quality::Governor,
    canvas: Vec2,
    device: Device,
    /// It follows `device` only from the next screen, or a button would move from under the first finger.
    has_finger_layout: bool,
    pad_buttons: [u32; MAX_PADS],
    presses: presses::Presses,
    stray_pointer: Option<events::StrayPointer>,
    was_capturing: bool,
    dialog: Dialog,
    menu: Menu,
    menu_controls: Controls,
    menu_queue: Queue,
    menu_input: Input,
    shown: Screen,
    /// Seconds since `shown` appeared, and since the cabinet did.
    screen_age: f32,
    cabinet_age: f32,
    /// The end of the hit-stop that holds the picture in the frame.
    held_until: Option<u32>,
}

impl Shell {
    /// Opens the game that `launch` names, or else the lobby, or else the first game.
    pub fn new(catalog: Catalog, launch: Launch, system: System, storage: Box<dyn Storage>) -> Self {
        let (Catalog { games, lobby }, mut store, mut seeds) =
            (catalog, Store::new(storage), Rng::new(system.entropy));
        let game = launch.game.or(lobby.is_none().then_some(0));
        let first = game.map(|game| &games[game]).or(lobby.as_ref()).expect("there is a game or a lobby");
        let menu_actions = choose::menu_actions();
        let waiting_room = loading::waiting_room(first);
        let mut shell = Self {
            cabinet: Cabinet::new(waiting_room.as_ref().unwrap_or(first), &mut store, seeds.bits()),
            awaited: waiting_room.map(|_| first.clone()),
            is_hurried: false,
            settings: store.load(Settings::KEY),
            games,
            lobby,
            draws_lobby_menu: true,
            game,
            keeps_recordings: launch.record,
            last_recording: None,
            launch,
            seeds,
            system,
            store,
            mixer: mixer::Mixer::new(),
            requests: Vec::new(),
            inspector: inspector::Inspector::new(),
            editing: None,
            witness: Witness::default(),
            has_network: false,
            sent: Vec::with_capacity(MAX_MESSAGES),
            clock: Default::default(),
            governor: Default::default(),
            canvas: Vec2::ZERO,
            device: if system.is_touch { Device::Touch } else { Device::Keyboard },
            has_finger_layout: system.is_touch,
            pad_buttons: [0; MAX_PADS],
            presses: Default::default(),
            stray_pointer: None,
            was_capturing: false,
            dialog: Dialog::None,
            menu: Menu::default(),
            menu_controls: Controls::new(&menu_actions, Touch::Pointer, &[], 1),
            menu_queue: Queue::new(),
            menu_input: Input::new(&menu_actions, &[]),
            shown: Screen::Title,
            screen_age: 0.0,
            cabinet_age: 0.0,
            held_until: None,
        };
        shell.remember_game();
        shell.play_if_launched();
        shell.shown = shell.screen();
        shell
    }

    fn play_if_launched(&mut self) {
        let Launch { bot, mode, ticks, .. } = &self.launch;
        if self.game.is_some() && self.awaited.is_none() && (*bot || mode.is_some() || ticks.is_some()) {
            self.play(mode.as_ref().and_then(|mode| self.cabinet.config.mode_index(mode)).unwrap_or(0));
        }
    }

    /// Leaves the list of games to the page.
    pub fn hide_lobby_menu(&mut self) {
        self.draws_lobby_menu = false;
    }

    /// Whether the page's own list of games should be on show. A gamepad cannot use it, so gets the engine's.
    pub fn is_left_to_page(&self) -> bool {
        self.screen() == Screen::Lobby && !self.draws_lobby_menu && self.device != Device::Gamepad
    }

    /// Shows a game's title.
    pub fn open_game(&mut self, game: usize) {
        self.open(self.games[game].clone(), Some(game));
    }

    /// Shows the lobby, if there is one.
    pub fn open_lobby(&mut self) {
        if let Some(lobby) = self.lobby.clone() {
            self.open(lobby, None);
        }
    }

    fn open(&mut self, cartridge: Cartridge, game: Option<usize>) {
        self.leave_run();
        let waiting_room = loading::waiting_room(&cartridge);
        self.cabinet.change_game(
            waiting_room.as_ref().unwrap_or(&cartridge),
            &mut self.store,
            self.seeds.bits(),
        );
        self.awaited = waiting_room.map(|_| cartridge);
        // A seed that came with the lobby is for the game that is chosen from it.
        let seed = self.launch.seed.filter(|_| self.game.is_none());
        (self.game, self.launch, self.dialog, self.cabinet_age) =
            (game, Launch { seed, ..Launch::default() }, Dialog::None, 0.0);
        self.resize(self.canvas);
        self.inspector.forget_times();
        self.remember_game();
        self.refocus(false);
    }

    fn remember_game(&mut self) {
        if self.game.is_some() && self.lobby.is_some() && !self.launch.bot {
            self.store.save(LastGame::KEY, &LastGame(self.cabinet.config.id.into()));
        }
    }

    /// The program is ending: a run in progress counts as given up.
    pub fn close(&mut self) {
        self.leave_run();
    }

    /// Another tab or program may have changed what is stored.
    pub fn reload_stored(&mut self) {
        self.settings = self.store.load(Settings::KEY);
        self.cabinet.reload(&mut self.store);
    }

    /// Shows the settings screen.
    pub fn open_settings(&mut self) {
        self.pause();
        self.dialog = Dialog::Settings;
        self.refocus(false);
    }

    /// Plays a recording of the game on show.
    pub fn replay(&mut self, recording: Recording) -> Result<(), RecordingError> {
        self.cabinet.replay(recording)
    }

    fn play(&mut self, mode: usize) {
        self.leave_run();
        let seed = self.launch.seed.unwrap_or_else(|| self.seeds.bits());
        let start = Start::new(seed).mode(self.cabinet.config.modes[mode].name);
        self.cabinet.play(if self.launch.bot { start.bot() } else { start }, &mut self.store);
        self.inspector.forget_times();
    }

    /// The canvas has a new size, in pixels.
    pub fn resize(&mut self, canvas: Vec2) {
        let before = std::mem::replace(&mut self.canvas, canvas);
        let has_turned = before != Vec2::ZERO && (before.y > before.x) != (canvas.y > canvas.x);
        // Nobody can steer while they turn a phone.
        if has_turned && self.device == Device::Touch && cabinet::is_live(self.run()) {
            self.pause();
        }
        self.cabinet.set_portrait(canvas.y > canvas.x);
    }

    /// The picture that the last [`advance`](Self::advance) drew.
    pub fn picture(&self) -> &DrawList {
        &self.cabinet.frame.list
    }

    /// How well to draw it.
    pub fn quality(&self) -> Quality {
        if self.is_stopped() { Quality::FULL } else { self.governor.quality() }
    }

    /// Takes the commands for the synthesiser.
    pub fn drain_audio(&mut self) -> std::vec::Drain<'_, Command> {
        self.mixer.commands.drain(..)
    }

    /// The synthesiser has only now begun to listen, so the music and volumes are sent again.
    pub fn resend_audio(&mut self) {
        self.mixer.forget();
    }

    /// Takes what the host is asked to do.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Tells the player of something that went wrong with `subject`, on the next menu.
    pub fn report_failure(&mut self, words: Phrase, subject: String) {
        self.store.notice = Some(Notice::new(Tone::Failure, words, subject));
    }

    /// Likewise of something that went well.
    pub fn report_success(&mut self, words: Phrase, subject: String) {
        self.store.notice = Some(Notice::new(Tone::Success, words, subject));
    }

    /// What the player is being told, such as that saving is off.
    pub fn notice(&self) -> Option<String> {
        self.store.notice.as_ref().map(|notice| notice.text(self.language()).to_string())
    }

    /// The screen on show.
    pub fn screen(&self) -> Screen {
        match (self.dialog, self.cabinet.phase()) {
            (Dialog::Settings, _) => Screen::Settings,
            (Dialog::Online, _) => Screen::Online,
            (Dialog::Controls { .. }, _) => Screen::Controls,
            _ if self.awaited.is_some() => Screen::Loading,
            _ if self.game.is_none() => Screen::Lobby,
            (_, Phase::Title { .. }) => Screen::Title,
            (_, Phase::Playing(_)) => Screen::Playing,
            (_, Phase::Paused(_)) => Screen::Paused,
            (_, Phase::Finished(..)) => Screen::Finished,
        }
    }

    /// The catalog's games.
    pub fn games(&self) -> &[Cartridge] {
        &self.games
    }

    /// The index of the game on show, or `None` in the lobby.
    pub fn game(&self) -> Option<usize> {
        self.game
    }

    /// The title of the game or lobby on show.
    pub fn title(&self) -> &'static str {
        self.cabinet.config.title.get(self.language())
    }

    /// The run on screen.
    pub fn run(&self) -> &Run {
        self.cabinet.phase().run()
    }

    /// Whether the run has reached [`Launch::ticks`].
    pub fn is_stopped(&self) -> bool {
        matches!(self.cabinet.phase(), Phase::Playing(run) if self.launch.ticks.is_some_and(|limit| run.ticks() >= limit))
    }

    /// Whether the run stands still for the F3 panel, or for an edit.
    pub fn is_frozen(&self) -> bool {
        self.inspector.is_frozen && !self.is_in_match()
    }

    /// It can give the recording of the run on show, even after a panic.
    pub fn witness(&self) -> Witness {
        self.witness.watch(&self.run().black_box);
        self.witness.clone()
    }

    /// The run in play or, with [`Launch::record`], the last that was played.
    pub fn last_recording(&self) -> Option<Recording> {
        match self.cabinet.phase() {
            Phase::Playing(run) | Phase::Paused(run) => Some(run.recording()),
            _ => self.last_recording.clone(),
        }
    }

    /// The player's language.
    pub fn language(&self) -> Language {
        self.settings.language(&self.system)
    }

    /// Changes the language, and saves it.
    pub fn set_language(&mut self, language: Language) {
        self.change_settings(|settings| settings.language = Some(language.tag().into()));
    }

    /// The game last played, on this visit or an earlier one.
    pub fn last_game(&mut self) -> Option<usize> {
        let LastGame(id) = self.store.load(LastGame::KEY);
        self.games.iter().position(|game| game.id() == id)
    }

    /// The label of each mode of a game that has a best result, with that result.
    pub fn bests(&mut self, game: usize) -> Vec<(Phrase, String)> {
        let config = &self.games[game].config;
        let bests: Bests = self.store.load(&cabinet::key(config, "best"));
        config.modes.iter().filter_map(|mode| Some((mode.label, format!("{:#}", bests.get(mode)?)))).collect()
    }
}
