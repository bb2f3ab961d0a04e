//! One run of a game, tick by tick, with no window, clock or GPU.

use super::black_box::BlackBox;
use super::playback::Playback;
use super::recording::{Recording, RecordingError};
use super::start::{Driver, Start};
use crate::draw::{Edition, Frame, Theme};
use crate::effects::Effects;
use crate::game::{Cartridge, Game, Loaded, Mode, Outcome, Setup, Spec, no_game};
use crate::input::{Bot, Event, Input, MAX_MESSAGES, MAX_PLAYERS, Message, PointerPhase, Queue, Typing};
use crate::math::{DT, Moment, Rect, Rng, TICK_RATE};
use crate::save::{Ledger, Saves};
use crate::sim::{MAX_CLAIMS, Tick};
use crate::state::{Checksum, Snapshot};
use glam::Vec2;
use hotarubi_synth::Sound;
use std::rc::Rc;
use std::sync::Arc;

/// A game being played. The engine steps one by the clock; a test steps one by hand.
///
/// ```
/// # use hotarubi_core::prelude::*;
/// # #[derive(Default, Checksum)] struct Counter(u64);
/// # impl Game for Counter {
/// #     fn update(&mut self, tick: &mut Tick) { self.0 += u64::from(tick.input.pressed(Action::UP)); }
/// #     fn draw(&self, _: &mut Frame) {}
/// #     fn score(&self) -> u64 { self.0 }
/// # }
/// let cartridge = Cartridge::new(Config::new("counter"), |_| Counter::default());
/// let mut run = Run::new(&cartridge, Start::new(1));
/// run.tap(Action::UP);
/// run.steps(60);
/// assert_eq!(run.score(), 1);
/// ```
pub struct Run {
    pub(super) cartridge: Cartridge,
    pub(super) origin: Origin,
    pub(super) driver: Driver,
    pub(super) state: State,
    pub(super) playback: Option<Playback>,
    pub(super) effects: Effects,
    /// What the last tick told the room.
    pub(super) sent: Vec<Message>,
    pub(super) black_box: BlackBox,
    /// Otherwise the recording has a checksum each second.
    pub(super) checks_every_tick: bool,
    /// Ticks that have passed for the looks alone, since the rules ended.
    pub(super) idle_ticks: u32,
    pub(super) edition: Edition,
    pub(super) theme: Arc<Theme>,
    /// The entry that the last tick had open.
    pub(super) typing: Option<Typing>,
    /// Whose input a test queues, and whose screen is drawn.
    pub(super) player: u8,
    /// In a run that is being played together.
    pub(super) shared: Option<Box<Shared>>,
    /// The last tick whose checksum was recorded, and that.
    pub(super) last_check: Option<(u32, u64)>,
    diverged_by: Option<u32>,
}

/// What a run that is being played together has beside its confirmed ticks.
pub struct Shared {
    /// What the player's devices have done, and the room has yet to be told.
    pub own_input: Queue,
    pub(super) ahead: Option<Run>,
    /// Whether that is the run on show.
    pub is_ahead: bool,
    pub(super) copy: Snapshot,
    /// Those of the ticks since this was last emptied.
    pub sounds: Vec<Sound>,
    /// How far the picture is from the tick before the last to the last.
    pub blend: f32,
    /// Whether its ticks are from before the player came, so that what they save is not the player's.
    pub is_joining: bool,
}

/// With the saves, all that set-up is told.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    pub seed: u64,
    pub mode: usize,
    pub unattended: bool,
    pub is_demo: bool,
}

/// All that decides a run's future.
pub(super) struct State {
    pub ticks: u32,
    pub loaded: Box<dyn Loaded>,
    pub rng: Rng,
    pub input: Input,
    pub queue: Queue,
    /// One for each seat of the mode that has the most.
    pub bots: Vec<Bot>,
    pub ledger: Ledger,
    /// The areas that the last tick made buttons of.
    pub claimed: Vec<Rect>,
}

impl Run {
    /// Builds the game, and takes all the memory that the run will need.
    pub fn new(cartridge: &Cartridge, start: Start) -> Self {
        Self::reusing(cartridge, start, Vec::new())
    }

    pub(super) fn reusing(cartridge: &Cartridge, start: Start, old_journal: Vec<u8>) -> Self {
        let spec = &cartridge.spec;
        let seats = spec.modes.iter().fold(1, |most, mode| mode.seats.max(most));
        let mut run = Self {
            cartridge: cartridge.clone(),
            origin: Origin::default(),
            driver: start.driver,
            state: State {
                ticks: 0,
                loaded: no_game(),
                rng: Rng::new(0),
                input: Input::new(&spec.actions, spec.dials, [false, true].map(|tall| spec.screen_for(tall))),
                queue: Queue::default(),
                bots: (0..seats).map(|_| Bot::new(&spec.actions, spec.bot_reaction)).collect(),
                ledger: Ledger::new(spec.save_type, spec.slot_kinds.clone()),
                claimed: Vec::with_capacity(MAX_CLAIMS),
            },
            playback: None,
            effects: Effects::new(spec.max_particles),
            sent: Vec::with_capacity(MAX_MESSAGES),
            black_box: BlackBox::new(spec, old_journal),
            checks_every_tick: false,
            idle_ticks: 0,
            edition: Edition::default(),
            theme: Arc::new(spec.theme.as_ref().map_or_else(Theme::default, |make| make.0())),
            typing: None,
            player: 0,
            shared: None,
            last_check: None,
            diverged_by: None,
        };
        run.take_start(start);
        run.rebuild();
        run
    }

    /// Starts again in the same memory, as a retry does.
    pub fn restart(&mut self, start: Start) {
        self.take_start(start);
        self.start_over();
    }

    /// Starts again from a recording's seed, to play its inputs and stop where it ends.
    pub fn replay(&mut self, recording: Recording) -> Result<(), RecordingError> {
        let (playback, saves) = Playback::new(recording, self.spec())?;
        self.play_back(playback, &saves);
        Ok(())
    }

    pub(super) fn play_back(&mut self, playback: Playback, saves: &Saves) {
        let start =
            Start::new(playback.recording.seed).mode(self.spec().modes[playback.mode].name).saves(saves);
        self.restart(if playback.recording.unattended { start.unattended() } else { start });
        self.playback = Some(playback);
    }

    fn take_start(&mut self, start: Start) {
        if self.chosen_mode().seats > 0 {
            self.player = 0;
        }
        self.shared = None;
        self.effects.echoes = None;
        self.driver = start.driver;
        self.playback = None;
        self.diverged_by = None;
        self.origin = Origin {
            seed: start.seed,
            mode: start.mode_in(self.spec()),
            unattended: start.driver == Driver::Nobody,
            is_demo: start.driver == Driver::Demo,
        };
        self.state.ledger.open(start.saves);
    }

    /// Goes back to before the first tick. A replay stays one.
    pub(super) fn start_over(&mut self) {
        self.set_up(|loaded, setup| loaded.start_again(setup));
    }

    /// As `start_over`, with a game that is built anew.
    pub(super) fn rebuild(&mut self) {
        let build = self.cartridge.build.clone();
        self.set_up(|loaded, setup| *loaded = build(setup));
    }

    fn set_up(&mut self, make: impl FnOnce(&mut Box<dyn Loaded>, &mut Setup)) {
        self.rewind();
        let (mode, State { loaded, rng, ledger, .. }) = (self.chosen_mode().name, &mut self.state);
        make(
            loaded,
            &mut Setup { rng, mode, is_demo: self.origin.is_demo, ledger, threads: &self.cartridge.threads },
        );
    }

    fn rewind(&mut self) {
        let (Origin { seed, unattended, is_demo, .. }, mode) = (self.origin, self.chosen_mode().name);
        let seats = self.chosen_mode().seats;
        let state = &mut self.state;
        state.ticks = 0;
        state.rng = Rng::new(seed);
        state.input.reset();
        state.queue.clear();
        state.input.set_present(if seats > 0 { 0 } else { (1 << self.cartridge.spec.players) - 1 });
        if self.driver != Driver::Person {
            for player in 0..seats {
                state.queue.push(Event::Presence { player, is_present: true });
            }
        }
        state.bots.iter_mut().for_each(Bot::reset);
        state.ledger.rewind();
        state.claimed.clear();
        let mut tape = self.black_box.tape();
        tape.seed = seed;
        tape.mode = mode;
        tape.unattended = unattended;
        tape.is_demo = is_demo;
        tape.saved.clone_from(&state.ledger.first);
        tape.slots = state.ledger.first_slots.clone();
        tape.ticks = 0;
        tape.journal.clear();
        self.playback.iter_mut().for_each(Playback::rewind);
        self.idle_ticks = 0;
        self.last_check = None;
        self.edition.changes += 1;
        self.sent.clear();
        self.typing = None;
        self.effects.reset();
        self.effects.audio.music = (self.cartridge.spec.music, 0.0);
    }

    /// Runs one tick, unless the run [is over](Self::is_over).
    pub fn step(&mut self) {
        if self.is_over() {
            return;
        }
        self.state.ticks += 1;
        let is_repeat = self.read_input();
        self.effects.begin(self.state.ticks, is_repeat);
        let viewer = self.viewer();
        let (count, screen, unattended) =
            (self.ticks(), self.state.input.player(0).screen(), self.origin.unattended);
        let Self {
            state: State { loaded, input, rng, ledger, claimed, .. },
            effects,
            sent,
            theme,
            typing,
            ..
        } = self;
        *typing = None;
        sent.clear();
        claimed.clear();
        // What a replay saves is never stored, even if a player takes it over.
        ledger.is_muted = is_repeat || self.playback.is_some();
        let mut tick = Tick {
            input,
            rng,
            count,
            screen,
            unattended,
            effects,
            is_repeat,
            viewer,
            is_unseen: false,
            ledger,
            claimed,
            sent,
            theme,
            typing,
        };
        loaded.game_mut().update(&mut tick);
        if is_repeat {
            effects.audio.sounds.clear();
            sent.clear();
        }

        let expected = self.playback.as_mut().and_then(|playback| playback.check(count));
        let ends_early =
            self.is_over() && self.playback.as_ref().is_some_and(|it| count < it.recording.ticks);
        if ends_early || expected.is_some_and(|expected| expected != self.checksum()) {
            self.diverged_by.get_or_insert(count);
        }
        if (self.checks_every_tick || count.is_multiple_of(TICK_RATE)) && self.driver != Driver::Demo {
            let checksum = self.checksum();
            self.black_box.tape().journal.check(count, checksum);
            self.last_check = Some((count, checksum));
        }
        self.hand_over_if_due();
    }

    /// Whose screen it is, if each player has their own. A replay follows somebody who is there.
    fn viewer(&mut self) -> Option<usize> {
        if self.chosen_mode().seats == 0 {
            return None;
        }
        let present = self.state.input.present();
        if self.playback.is_some() && present != 0 && present >> self.player & 1 == 0 {
            self.player = present.trailing_zeros() as u8;
            self.edition.changes += 1;
        }
        Some(self.player.into())
    }

    /// Says whether the tick has been run before, with the same input.
    fn read_input(&mut self) -> bool {
        let seats = self.chosen_mode().seats.max(1);
        let State { ticks, loaded, input, queue, bots, .. } = &mut self.state;
        if matches!(self.driver, Driver::Bot | Driver::Demo) {
            for (player, bot) in (0..seats).zip(bots) {
                bot.player = player;
                let screen = input.player(player.into()).screen();
                let mut push = |event: Event| _ = queue.push(event.of_player(player));
                bot.play(screen, &mut push, |bot| loaded.game().bot(bot));
            }
        }
        input.begin_tick();
        let mut tape = self.black_box.tape();
        tape.ticks = *ticks;
        loop {
            // While a bot's run is played back, the bot plays along unheard, to be as it was when it goes on.
            let queued = queue.pop_for(input);
            let event = match &mut self.playback {
                Some(playback) => playback.input(*ticks),
                None => queued,
            };
            if let Some(event) = event {
                input.apply(event);
                if self.driver != Driver::Demo {
                    tape.journal.input(*ticks, event);
                }
            } else if queued.is_none() {
                return tape.journal.is_repeat(*ticks);
            }
        }
    }

    pub(super) fn hand_over_if_due(&mut self) {
        if let Some(Playback { heir: Some(heir), recording, .. }) = &self.playback
            && self.ticks() >= recording.ticks
        {
            self.hand_over(*heir);
        }
    }

    /// Ends the playback where it stands. Whoever is new to the run finds nothing held.
    pub(super) fn hand_over(&mut self, heir: Driver) {
        self.playback = None;
        if std::mem::replace(&mut self.driver, heir) == heir {
            return;
        }
        let State { queue, bots, .. } = &mut self.state;
        bots.iter_mut().for_each(Bot::reset);
        queue.clear();
        queue.push(Event::pointer(0, PointerPhase::Cancel, Vec2::ZERO));
        for player in 0..MAX_PLAYERS as u8 {
            queue.push(Event::stick(player, Vec2::ZERO));
            for action in 0..self.cartridge.spec.actions.len() as u8 {
                queue.push(Event::Release { player, action });
            }
        }
    }

    /// Runs up to `count` ticks, stopping early if the run ends.
    pub fn steps(&mut self, count: u32) {
        for _ in 0..count {
            if self.is_over() {
                break;
            }
            self.step();
        }
    }

    /// Whether it has an outcome, or has reached the end of its recording.
    pub fn is_over(&self) -> bool {
        let is_played_out =
            self.playback.as_ref().is_some_and(|playback| self.ticks() >= playback.recording.ticks);
        is_played_out || self.outcome() != Outcome::Playing
    }

    /// The ticks run so far.
    pub fn ticks(&self) -> u32 {
        self.state.ticks
    }

    /// See [`Game::score`].
    pub fn score(&self) -> u64 {
        self.state.loaded.game().score()
    }

    /// See [`Game::outcome`].
    pub fn outcome(&self) -> Outcome {
        self.state.loaded.game().outcome()
    }

    /// The checksum of the game and its random numbers.
    pub fn checksum(&self) -> u64 {
        self.state.loaded.game().checksum(self.state.rng.checksum(self.state.ticks.into()))
    }

    /// In a replay, the tick by which it had gone another way. Checksums are compared each second.
    pub fn diverged_by(&self) -> Option<u32> {
        self.diverged_by
    }

    /// The run so far. Past the limits of a [`Recording`], it is the part that fits.
    pub fn recording(&self) -> Recording {
        let checksum = self.checksum();
        self.black_box.tape().recording(Some(checksum))
    }

    /// The saves that it began with, as it has changed them. With [`Start::saves`], a later run starts from them.
    pub fn saves(&self) -> Saves {
        self.state.ledger.saves()
    }

    /// The game, to look into. It panics if `G` is not the cartridge's type.
    pub fn game<G: Game>(&self) -> &G {
        self.state.loaded.any().downcast_ref().expect("the run is of another game")
    }

    /// The game, to stage a test. What is changed this way is in no recording.
    pub fn game_mut<G: Game>(&mut self) -> &mut G {
        // A frame must pack the crowds again, though the tick is the same.
        self.edition.changes += 1;
        self.state.loaded.any_mut().downcast_mut().expect("the run is of another game")
    }

    /// The messages that the last tick sent.
    pub fn sent(&self) -> impl Iterator<Item = &[u8]> {
        self.sent.iter().filter_map(Message::bytes)
    }

    /// The sounds that the last tick played.
    pub fn sounds(&self) -> &[Sound] {
        &self.effects.audio.sounds
    }

    /// The screen shake's trauma, from 0 to 1.
    pub fn trauma(&self) -> f32 {
        self.effects.trauma()
    }

    #[doc(hidden)]
    pub fn spec(&self) -> &Rc<Spec> {
        &self.cartridge.spec
    }

    #[doc(hidden)]
    pub fn chosen_mode(&self) -> &'static Mode {
        &self.spec().modes[self.origin.mode]
    }

    #[doc(hidden)]
    pub fn screen(&self) -> Vec2 {
        self.state.input.player(self.player.into()).screen()
    }

    /// The run whose state is drawn: this, or the one that has gone ahead of it.
    #[doc(hidden)]
    pub fn shown(&self) -> &Self {
        match self.shared.as_deref() {
            Some(Shared { ahead: Some(ahead), is_ahead: true, .. }) => ahead,
            _ => self,
        }
    }

    /// An empty frame of this game's capacities, for [`draw`](Self::draw).
    pub fn frame(&self) -> Frame {
        Frame::new(&self.spec().frame_plan(), Default::default())
    }

    /// Refills `frame` with the picture at `blend`, from the tick before the last (0) to the last (1).
    pub fn draw(&self, frame: &mut Frame, blend: f32) {
        self.draw_on(self.screen(), frame, blend);
        frame.list.sort();
    }

    #[doc(hidden)]
    pub fn draw_on(&self, screen: Vec2, frame: &mut Frame, blend: f32) {
        let Self { state, edition, .. } = self.shown();
        let time = ((state.ticks + self.idle_ticks) as f32 - 1.0 + blend).max(0.0) * DT;
        // Once the rules have ended, what they moved last is drawn where it stopped.
        let moment = Moment { tick: state.ticks + self.idle_ticks, blend };
        frame.packed.show(edition);
        frame.theme.clone_from(&self.theme);
        frame.player = self.player.into();
        frame.is_mirrored = state.input.player(frame.player).is_mirrored();
        frame.begin(screen, moment, time, self.spec().look);
        if self.idle_ticks > 0 {
            frame.list.blend = 1.0;
        }
        state.loaded.game().draw(frame);
        self.effects.draw(frame, blend);
    }
}
