//! What the shell holds, and how it moves from one screen to another.

use super::router::Router;
use super::stack::Stack;
use crate::devices::{Device, Hands};
use crate::host::{Catalog, Errand, Launch, Screen, Storage, System};
use crate::pace::{Clock, Governor, Inspector};
use crate::play::{Context, Mixer, Session};
use crate::screens::{
    ControlsPage, Dialog, Loading, Lobby, Online, Page, Paused, Playing, ResultPage, Resuming, SavesPage,
    Starting, Title, Watching,
};
use crate::stored::{LastGame, Settings, SlotStore, Store, read_journal};
use crate::ui::Go;
use hotarubi_core::host::{MAX_MESSAGES, Suspended, Witness};
use hotarubi_core::{
    Cartridge, Frame, Line, Phrase, Recording, RecordingError, Rng, Screen as Name, Snapshot, Start, Vec2,
};

const NO_NETWORK: Phrase =
    Phrase::new("Online play needs the browser version.", "オンラインプレイはブラウザ版で遊べます。");

/// What the shell keeps while a game is being written.
pub struct Editing {
    /// Shaders newer than the build, each under its path.
    pub shaders: Vec<(String, &'static str)>,
    /// What became of the run that was carried over.
    pub news: String,
    /// It waits here until the game's files have loaded.
    pub carried: Option<Recording>,
}

/// A program's games and the engine's screens around them.
pub struct Shell {
    pub(super) cx: Context,
    pub(super) frame: Frame,
    /// The text that the host last gave an entry.
    pub(super) typed: Option<Line>,
    pub(super) stack: Stack,
    pub(super) router: Router,
    pub(super) governor: Governor,
    pub(super) witness: Witness,
    pub(super) editing: Option<Editing>,
    /// The server that the page names, in place of the game's.
    pub(super) local_server: String,
    /// Until the host has taken it.
    pub(super) errand: Option<Errand>,
    /// Whether a run has ended that the boards have yet to be offered.
    pub(super) has_just_finished: bool,
    /// The mode that is being played on a day's seed, and that seed.
    pub(super) daily: Option<(usize, u64)>,
    /// Whether the game is to be fast-forwarded once it has loaded.
    pub(super) is_hurried: bool,
    /// Whether the player has looked away from a run that is catching up.
    pub(super) has_looked_away: bool,
    keeps_recordings: bool,
    last_recording: Option<Recording>,
    pub(super) canvas: Vec2,
    /// Seconds since the game on show appeared.
    pub(super) game_age: f32,
    /// The end of the hit-stop that holds the picture in the frame.
    pub(super) held_until: Option<u32>,
}

/// What to run for a game or the lobby, and its first screen.
fn entrance(catalog: &Catalog, game: Option<usize>, store: &mut Store) -> (Cartridge, Box<dyn Page>) {
    let chosen = game.map(|game| &catalog.games[game]).or(catalog.lobby.as_ref());
    let cartridge = chosen.expect("there is a game or a lobby");
    if !cartridge.spec().loads.are_ready() {
        (cartridge.stand_in(), Box::new(Loading))
    } else if game.is_some() {
        (cartridge.clone(), Box::new(Title::new(cartridge.spec(), store)))
    } else {
        (cartridge.clone(), Box::new(Lobby::default()))
    }
}

impl Shell {
    /// Opens the game that `launch` names, or else the lobby, or else the first game.
    pub fn new(catalog: Catalog, launch: Launch, system: System, storage: Box<dyn Storage>) -> Self {
        let (mut store, mut seeds) = (Store::new(storage), Rng::new(system.entropy));
        let game = launch.game.or(catalog.lobby.is_none().then_some(0));
        let (cartridge, page) = entrance(&catalog, game, &mut store);
        let mut shell = Self {
            keeps_recordings: launch.record,
            cx: Context {
                session: Session::new(&cartridge, &mut store, seeds.bits()),
                settings: store.load(Settings::KEY),
                slots: catalog.games.iter().map(|game| SlotStore::new(game.spec())).collect(),
                catalog,
                game,
                launch,
                hands: Hands::new(system.is_touch),
                system,
                store,
                mixer: Mixer::new(),
                clock: Clock::default(),
                inspector: Inspector::new(),
                seeds,
                requests: Vec::new(),
                has_network: false,
                sent: Vec::with_capacity(MAX_MESSAGES),
                draws_lobby_menu: true,
                screen_age: 0.0,
                typing: None,
            },
            frame: Frame::new(&cartridge.spec().frame_plan(), Default::default()),
            typed: None,
            stack: Stack::new(page),
            router: Router::new(),
            governor: Governor::default(),
            witness: Witness::default(),
            editing: None,
            local_server: String::new(),
            errand: None,
            has_just_finished: false,
            daily: None,
            is_hurried: false,
            has_looked_away: false,
            last_recording: None,
            canvas: Vec2::ZERO,
            game_age: 0.0,
            held_until: None,
        };
        shell.remember_game();
        shell.play_if_launched();
        shell.router.shown = shell.screen();
        shell
    }

    /// The screen on show.
    pub fn screen(&self) -> Screen {
        self.stack.top().screen()
    }

    /// The screen under any dialogs.
    pub(super) fn stage(&self) -> Screen {
        self.stack.stage().screen()
    }

    pub(super) fn go(&mut self, go: Go) {
        self.note_language();
        match go {
            Go::Lobby => self.open_lobby(),
            Go::Game(game) => self.open_game(game),
            Go::Loaded => {
                self.enter(self.cx.game);
                self.play_if_launched();
            }
            Go::Title => self.show_title(),
            Go::Play(mode) if self.cx.session.spec.modes[mode].is_online => {
                self.go_online(Errand::Meet(mode))
            }
            Go::Boards => self.go_online(Errand::Boards(self.run().mode_index())),
            Go::Play(mode) => self.play(mode),
            Go::Continue => self.continue_run(),
            Go::CaughtUp => self.arrive(),
            Go::Watch => self.stack.set_stage(Box::new(Watching::new())),
            Go::Pause if self.cx.is_in_match() => self.open_online(),
            Go::Pause => self.pause(),
            Go::Finish => self.finish(),
            Go::Settings => self.open_settings(),
            Go::Controls => self.stack.push(Box::new(ControlsPage::default())),
            Go::Saves => self.stack.push(Box::new(SavesPage::default())),
            Go::Open(name) => self.stack.push(Box::new(Dialog::new(Name::Own(name), self.stage()))),
            Go::CloseOnline => self.close_online(),
            Go::Resume | Go::Back => self.stack.pop(&mut self.cx),
        }
    }

    /// Shows a game's title.
    pub fn open_game(&mut self, game: usize) {
        self.open(Some(game));
    }

    /// Shows the lobby, if there is one.
    pub fn open_lobby(&mut self) {
        if self.cx.catalog.lobby.is_some() {
            self.open(None);
        }
    }

    fn open(&mut self, game: Option<usize>) {
        self.leave_run();
        self.stack.close_dialogs(&mut self.cx);
        // A seed that came with the lobby is for the game that is chosen from it.
        let seed = if self.cx.game.is_none() { self.cx.launch.seed } else { None };
        self.cx.launch = Launch { seed, language: self.cx.launch.language.take(), ..Launch::default() };
        self.enter(game);
        self.remember_game();
        self.note_chosen_screen();
    }

    fn enter(&mut self, game: Option<usize>) {
        let (cartridge, page) = entrance(&self.cx.catalog, game, &mut self.cx.store);
        self.cx.game = game;
        self.daily = None;
        self.cx.session.change_game(&cartridge, &mut self.cx.store, self.cx.seeds.bits());
        let frame = Frame::new(&cartridge.spec().frame_plan(), std::mem::take(&mut self.frame.list));
        self.frame.ruler = std::mem::replace(&mut self.frame, frame).ruler;
        self.cx.inspector.forget_times();
        self.stack.set_stage(page);
        self.game_age = 0.0;
        self.resize(self.canvas);
    }

    fn remember_game(&mut self) {
        let cx = &mut self.cx;
        if cx.game.is_some() && cx.catalog.lobby.is_some() && !cx.launch.bot {
            cx.store.save(LastGame::KEY, &LastGame(cx.session.spec.id.into()));
        }
    }

    fn play_if_launched(&mut self) {
        let Launch { bot, mode, ticks, .. } = &self.cx.launch;
        if self.stage() == Screen::Title && (*bot || mode.is_some() || ticks.is_some()) {
            self.play(mode.as_ref().and_then(|mode| self.cx.session.spec.mode_index(mode)).unwrap_or(0));
        }
    }

    pub(super) fn show_title(&mut self) {
        self.leave_run();
        self.daily = None;
        self.cx.session.show_demo(self.cx.seeds.bits());
        self.stack.set_stage(Box::new(Title::new(&self.cx.session.spec, &mut self.cx.store)));
    }

    pub(super) fn play(&mut self, mode: usize) {
        self.note_language();
        self.leave_run();
        let (is_retry, cx) = (self.has_run(), &mut self.cx);
        let chosen = cx.session.spec.modes[mode];
        if is_retry && !chosen.is_online {
            cx.session.progress.keeper.discard(&cx.session.spec, &mut cx.store);
        }
        // A match cannot wait.
        if !(cx.launch.bot || cx.are_slots_current() || chosen.is_online) {
            return self.stack.set_stage(Box::new(Starting { mode }));
        }
        let id = cx.seeds.bits();
        if let Some((_, seed)) = self.daily.filter(|daily| daily.0 == mode) {
            cx.session.play_blank(Start::new(seed).mode(chosen.name), id, None);
        } else {
            let start = Start::new(cx.launch.seed.unwrap_or(id)).mode(chosen.name);
            let slots = (!cx.launch.bot).then(|| &cx.slots[cx.game.unwrap_or(0)].slots);
            cx.session.play(start, id, slots, &mut cx.store);
        }
        cx.inspector.forget_times();
        self.stack.set_stage(Box::new(Playing::default()));
    }

    /// Plays a recording of the game on show.
    pub fn replay(&mut self, recording: Recording) -> Result<(), RecordingError> {
        self.cx.session.replay(recording)?;
        self.go(Go::Watch);
        Ok(())
    }

    /// Continues a run of the game on show, from a file.
    pub fn resume(&mut self, suspended: Suspended) -> Result<(), RecordingError> {
        suspended.recording.check_for(&self.cx.session.spec)?;
        self.stack.set_stage(Box::new(Resuming::from_file(suspended)));
        Ok(())
    }

    fn continue_run(&mut self) {
        self.has_looked_away = false;
        match read_journal(&self.cx.session.spec, &mut self.cx.store) {
            Ok(Some(journal)) => {
                self.stack.set_stage(Box::new(Resuming::from_storage(&mut self.cx, journal)))
            }
            // Another tab has finished it.
            _ => self.stack.reload(&mut self.cx),
        }
    }

    fn arrive(&mut self) {
        self.cx.inspector.forget_times();
        self.stack.set_stage(Box::new(Playing::continued(&mut self.cx)));
        if std::mem::take(&mut self.has_looked_away) {
            self.pause();
        }
    }

    pub(super) fn note_language(&mut self) {
        self.cx.session.is_mirrored = self.cx.locale().is_right_to_left();
    }

    fn has_run(&self) -> bool {
        matches!(self.stage(), Screen::Playing | Screen::Paused)
    }

    /// Stores what the run has earned, since a player who pauses may not come back.
    pub(super) fn pause(&mut self) {
        if self.has_run() {
            self.cx.keep_progress();
        }
        if self.stage() == Screen::Playing && !self.cx.is_in_match() {
            self.stack.cover_stage(Box::new(Paused::new()));
        }
    }

    /// A run that is left still counts: some modes never end by themselves.
    pub(super) fn leave_run(&mut self) {
        if self.has_run() {
            self.cx.keep_progress();
            self.note_recording();
        }
    }

    fn note_recording(&mut self) {
        if self.keeps_recordings {
            self.last_recording = Some(self.cx.session.run.recording());
        }
    }

    fn finish(&mut self) {
        self.note_recording();
        self.stack.set_stage(Box::new(ResultPage::new(&mut self.cx)));
        self.has_just_finished = true;
        if self.is_duel() {
            self.open_dialog(Box::new(Online));
        }
    }

    /// Its result is the host's to show.
    fn is_duel(&self) -> bool {
        self.run().is_online() && self.run().chosen_mode().seats == 0
    }

    fn go_online(&mut self, errand: Errand) {
        self.errand = Some(errand);
        self.open_online();
    }

    /// The program is ending. A run in progress counts, and can be continued.
    pub fn close(&mut self) {
        self.leave_run();
        self.cx.write_slots(true);
        self.cx.store.finish();
    }

    /// The run in play, for [`resume`](Self::resume).
    pub fn suspend(&self) -> Option<Suspended> {
        let Session { run, progress, .. } = &self.cx.session;
        let is_own = self.has_run() && !run.is_online() && (run.is_catching_up() || !run.is_replay());
        is_own.then(|| Suspended::of(run, progress.marks(), &mut Snapshot::default()))
    }

    /// The run in play or, with [`Launch::record`], the last that was played.
    pub fn last_recording(&self) -> Option<Recording> {
        if self.has_run() { Some(self.cx.session.run.recording()) } else { self.last_recording.clone() }
    }

    fn make_way_for_dialog(&mut self) {
        self.stack.close_dialogs(&mut self.cx);
        self.pause();
    }

    fn open_dialog(&mut self, dialog: Box<dyn Page>) {
        self.make_way_for_dialog();
        self.stack.push(dialog);
    }

    /// Shows the settings screen.
    pub fn open_settings(&mut self) {
        self.make_way_for_dialog();
        self.stack.push(Box::new(Dialog::new(Name::Settings, self.stage())));
        self.note_chosen_screen();
    }

    /// Hands the screen to the host's own. An online match goes on behind it, and any other run pauses.
    pub fn open_online(&mut self) {
        if self.cx.has_network {
            self.open_dialog(Box::new(Online));
        } else {
            self.cx.store.report_failure(NO_NETWORK, String::new());
        }
    }

    /// Takes the screen back.
    pub fn close_online(&mut self) {
        if self.stage() == Screen::Finished && self.is_duel() {
            self.show_title();
        }
        self.stack.close_dialogs(&mut self.cx);
    }

    /// The canvas has a new size, in pixels.
    pub fn resize(&mut self, canvas: Vec2) {
        let before = std::mem::replace(&mut self.canvas, canvas);
        let has_turned = before != Vec2::ZERO && (before.y > before.x) != (canvas.y > canvas.x);
        // Nobody can steer while they turn a phone.
        if has_turned && self.cx.hands.device == Device::Touch && self.cx.session.run.is_live() {
            self.pause();
        }
        self.cx.session.set_portrait(canvas.y > canvas.x);
    }

    /// Notices a change of screen that the player asked for.
    pub(super) fn note_chosen_screen(&mut self) {
        if self.has_screen_changed() {
            self.router.presses.change_screen(false);
        }
    }

    /// Notices one that the game or the host made.
    pub(super) fn note_unasked_screen(&mut self) {
        if self.has_screen_changed() {
            self.router.presses.change_screen(self.screen() != Screen::Playing);
        }
    }

    fn has_screen_changed(&mut self) -> bool {
        let (screen, is_capturing) = (self.screen(), self.stack.top().is_capturing());
        let before = std::mem::replace(&mut self.router.shown, screen);
        let depth = std::mem::replace(&mut self.router.shown_depth, self.stack.depth());
        let is_other = before != screen || screen == Screen::Own && depth != self.stack.depth();
        if is_other {
            self.cx.screen_age = 0.0;
            self.cx.typing = None;
            self.cx.session.reload_save(&mut self.cx.store);
            self.cx.hands.has_finger_layout = self.cx.hands.device == Device::Touch;
            // A notice waits for a screen that shows it.
            if !matches!(before, Screen::Playing | Screen::Loading | Screen::Waiting) {
                self.cx.store.drop_passing_notice();
            }
        }
        std::mem::replace(&mut self.router.was_capturing, is_capturing) != is_capturing || is_other
    }
}
