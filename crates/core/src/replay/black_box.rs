//! A run's recording as it grows. It is shared, so that it can still be read when a panic has stopped the run.

use super::journal::Journal;
use super::recording::{Contents, Recording, SIMULATION_VERSION};
use crate::game::Spec;
use crate::save::{Blob, FirstSlots, MAX_SAVE_BYTES, Slot};
use crate::state::{Checksum, word_sum};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) struct Tape {
    game: &'static str,
    rules_version: u32,
    actions: Vec<&'static str>,
    dials: Vec<&'static str>,
    file_hashes: Vec<u8>,
    pub seed: u64,
    pub mode: &'static str,
    pub unattended: bool,
    /// The bot behind the title, whose input is not kept.
    pub is_demo: bool,
    pub saved: Vec<u8>,
    pub slots: FirstSlots,
    pub ticks: u32,
    pub journal: Journal,
}

impl Tape {
    pub fn recording(&self, last_checksum: Option<u64>) -> Recording {
        let mut journal = self.journal.clone();
        journal.forget_undone();
        if let Some(checksum) = last_checksum {
            journal.check(self.ticks, checksum);
        }
        let mut slots = Vec::new();
        for (slot, is_read) in &*self.slots {
            let is_read = is_read.load(Relaxed);
            let blob = if is_read { slot.blob.clone() } else { Blob::default() };
            slots.push((Slot { blob, ..slot.clone() }, is_read));
        }
        let contents = Contents {
            game: self.game.into(),
            rules_version: self.rules_version,
            simulation_version: SIMULATION_VERSION,
            seed: self.seed,
            mode: self.mode.into(),
            unattended: self.unattended,
            actions: self.actions.iter().map(|&name| name.into()).collect(),
            dials: self.dials.iter().map(|&name| name.into()).collect(),
            saved: self.saved.clone(),
            ticks: journal.full_on.map_or(self.ticks, |tick| tick - 1),
            journal: journal.bytes,
            file_hashes: self.file_hashes.clone(),
        };
        Recording { contents, slots }
    }

    /// Stands for all that the run was set up from, and for the numbering of its input.
    pub fn origin(&self) -> u64 {
        let mut sum = (self.game, self.rules_version, SIMULATION_VERSION).checksum(self.seed);
        sum = (self.mode, self.unattended, self.is_demo).checksum(sum);
        sum = (&self.actions, &self.dials, &self.file_hashes).checksum(sum);
        sum = word_sum(&self.saved).checksum(sum);
        self.slots.iter().fold(sum, |sum, (slot, _)| slot.name.checksum(sum))
    }
}

/// Holds the input of every tick that has begun. It is never locked while a game's own code runs.
#[derive(Clone)]
pub struct BlackBox(Arc<Mutex<Tape>>);

impl BlackBox {
    pub(crate) fn new(spec: &Spec, old_journal: Vec<u8>) -> Self {
        Self(Arc::new(Mutex::new(Tape {
            game: spec.id,
            rules_version: spec.rules_version,
            actions: spec.actions.iter().map(|action| action.name).collect(),
            dials: spec.dials.iter().map(|dial| dial.name).collect(),
            file_hashes: spec.loads.rules_hashes(),
            seed: 0,
            mode: "",
            unattended: false,
            is_demo: false,
            saved: Vec::with_capacity(MAX_SAVE_BYTES),
            slots: FirstSlots::default(),
            ticks: 0,
            journal: Journal::new(old_journal),
        })))
    }

    pub(crate) fn tape(&self) -> MutexGuard<'_, Tape> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives up the journal's memory. A witness that still holds the box finds no recording in it.
    pub(crate) fn take_journal(&self) -> Vec<u8> {
        let mut tape = self.tape();
        tape.is_demo = true;
        tape.journal.clear();
        std::mem::take(&mut tape.journal.bytes)
    }

    /// The run so far, unless it is the one behind the title.
    pub fn recording(&self) -> Option<Recording> {
        self.0.try_lock().ok().filter(|tape| !tape.is_demo).map(|tape| tape.recording(None))
    }
}

/// Where a host keeps the black box of the run on show, for its panic hook.
#[derive(Clone, Default)]
pub struct Witness(Arc<Mutex<Option<BlackBox>>>);

impl Witness {
    pub(super) fn watch(&self, black_box: &BlackBox) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(black_box.clone());
    }

    /// As `BlackBox::recording`.
    pub fn recording(&self) -> Option<Recording> {
        self.0.try_lock().ok()?.as_ref()?.recording()
    }
}
