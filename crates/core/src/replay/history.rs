//! Snapshots along a run, from which any of its ticks is soon reached.

use super::run::Run;
use crate::state::Snapshot;

/// The closest that they are, in ticks. Where memory runs out they are thinned to 150, 300, 600 and so on.
const SPACING: u32 = 75;
/// For all of them, and the one being taken.
const MAX_BYTES: usize = 60_000_000;

#[derive(Default)]
#[doc(hidden)]
pub struct History {
    /// In order of tick.
    kept: Vec<(u32, Snapshot)>,
    /// Each is taken here, and kept as a copy of just its size.
    scratch: Snapshot,
    bytes: usize,
}

impl History {
    /// The memory in its snapshots. The one being taken may have twice the room that it needs.
    pub fn bytes(&self) -> usize {
        self.bytes + 2 * self.scratch.len()
    }

    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    /// Call it after each tick.
    pub fn note(&mut self, run: &Run) {
        if run.ticks().is_multiple_of(SPACING) {
            self.take(run);
        }
    }

    /// Keeps this tick, if the game can be restored.
    pub fn take(&mut self, run: &Run) {
        if self.place_for(run.ticks()).is_some() && run.snapshot(&mut self.scratch).is_ok() {
            self.keep(run.ticks(), self.scratch.clone());
        }
    }

    /// `None` if it has that tick already.
    fn place_for(&self, tick: u32) -> Option<usize> {
        self.kept.binary_search_by_key(&tick, |kept| kept.0).err()
    }

    /// Takes one that was made of the same run on the tick `now`.
    pub fn keep(&mut self, now: u32, snapshot: Snapshot) {
        let Some(place) = self.place_for(now) else { return };
        self.bytes += snapshot.len();
        self.kept.insert(place, (now, snapshot));
        // The least round tick goes first, and of those the furthest from here.
        let worth = |&(tick, _): &(u32, Snapshot)| ((tick / SPACING).trailing_zeros(), !tick.abs_diff(now));
        while self.bytes() > MAX_BYTES
            && let Some(least) = (0..self.kept.len()).min_by_key(|&index| worth(&self.kept[index]))
        {
            self.remove(least);
        }
    }

    fn remove(&mut self, index: usize) {
        self.bytes -= self.kept.remove(index).1.len();
    }

    /// The run has gone another way from this tick.
    pub fn forget_after(&mut self, tick: u32) {
        while self.kept.last().is_some_and(|last| last.0 > tick) {
            self.remove(self.kept.len() - 1);
        }
    }

    /// Puts a run that is being played back at `target`, or as little before it as can be.
    pub fn approach(&mut self, run: &mut Run, target: u32) {
        while let Some(index) = self.kept.iter().rposition(|kept| kept.0 <= target) {
            if (self.kept[index].0..=target).contains(&run.ticks()) {
                return;
            }
            if run.restore(&self.kept[index].1).is_ok() {
                // What follows is to be seen and heard again, and nothing that was on show belongs here.
                run.black_box.tape().journal.forget_undone();
                run.effects.reset();
                return;
            }
            self.remove(index);
        }
        if run.ticks() > target {
            run.start_over();
        }
    }
}
