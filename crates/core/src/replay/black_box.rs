//! A run's recording as it grows. It is shared, so that it can still be read when a panic has stopped the run.

use super::journal::Journal;
use super::recording::{Contents, Recording, SIMULATION_VERSION};
use crate::game::Spec;
use crate::save::MAX_SAVE_BYTES;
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
    pub ticks: u32,
    pub journal: Journal,
}

impl Tape {
    pub fn recording(&self, last_checksum: Option<u64>) -> Recording {
        let mut journal = self.journal.clone();
        last_checksum.into_iter().for_each(|checksum| journal.check(self.ticks, checksum));
        Recording(Contents {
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
        })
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
