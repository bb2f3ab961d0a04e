//! How a run begins.

use crate::game::Spec;
use crate::save::Saves;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Driver {
    Person,
    Bot,
    /// The bot, behind the title.
    Demo,
    Nobody,
}

const NO_SAVES: &Saves = &Saves::new();

/// How a [`Run`](crate::Run) begins.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Start<'a> {
    pub(super) seed: u64,
    pub(super) mode: Option<&'a str>,
    pub(crate) driver: Driver,
    pub(super) saves: &'a Saves,
}

impl<'a> Start<'a> {
    /// In the first mode, played through [`Run::press`](crate::Run::press) and its kin.
    pub const fn new(seed: u64) -> Self {
        Self { seed, mode: None, driver: Driver::Person, saves: NO_SAVES }
    }

    /// In the mode of this name. The run panics if there is none.
    pub const fn mode(self, name: &'a str) -> Self {
        Self { mode: Some(name), ..self }
    }

    /// Played by [`Game::bot`](crate::Game::bot): in every seat, if the mode is played together.
    pub const fn bot(self) -> Self {
        Self { driver: Driver::Bot, ..self }
    }

    /// Played by no one. See [`Tick::is_unattended`](crate::Tick::is_unattended).
    pub const fn unattended(self) -> Self {
        Self { driver: Driver::Nobody, ..self }
    }

    /// From what a player has saved. Otherwise there is nothing.
    pub const fn saves(self, saves: &'a Saves) -> Self {
        Self { saves, ..self }
    }

    /// Played by the bot, behind the title. This is not a stable interface.
    #[doc(hidden)]
    pub const fn demo(self) -> Self {
        Self { driver: Driver::Demo, ..self }
    }

    pub(super) fn mode_in(&self, spec: &Spec) -> usize {
        let find =
            |name| spec.mode_index(name).unwrap_or_else(|| panic!("{} has no mode \"{name}\"", spec.id));
        self.mode.map_or(0, find)
    }
}
