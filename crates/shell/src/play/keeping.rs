//! When a run's saves, its result and the run itself are stored.

use super::context::Context;
use super::session::Session;
use crate::stored::{SlotStore, Store};

impl Context {
    /// The slots of the game on show. The lobby has none, and no screen that asks.
    pub fn own_slots(&self) -> &SlotStore {
        &self.slots[self.game.unwrap_or(0)]
    }

    /// The same to change, with where they are kept.
    pub fn own_slots_mut(&mut self) -> (&mut SlotStore, &mut Store) {
        (&mut self.slots[self.game.unwrap_or(0)], &mut self.store)
    }

    /// Whether they are as storage has them. If not, they are being read.
    pub fn are_slots_current(&mut self) -> bool {
        let (slots, store) = self.own_slots_mut();
        slots.is_current(store)
    }

    /// Writes the slots that runs have saved, unless storage is busy and the player is not `leaving`.
    pub fn write_slots(&mut self, is_leaving: bool) {
        let is_busy = self.store.is_busy();
        for slots in &mut self.slots {
            if slots.has_waiting() && (is_leaving || !is_busy) {
                slots.is_current(&mut self.store);
            }
        }
    }

    /// Takes what the last tick has saved.
    pub fn store_tick(&mut self) {
        let Session { run, progress, .. } = &mut self.session;
        if !run.is_live() {
            return run.ledger().changes.clear();
        }
        if run.shared().is_some_and(|shared| shared.is_joining) {
            // Only what it saves from here on is the player's to merge.
            let ledger = run.ledger();
            progress.saved.clone_from(&ledger.latest);
            ledger.mark_stored();
            return ledger.changes.clear();
        }
        self.slots[self.game.unwrap_or(0)].queue(&mut run.ledger().changes, progress.is_continued);
        if run.ledger().is_urgent {
            progress.store_save(run, &mut self.store);
        }
        if !run.is_online() && !run.is_over() && progress.keeper.is_due(run) && !self.store.is_busy() {
            let marks = progress.marks();
            progress.keeper.keep(run, marks, false, &mut self.store);
        }
    }

    /// Stores all that the run has earned, and the way to continue it if it is not over. It says whether this has made
    /// the run the best.
    pub fn keep_progress(&mut self) -> bool {
        self.write_slots(true);
        let Session { run, progress, bests, spec, .. } = &mut self.session;
        // A tab that has stood still must not write over what another has done meanwhile.
        if !run.is_live() || std::mem::replace(&mut progress.kept_tick, run.ticks()) == run.ticks() {
            return false;
        }
        progress.store_save(run, &mut self.store);
        if run.is_online() {
            return false;
        }
        let is_best = progress.keep_best(run, bests, &mut self.store);
        if run.is_over() {
            progress.keeper.discard(spec, &mut self.store);
        } else {
            let marks = progress.marks();
            progress.keeper.keep(run, marks, true, &mut self.store);
        }
        is_best
    }
}
