//! The trait that a game implements, and the box it is handed to the engine in.

use crate::save::{self, Save, SaveType};
use crate::{Bot, Checksum, Config, Frame, Phrase, Rng, Tick};
use std::any::Any;
use std::rc::Rc;

/// One run of a game, from its first tick to its outcome: a pure function of its seed and its inputs.
/// The title, pause, settings and result screens around it are the engine's.
pub trait Game: Checksum + 'static {
    /// Advances the rules by one tick, a sixtieth of a second.
    fn update(&mut self, tick: &mut Tick);

    /// Describes the picture. It is called at the display's rate.
    fn draw(&self, frame: &mut Frame);

    /// The score so far.
    fn score(&self) -> u64 {
        0
    }

    /// The run ends as soon as this is not [`Outcome::Playing`].
    fn outcome(&self) -> Outcome {
        Outcome::Playing
    }

    /// Adds lines to the result screen.
    fn report(&self, _report: &mut Report) {}

    /// Plays one tick, for `--bot`, for tests and behind the title.
    fn bot(&self, _bot: &mut Bot) {}

    /// Makes `self` equal to a new game while keeping its memory, and returns true. By default it returns
    /// false, and a retry builds a new game instead, which is just as good for one with no pools or crowds.
    fn restart(&mut self, _setup: &mut Setup) -> bool {
        false
    }
}

// A variant's place is in games' checksums: add them only at the end.
/// How a run stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Checksum)]
#[non_exhaustive]
pub enum Outcome {
    /// It goes on.
    #[default]
    Playing,
    /// The player has won.
    Won,
    /// The player has lost.
    Lost,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Figure {
    Count(u64),
    Time(u32),
}

impl std::fmt::Display for Figure {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::Count(count) => crate::commas(count).fmt(out),
            Self::Time(ticks) => crate::minutes(ticks).fmt(out),
        }
    }
}

/// The lines under the score on the result screen. It keeps the first four.
#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    pub(crate) lines: [Option<(Phrase, Figure)>; 4],
}

impl Report {
    /// A line with a number.
    pub fn count(&mut self, label: impl Into<Phrase>, count: u64) {
        self.add(label.into(), Figure::Count(count));
    }

    /// A line with a time, given in ticks.
    pub fn time(&mut self, label: impl Into<Phrase>, ticks: u32) {
        self.add(label.into(), Figure::Time(ticks));
    }

    fn add(&mut self, label: Phrase, figure: Figure) {
        if let Some(line) = self.lines.iter_mut().find(|line| line.is_none()) {
            *line = Some((label, figure));
        }
    }
}

/// What a game is built from. All of it is in the run's recording.
pub struct Setup<'a> {
    /// The run's random numbers. `update` carries on with the same generator.
    pub rng: &'a mut Rng,
    pub(crate) mode: &'static str,
    pub(crate) is_demo: bool,
    pub(crate) saved: &'a [u8],
    pub(crate) save_type: Option<SaveType>,
}

impl Setup<'_> {
    /// The name of the chosen [`Mode`](crate::Mode).
    pub fn mode(&self) -> &'static str {
        self.mode
    }

    /// Whether the bot is to play this run behind the title, where a game may skip to its best part.
    pub fn is_demo(&self) -> bool {
        self.is_demo
    }

    /// What [`Tick::save`] last stored, or the default. Any type but that of [`Config::save`] gives its default.
    pub fn load<T: Save>(&self) -> T {
        if !self.save_type.is_some_and(|own| own.is::<T>()) {
            return T::default();
        }
        save::decode(self.saved).unwrap_or_default()
    }
}

/// A game and the function that builds it, with the game's type forgotten.
pub(crate) trait Loaded {
    fn game(&self) -> &dyn Game;
    fn game_mut(&mut self) -> &mut dyn Game;
    fn any(&self) -> &dyn Any;
    fn any_mut(&mut self) -> &mut dyn Any;
    fn start_again(&mut self, setup: &mut Setup);
}

impl<G: Game, F: Fn(&mut Setup) -> G> Loaded for (G, Rc<F>) {
    fn game(&self) -> &dyn Game {
        &self.0
    }

    fn game_mut(&mut self) -> &mut dyn Game {
        &mut self.0
    }

    fn any(&self) -> &dyn Any {
        &self.0
    }

    fn any_mut(&mut self) -> &mut dyn Any {
        &mut self.0
    }

    fn start_again(&mut self, setup: &mut Setup) {
        if !self.0.restart(setup) {
            self.0 = (self.1)(setup);
        }
    }
}

type Build = dyn Fn(&mut Setup) -> Box<dyn Loaded>;

/// A game ready to be started: its [`Config`], and how to build it.
#[derive(Clone)]
pub struct Cartridge {
    pub(crate) config: Rc<Config>,
    pub(crate) build: Rc<Build>,
}

impl Cartridge {
    /// `build` is called at the start of a run.
    ///
    /// # Panics
    /// If a touch button's action is not listed in [`Config::actions`].
    pub fn new<G: Game>(config: Config, build: impl Fn(&mut Setup) -> G + 'static) -> Self {
        // Otherwise the mistake would show only on a touch screen.
        config.touch_buttons.iter().for_each(|button| _ = button.action.index_in(&config.actions));
        let build = Rc::new(build);
        Self { config: Rc::new(config), build: Rc::new(move |setup| Box::new((build(setup), build.clone()))) }
    }

    /// See [`Config::new`].
    pub fn id(&self) -> &'static str {
        self.config.id
    }

    /// See [`Config::title`].
    pub fn title(&self) -> Phrase {
        self.config.title
    }

    /// See [`Config::tagline`].
    pub fn tagline(&self) -> Phrase {
        self.config.tagline
    }

    /// See [`Config::accent`].
    pub fn accent(&self) -> crate::Color {
        self.config.accent
    }

    /// The names of its modes, but for online ones, which only a room can start.
    pub fn modes(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.config.modes.iter().filter(|mode| !mode.is_online).map(|mode| mode.name)
    }
}
