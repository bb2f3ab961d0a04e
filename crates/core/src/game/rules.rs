//! The trait that a game implements.

use super::setup::Setup;
use crate::draw::Frame;
use crate::input::Bot;
use crate::language::{Phrase, commas, minutes};
use crate::sim::Tick;
use crate::state::{Checksum, Restore};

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Checksum, Restore)]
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
#[doc(hidden)]
pub enum Figure {
    Count(u64),
    Time(u32),
}

impl std::fmt::Display for Figure {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::Count(count) => commas(count).fmt(out),
            Self::Time(ticks) => minutes(ticks).fmt(out),
        }
    }
}

/// The lines under the score on the result screen. It keeps the first four.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    #[doc(hidden)]
    pub lines: [Option<(Phrase, Figure)>; 4],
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
