//! How a run begins.

use crate::game::{Config, Setup};
use crate::math::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Driver {
    Person,
    Bot,
    /// The bot, behind the title.
    Demo,
    Nobody,
}

/// How a [`Run`](crate::Run) begins.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Start<'a> {
    pub(super) seed: u64,
    pub(super) mode: Option<&'a str>,
    pub(crate) driver: Driver,
    pub(crate) saved: &'a [u8],
}

impl<'a> Start<'a> {
    /// In the first mode, played through [`Run::press`](crate::Run::press) and its kin.
    pub const fn new(seed: u64) -> Self {
        Self { seed, mode: None, driver: Driver::Person, saved: &[] }
    }

    /// In the mode of this name. The run panics if there is none.
    pub const fn mode(self, name: &'a str) -> Self {
        Self { mode: Some(name), ..self }
    }

    /// Played by [`Game::bot`](crate::Game::bot).
    pub const fn bot(self) -> Self {
        Self { driver: Driver::Bot, ..self }
    }

    /// Played by no one. See [`Tick::is_unattended`](crate::Tick::is_unattended).
    pub const fn unattended(self) -> Self {
        Self { driver: Driver::Nobody, ..self }
    }

    pub(super) fn mode_in(&self, config: &Config) -> usize {
        let find =
            |name| config.mode_index(name).unwrap_or_else(|| panic!("{} has no mode \"{name}\"", config.id));
        self.mode.map_or(0, find)
    }

    pub(super) fn setup<'s>(&'s self, config: &Config, rng: &'s mut Rng) -> Setup<'s> {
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
