//! One run of a game, tick by tick, with no window, clock or GPU.

use super::black_box::BlackBox;
use super::playback::Playback;
use super::recording::{Contents, Recording, RecordingError};
use super::start::{Driver, Start};
use crate::draw::{Edition, Frame, Plane};
use crate::effects::Effects;
use crate::game::{Cartridge, Game, Loaded, Outcome, Spec};
use crate::input::{Bot, Input, MAX_MESSAGES, Message, Queue};
use crate::math::{DT, Moment, Rect, Rng, TICK_RATE};
use crate::save::Unsaved;
use crate::sim::{MAX_CLAIMS, Tick};
use crate::state::Checksum;
use glam::Vec2;
use hotarubi_synth::Sound;
use std::rc::Rc;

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
    pub(crate) spec: Rc<Spec>,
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
    pub(super) idle_ticks: u32,
    edition: Edition,
    diverged_by: Option<u32>,
}

impl Run {
    /// Builds the game, and takes all the memory that the run will need.
    pub fn new(cartridge: &Cartridge, start: Start) -> Self {
        Self::reusing(cartridge, start, Vec::new())
    }

    pub(crate) fn reusing(cartridge: &Cartridge, start: Start, old_journal: Vec<u8>) -> Self {
        let (spec, mut rng) = (cartridge.spec.clone(), Rng::new(start.seed));
        let mut run = Self {
            loaded: (cartridge.build)(&mut start.setup(&spec, &mut rng)),
            queue: Queue::default(),
            effects: Effects::new(spec.max_particles),
            driver: start.driver,
            mode: 0,
            unsaved: Unsaved::new(spec.save_type),
            claimed: Vec::with_capacity(MAX_CLAIMS),
            sent: Vec::with_capacity(MAX_MESSAGES),
            playback: None,
            input: Input::new(&spec.actions, spec.dials),
            rng,
            bot: Bot::new(&spec.actions, spec.bot_reaction),
            black_box: BlackBox::new(&spec, old_journal),
            checks_every_tick: false,
            ticks: 0,
            idle_ticks: 0,
            edition: Edition::default(),
            diverged_by: None,
            spec,
        };
        run.rewind(start);
        run
    }

    /// Starts again in the same memory, as a retry does.
    pub fn restart(&mut self, start: Start) {
        self.rng = Rng::new(start.seed);
        self.loaded.start_again(&mut start.setup(&self.spec, &mut self.rng));
        self.rewind(start);
    }

    /// Starts again from a recording's seed, to play its inputs and stop where it ends.
    pub fn replay(&mut self, recording: Recording) -> Result<(), RecordingError> {
        let playback = Playback::new(recording, &self.spec)?;
        let Contents { seed, unattended, ref saved, .. } = playback.recording;
        let driver = if unattended { Driver::Nobody } else { Driver::Person };
        self.restart(Start { seed, mode: Some(self.spec.modes[playback.mode].name), driver, saved });
        self.playback = Some(playback);
        Ok(())
    }

    fn rewind(&mut self, start: Start) {
        (self.driver, self.mode) = (start.driver, start.mode_in(&self.spec));
        (self.ticks, self.idle_ticks, self.playback, self.diverged_by) = (0, 0, None, None);
        self.edition.changes += 1;
        let mut tape = self.black_box.tape();
        (tape.seed, tape.mode, tape.ticks) = (start.seed, self.spec.modes[self.mode].name, 0);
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
        self.effects.audio.music = (self.spec.music, 0.0);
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
    pub fn screen(&self) -> Vec2 {
        self.spec.screen_for(self.input.is_portrait())
    }

    /// An empty frame of this game's capacities, for [`draw`](Self::draw).
    pub fn frame(&self) -> Frame {
        Frame::new(&self.spec.frame_plan(), Default::default())
    }

    /// Refills `frame` with the picture at `blend`, from the tick before the last (0) to the last (1).
    pub fn draw(&self, frame: &mut Frame, blend: f32) {
        self.draw_on(self.screen(), frame, blend);
        frame.list.sort();
    }

    #[doc(hidden)]
    pub fn draw_on(&self, screen: Vec2, frame: &mut Frame, blend: f32) {
        let time = ((self.ticks + self.idle_ticks) as f32 - 1.0 + blend).max(0.0) * DT;
        // Once the rules have ended, what they moved last is drawn where it stopped.
        let moment = Moment { tick: self.ticks + self.idle_ticks, blend };
        frame.packed.show(&self.edition);
        frame.begin(screen, moment, time, self.spec.look);
        if self.idle_ticks > 0 {
            frame.list.blend = 1.0;
        }
        self.loaded.game().draw(frame);
        frame.plane = Plane::Scene;
        self.effects.draw(frame, blend);
    }
}
