//! The box that a game is handed to the engine in.

use super::config::Config;
use super::load::{Load, Pick};
use super::menu_item::{Purpose, Screen};
use super::menus::Shared;
use super::rules::Game;
use super::setup::Setup;
use super::spec::{Restorer, Spec};
use crate::art::Color;
use crate::draw::{Frame, Theme};
use crate::language::Phrase;
use crate::sim::Tick;
use crate::state::Checksum;
use hotarubi_crowd::Threads;
use std::any::{Any, TypeId};
use std::rc::Rc;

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

#[derive(Checksum)]
struct Nothing;

impl Game for Nothing {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, _: &mut Frame) {}
}

/// Holds a game's place while there is none.
pub(crate) fn no_game() -> Box<dyn Loaded> {
    Box::new((Nothing, Rc::new(|_: &mut Setup| Nothing)))
}

type Build = dyn Fn(&mut Setup) -> Box<dyn Loaded>;

/// A game ready to be started: its [`Config`], and how to build it.
#[derive(Clone)]
pub struct Cartridge {
    pub(crate) spec: Rc<Spec>,
    pub(crate) build: Rc<Build>,
    pub(crate) threads: Threads,
}

impl Cartridge {
    /// `build` is called at the start of a run.
    ///
    /// # Panics
    /// If a touch button's action is not listed in [`Config::actions`], a menu item leads nowhere, or
    /// [`Config::restore`] names another type, or is missing from a game that is played together.
    pub fn new<G: Game>(config: Config, build: impl Fn(&mut Setup) -> G + 'static) -> Self {
        let Config(spec) = config;
        // Otherwise the mistake would show only on a touch screen.
        for button in &spec.touch_buttons {
            button.action.index_in(&spec.actions);
        }
        for item in spec.items.iter().flat_map(|(_, items)| items) {
            match item.purpose {
                Purpose::Mode(name) => assert!(
                    spec.mode_index(name).is_some(),
                    "a menu item names the mode \"{name}\", which is not there"
                ),
                Purpose::Open(name) => assert!(
                    spec.own_screen(Screen::Own(name)).is_some(),
                    "a menu item opens \"{name}\", which is no Config::own_screen"
                ),
                _ => {}
            }
        }
        let is_own = |restorer: Restorer| restorer.game == TypeId::of::<G>();
        assert!(spec.restorer.is_none_or(is_own), "Config::restore takes the type of the game itself");
        let is_together = spec.modes.iter().any(|mode| mode.seats > 0);
        assert!(spec.restorer.is_some() || !is_together, "Mode::together needs Config::restore");
        let build = Rc::new(build);
        Self {
            spec: Rc::new(spec),
            build: Rc::new(move |setup| Box::new((build(setup), build.clone()))),
            threads: Threads::default(),
        }
    }

    /// Offers these to each run's [`Setup`], as a test or a server may want to. The engine's `run` offers its own.
    #[must_use]
    pub fn threads(self, threads: &Threads) -> Self {
        Self { threads: threads.clone(), ..self }
    }

    /// See [`Config::new`].
    pub fn id(&self) -> &'static str {
        self.spec.id
    }

    /// See [`Config::title`].
    pub fn title(&self) -> Phrase {
        self.spec.title
    }

    /// See [`Config::tagline`].
    pub fn tagline(&self) -> Phrase {
        self.spec.tagline
    }

    /// See [`Config::accent`].
    pub fn accent(&self) -> Color {
        self.spec.accent
    }

    /// What it needs, and what the player may bring. This is not a stable interface.
    #[doc(hidden)]
    pub fn loads(&self) -> (&[Rc<dyn Load>], Option<&Pick>) {
        (&self.spec.loads.needed, self.spec.loads.pick.as_ref())
    }

    /// An empty game of the same configuration, which needs no files. This is not a stable interface.
    #[doc(hidden)]
    pub fn stand_in(&self) -> Self {
        let theme = self.spec.theme.as_ref().map(|_| Shared::<dyn Fn() -> Theme>(Rc::new(Theme::default)));
        let spec = Spec {
            restorer: None,
            theme,
            items: Vec::new(),
            own_screens: Vec::new(),
            ..Spec::clone(&self.spec)
        };
        Self { spec: Rc::new(spec), build: Rc::new(|_| no_game()), threads: Threads::default() }
    }

    /// Its configuration. This is not a stable interface.
    #[doc(hidden)]
    pub fn spec(&self) -> &Rc<Spec> {
        &self.spec
    }

    /// The names of its modes, but for online ones, which only a room can start.
    pub fn modes(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.spec.modes.iter().filter(|mode| !mode.is_online).map(|mode| mode.name)
    }
}
