//! Where a game is: on its title, in play, paused or finished.

use crate::game::{Figure, Outcome, Report};
use crate::replay::Run;

/// A game's whole state. Only `Playing` and the title's demo have a run that can be stepped.
#[allow(clippy::large_enum_variant, reason = "there is only one, and a box would allocate at each ending")]
pub(super) enum Phase {
    Title { demo: Box<Run> },
    Playing(Box<Run>),
    Paused(Box<Run>),
    Finished(Summary, Scenery),
}

/// A finished run's result.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub outcome: Outcome,
    /// The score, or the time of a race that was won.
    pub figure: Figure,
    pub report: Report,
    pub is_new_best: bool,
    /// Whether the F3 panel slowed it, so that it could be no best.
    pub was_slowed: bool,
    pub has_best_recording: bool,
}

/// What is left of a finished run: a picture behind the result, and memory for the retry.
pub(super) struct Scenery(Box<Run>);

impl Scenery {
    pub fn new(run: Box<Run>) -> Self {
        Self(run)
    }

    pub fn idle(&mut self) {
        self.0.idle();
    }
}

impl Phase {
    /// The run that is on screen.
    pub fn run(&self) -> &Run {
        match self {
            Self::Title { demo: run }
            | Self::Playing(run)
            | Self::Paused(run)
            | Self::Finished(_, Scenery(run)) => run,
        }
    }

    pub fn into_run(self) -> Box<Run> {
        match self {
            Self::Title { demo: run }
            | Self::Playing(run)
            | Self::Paused(run)
            | Self::Finished(_, Scenery(run)) => run,
        }
    }
}
