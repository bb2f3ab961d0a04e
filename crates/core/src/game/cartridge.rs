//! The box that a game is handed to the engine in.

use super::config::Config;
use super::load::{Load, Pick};
use super::rules::Game;
use super::setup::Setup;
use crate::art::Color;
use crate::language::Phrase;
use std::any::Any;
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
    pub fn accent(&self) -> Color {
        self.config.accent
    }

    /// What it needs, and what the player may bring. This is not a stable interface.
    #[doc(hidden)]
    pub fn loads(&self) -> (&[Rc<dyn Load>], Option<&Pick>) {
        (&self.config.loads.needed, self.config.loads.pick.as_ref())
    }

    /// The names of its modes, but for online ones, which only a room can start.
    pub fn modes(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.config.modes.iter().filter(|mode| !mode.is_online).map(|mode| mode.name)
    }
}
