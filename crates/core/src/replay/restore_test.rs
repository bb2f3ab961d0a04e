//! Finds state that a game has left out of `Restore`.

use super::run::Run;
use super::start::Start;
use crate::state::{RestoreError, Snapshot};
use std::fmt;

/// What [`Run::check_restore`] found.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct RestoreFault {
    /// The first tick that went otherwise after a restore, or whose snapshot was refused.
    pub tick: u32,
    /// Why, if it was refused.
    pub refusal: Option<RestoreError>,
}

impl fmt::Display for RestoreFault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.refusal {
            Some(why) => write!(out, "tick {} cannot be restored: {why}", self.tick),
            None => write!(
                out,
                "tick {} goes otherwise after a restore: it reads state that is skipped",
                self.tick
            ),
        }
    }
}

/// In words, since that is what `unwrap` shows.
impl fmt::Debug for RestoreFault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for RestoreFault {}

impl Run {
    /// Runs up to `count` more ticks, as [`steps`](Self::steps) does, and tests the game's [`Restore`](crate::Restore).
    ///
    /// Each tick is also played from a snapshot twice: in a game that is freshly built, and then in that one again. All
    /// three must end alike, in their checksums and in all that they store. Set-up runs for each tick, so to test a late
    /// part of a long game, step there first.
    pub fn check_restore(&mut self, count: u32) -> Result<(), RestoreFault> {
        let mut twin = self.twin();
        let [mut before, mut after, mut again] = [(); 3].map(|()| Snapshot::default());
        for _ in 0..count {
            if self.is_over() {
                break;
            }
            let tick = self.ticks();
            let refused = |why| RestoreFault { tick, refusal: Some(why) };
            self.snapshot(&mut before).map_err(refused)?;
            self.step();
            self.snapshot(&mut after).map_err(refused)?;
            twin.rebuild();
            for _ in 0..2 {
                twin.restore(&before).map_err(refused)?;
                twin.step();
                twin.snapshot(&mut again).map_err(refused)?;
                if again != after {
                    return Err(RestoreFault { tick: tick + 1, refusal: None });
                }
            }
        }
        Ok(())
    }

    /// Another run with the same start.
    fn twin(&self) -> Self {
        let mut twin = Self::new(&self.cartridge, Start::new(0));
        twin.origin = self.origin;
        twin.driver = self.driver;
        twin.player = self.player;
        twin.playback.clone_from(&self.playback);
        twin.checks_every_tick = self.checks_every_tick;
        twin.state.ledger.first.clone_from(&self.state.ledger.first);
        twin.state.ledger.first_slots = self.state.ledger.first_slots.clone();
        twin
    }
}
