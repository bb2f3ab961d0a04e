//! One run of a game, tick by tick, with no window, clock or GPU.

use crate::black_box::BlackBox;
use crate::effects::Effects;
use crate::frame::Edition;
use crate::game::Loaded;
use crate::input::{Event, MAX_MESSAGES, Message, PointerPhase, Queue};
use crate::recording::{Contents, Playback};
use crate::save::Unsaved;
use crate::tick::MAX_CLAIMS;
use crate::{Action, Bot, Cartridge, Checksum, Config, DT, Dial, Frame, Game, Input, Moment, Outcome};
use crate::{Recording, RecordingError, Rect, Rng, Setup, Sound, TICK_RATE, Tick};
use glam::Vec2;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Driver {
    Person,
    Bot,
    /// The bot, behind the title.
    Demo,
    Nobody,
}

/// How a [`Run`] begins.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Start<'a> {
    seed: u64,
    mode: Option<&'a str>,
    pub(crate) driver: Driver,
    pub(crate) saved: &'a [u8],
}

impl<'a> Start<'a> {
    /// In the first mode, played through [`Run::press`] and its kin.
    pub const fn new(seed: u64) -> Self {
        Self { seed, mode: None, driver: Driver::Person, saved: &[] }
    }

    /// In the mode of this name. The run panics if there is none.
    pub const fn mode(self, name: &'a str) -> Self {
        Self { mode: Some(name), ..self }
    }

    /// Played by [`Game::bot`].
    pub const fn bot(self) -> Self {
        Self { driver: Driver::Bot, ..self }
    }

    /// Played by no one. See [`Tick::is_unattended`].
    pub const fn unattended(self) -> Self {
        Self { driver: Driver::Nobody, ..self }
    }

    fn mode_in(&self, config: &Config) -> usize {
        let find =
            |name| config.mode_index(name).unwrap_or_else(|| panic!("{} has no mode \"{name}\"", config.id));
        self.mode.map_or(0, find)
    }

    fn setup<'s>(&'s self, config: &Config, rng: &'s mut Rng) -> Setup<'s> {
        let mode = config.modes[self.mode_in(config)].name;
        Setup {
            rng,
            mode,
            is_demo: self.driver == Driver::Demo,
            saved: self.saved,
            save_type: config.save_type,
        }
    }
}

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
    pub(crate) config: Rc<Config>,
    pub(crate) loaded: Box<dyn Loaded>,
    pub(crate) queue: Queue,
    pub(crate) effects: Effects,
    pub(crate) driver: Driver,
    pub(crate) mode: usize,
    pub(crate) unsaved: Unsaved,
    /// The areas that the last tick made buttons of.
    pub(crate) claimed: Vec<Rect>,
    /// What the last tick told the room.
    pub(crate) sent: Vec<Message>,
    pub(crate) playback: Option<Playback>,
    pub(crate) black_box: BlackBox,
    /// Otherwise the recording has a checksum each second.
    pub(crate) checks_every_tick: bool,
    input: Input,
    rng: Rng,
    bot: Bot,
    ticks: u32,
    /// Ticks that have passed for the looks alone, since the rules ended.
    idle_ticks: u32,
    edition: Edition,
    diverged_by: Option<u32>,
}

impl Run {
    /// Builds the game, and takes all the memory that the run will need.
    pub fn new(cartridge: &Cartridge, start: Start) -> Self {
        Self::reusing(cartridge, start, Vec::new())
    }

    pub(crate) fn reusing(cartridge: &Cartridge, start: Start, old_journal: Vec<u8>) -> Self {
        let (config, mut rng) = (cartridge.config.clone(), Rng::new(start.seed));
        let mut run = Self {
            loaded: (cartridge.build)(&mut start.setup(&config, &mut rng)),
            queue: Queue::new(),
            effects: Effects::new(config.max_particles),
            driver: start.driver,
            mode: 0,
            unsaved: Unsaved::new(config.save_type),
            claimed: Vec::with_capacity(MAX_CLAIMS),
            sent: Vec::with_capacity(MAX_MESSAGES),
            playback: None,
            input: Input::new(&config.actions, config.dials),
            rng,
            bot: Bot::new(&config.actions, config.bot_reaction),
            black_box: BlackBox::new(&config, old_journal),
            checks_every_tick: false,
            ticks: 0,
            idle_ticks: 0,
            edition: Edition::default(),
            diverged_by: None,
            config,
        };
        run.rewind(start);
        run
    }

    /// Starts again in the same memory, as a retry does.
    pub fn restart(&mut self, start: Start) {
        self.rng = Rng::new(start.seed);
        self.loaded.start_again(&mut start.setup(&self.config, &mut self.rng));
        self.rewind(start);
    }

    /// Starts again from a recording's seed, to play its inputs and stop where it ends.
    pub fn replay(&mut self, recording: Recording) -> Result<(), RecordingError> {
        let playback = Playback::new(recording, &self.config)?;
        let Contents { seed, unattended, ref saved, .. } = playback.recording;
        let driver = if unattended { Driver::Nobody } else { Driver::Person };
        self.restart(Start { seed, mode: Some(self.config.modes[playback.mode].name), driver, saved });
        self.playback = Some(playback);
        Ok(())
    }

    fn rewind(&mut self, start: Start) {
        (self.driver, self.mode) = (start.driver, start.mode_in(&self.config));
        (self.ticks, self.idle_ticks, self.playback, self.diverged_by) = (0, 0, None, None);
        self.edition.changes += 1;
        let mut tape = self.black_box.tape();
        (tape.seed, tape.mode, tape.ticks) = (start.seed, self.config.modes[self.mode].name, 0);
        (tape.unattended, tape.is_demo) = (start.driver == Driver::Nobody, start.driver == Driver::Demo);
        tape.saved.clear();
        tape.saved.extend_from_slice(start.saved);
        tape.journal.clear();
        self.unsaved.clear();
        self.claimed.clear();
        self.sent.clear();
        self.queue.clear();
        self.input.reset();
        self.bot.reset();
        self.effects.reset();
        self.effects.audio.music = (self.config.music, 0.0);
    }

    /// Runs one tick, unless the run [is over](Self::is_over).
    pub fn step(&mut self) {
        if self.is_over() {
            return;
        }
        self.ticks += 1;
        self.read_input();
        self.effects.begin_tick();
        let (count, screen, unattended) = (self.ticks, self.screen(), self.driver == Driver::Nobody);
        self.sent.clear();
        self.claimed.clear();
        let Self { input, rng, effects, unsaved, claimed, sent, .. } = self;
        self.loaded.game_mut().update(&mut Tick {
            input,
            rng,
            count,
            screen,
            unattended,
            effects,
            unsaved,
            claimed,
            sent,
        });

        let expected = self.playback.as_mut().and_then(|playback| playback.check(count));
        let ends_early =
            self.is_over() && self.playback.as_ref().is_some_and(|it| count < it.recording.ticks);
        if ends_early || expected.is_some_and(|expected| expected != self.checksum()) {
            self.diverged_by.get_or_insert(count);
        }
        if (self.checks_every_tick || count.is_multiple_of(TICK_RATE)) && self.driver != Driver::Demo {
            let checksum = self.checksum();
            self.black_box.tape().journal.check(count, checksum);
        }
    }

    fn read_input(&mut self) {
        if matches!(self.driver, Driver::Bot | Driver::Demo) {
            let (game, screen) = (self.loaded.game(), self.screen());
            self.bot.play(screen, &mut self.queue, |bot| game.bot(bot));
        }
        self.input.begin_tick();
        let mut tape = self.black_box.tape();
        tape.ticks = self.ticks;
        while let Some(event) = match &mut self.playback {
            Some(playback) => playback.input(self.ticks),
            None => self.queue.pop_for(&self.input),
        } {
            self.input.apply(event);
            if self.driver != Driver::Demo {
                tape.journal.input(self.ticks, event);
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

    /// Lets a tick pass for the looks alone.
    pub(crate) fn idle(&mut self) {
        self.idle_ticks += 1;
        self.effects.begin_tick();
    }

    /// Whether it has an outcome, or has reached the end of its recording.
    pub fn is_over(&self) -> bool {
        let is_played_out =
            self.playback.as_ref().is_some_and(|playback| self.ticks >= playback.recording.ticks);
        is_played_out || self.outcome() != Outcome::Playing
    }

    /// The ticks run so far.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// See [`Game::score`].
    pub fn score(&self) -> u64 {
        self.loaded.game().score()
    }

    /// See [`Game::outcome`].
    pub fn outcome(&self) -> Outcome {
        self.loaded.game().outcome()
    }

    /// The checksum of the game and its random numbers.
    pub fn checksum(&self) -> u64 {
        self.loaded.game().checksum(self.rng.checksum(self.ticks.into()))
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

    /// The game, to look into. It panics if `G` is not the cartridge's type.
    pub fn game<G: Game>(&self) -> &G {
        self.loaded.any().downcast_ref().expect("the run is of another game")
    }

    /// The game, to stage a test. What is changed this way is in no recording.
    pub fn game_mut<G: Game>(&mut self) -> &mut G {
        // A frame must pack the crowds again, though the tick is the same.
        self.edition.changes += 1;
        self.loaded.any_mut().downcast_mut().expect("the run is of another game")
    }

    /// Queues a press for the first player.
    pub fn press(&mut self, action: Action) {
        self.queue.push(Event::Press { player: 0, action: action.index_in(&self.config.actions) });
    }

    /// Queues a release.
    pub fn release(&mut self, action: Action) {
        self.queue.push(Event::Release { player: 0, action: action.index_in(&self.config.actions) });
    }

    /// Queues a press and its release.
    pub fn tap(&mut self, action: Action) {
        self.press(action);
        self.release(action);
    }

    /// Queues a tilt of the stick, which lasts until the next.
    pub fn tilt(&mut self, stick: Vec2) {
        self.queue.push(Event::stick(0, stick));
    }

    /// Queues a move of the mouse.
    pub fn point(&mut self, at: Vec2) {
        self.queue.push(Event::pointer(0, PointerPhase::Move, at));
    }

    /// Queues a click.
    pub fn click(&mut self, at: Vec2) {
        self.queue.push(Event::pointer(0, PointerPhase::Down, at));
        self.queue.push(Event::pointer(0, PointerPhase::Up, at));
    }

    /// Queues a whole stroke of the mouse, which takes one tick.
    pub fn stroke(&mut self, points: impl IntoIterator<Item = impl Into<Vec2>>) {
        let mut last = None;
        for at in points.into_iter().map(Into::into) {
            let phase = if last.replace(at).is_none() { PointerPhase::Down } else { PointerPhase::Move };
            self.queue.push_every(Event::pointer(0, phase, at));
        }
        if let Some(at) = last {
            self.queue.push(Event::pointer(0, PointerPhase::Up, at));
        }
    }

    /// Queues a new value for a dial.
    pub fn set_dial(&mut self, dial: Dial, value: i16) {
        self.queue.push(Event::Dial { dial: dial.index_in(self.config.dials), value });
    }

    /// Queues a change to the portrait screen, or back.
    pub fn set_portrait(&mut self, portrait: bool) {
        self.queue.push(Event::Layout { portrait });
    }

    /// Queues a message from the room. It panics past 16 bytes.
    pub fn receive(&mut self, message: &[u8]) {
        self.queue.push(Event::Message(Message::new(message).expect("a message has at most 16 bytes")));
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

    pub(crate) fn screen(&self) -> Vec2 {
        self.config.screen_for(self.input.is_portrait())
    }

    /// An empty frame of this game's capacities, for [`draw`](Self::draw).
    pub fn frame(&self) -> Frame {
        Frame::new(&self.config, Default::default())
    }

    /// Refills `frame` with the picture at `blend`, from the tick before the last (0) to the last (1).
    pub fn draw(&self, frame: &mut Frame, blend: f32) {
        self.draw_on(self.screen(), frame, blend);
        frame.list.sort();
    }

    pub(crate) fn draw_on(&self, screen: Vec2, frame: &mut Frame, blend: f32) {
        let time = ((self.ticks + self.idle_ticks) as f32 - 1.0 + blend).max(0.0) * DT;
        // Once the rules have ended, what they moved last is drawn where it stopped.
        let moment = Moment { tick: self.ticks + self.idle_ticks, blend };
        frame.show_edition(&self.edition);
        frame.begin(screen, moment, time, self.config.look);
        if self.idle_ticks > 0 {
            frame.list.blend = 1.0;
        }
        self.loaded.game().draw(frame);
        frame.plane = crate::frame::list::Plane::Scene;
        self.effects.draw(frame, blend);
    }
}
