//! Tells when a frame's crowds must be packed again.

use std::sync::Arc;

/// Tells apart the states that share a tick's number: those of two runs, or of one that was restarted or staged.
#[derive(Clone, Default)]
pub(crate) struct Edition {
    /// Only its address matters. A frame holds on to it, so that no later run can have the same.
    run: Arc<()>,
    pub changes: u64,
}

/// What the agents in the list were packed from. A tick's pictures all share one packing.
#[derive(Default)]
pub(crate) struct Packed {
    edition: Edition,
    pub tick: Option<u32>,
    /// The agents that this picture has used so far.
    pub used: usize,
}

impl Packed {
    pub fn show(&mut self, edition: &Edition) {
        if !Arc::ptr_eq(&self.edition.run, &edition.run) || self.edition.changes != edition.changes {
            self.edition = edition.clone();
            self.tick = None;
        }
    }

    pub fn begin(&mut self) {
        self.used = 0;
    }
}
