//! The ways to play a game.

use crate::input::{Action, MAX_PLAYERS};
use crate::language::Phrase;

/// One way to play a game, with its own button on the title and its own best result.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mode {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub label: Phrase,
    #[doc(hidden)]
    pub is_race: bool,
    #[doc(hidden)]
    pub sequel: Option<Sequel>,
    #[doc(hidden)]
    pub unused_actions: &'static [Action],
    #[doc(hidden)]
    pub is_online: bool,
    /// How many play it together, or 0.
    #[doc(hidden)]
    pub seats: u8,
}

impl Mode {
    /// `--mode` and [`Setup::mode`](crate::Setup::mode) know it by `name`, and players by `label`.
    pub const fn new(name: &'static str, label: Phrase) -> Self {
        Self { name, label, is_race: false, sequel: None, unused_actions: &[], is_online: false, seats: 0 }
    }

    /// Makes it a match between two browsers, which the engine first brings together in a room. It never pauses and
    /// keeps no best result. It needs the feature `online`, and cannot be a game's first mode.
    pub const fn online(self) -> Self {
        Self { is_online: true, ..self }
    }

    /// Makes it one run for up to two, three or four `players`, each in their own browser. They send only their input,
    /// and may [come and go](crate::Player::is_present). It needs [`Config::restore`](crate::Config::restore), and is
    /// otherwise like an [`online`](Self::online) mode.
    pub const fn together(self, players: usize) -> Self {
        assert!(2 <= players && players <= MAX_PLAYERS, "a mode is played together by two to four");
        Self { is_online: true, seats: players as u8, ..self }
    }

    /// Makes the fastest win the best result, rather than the highest score.
    pub const fn race(self) -> Self {
        Self { is_race: true, ..self }
    }

    /// Makes it a stage: the result of a win offers the next mode first.
    pub const fn leads_on(self) -> Self {
        Self { sequel: Some(Sequel::Next), ..self }
    }

    /// The result of a win offers the mode of this name first, as a tutorial would.
    pub const fn leads_to(self, name: &'static str) -> Self {
        Self { sequel: Some(Sequel::Named(name)), ..self }
    }

    /// Leaves these out of the controls that its pause screen shows.
    pub const fn without(self, unused_actions: &'static [Action]) -> Self {
        Self { unused_actions, ..self }
    }
}

/// The mode that a win leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Sequel {
    Next,
    Named(&'static str),
}
