//! A run's inputs and checksums, as they are written down.

use super::recording::{MAX_TICKS, Recording};
use crate::input::Event;
use crate::state::reuse;
use serde::{Deserialize, Serialize};

/// The journal is given this much at set-up: over half an hour of a stick that never rests.
const USUAL_JOURNAL_BYTES: usize = 1 << 20;
/// Room is left for the header, the save and the end.
const MAX_JOURNAL_BYTES: usize = Recording::MAX_BYTES - (1 << 20);

/// The journal is these, end to end. Add variants only at the end.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Entry {
    /// What follows belongs to a tick this many later.
    Skip(u32),
    /// Applied before the tick.
    Input(Event),
    /// The checksum after the tick.
    Check(u64),
}

#[derive(Clone)]
pub(crate) struct Journal {
    pub bytes: Vec<u8>,
    tick: u32,
    /// The first tick that did not fit.
    pub full_on: Option<u32>,
}

impl Journal {
    pub fn new(mut old: Vec<u8>) -> Self {
        Self { bytes: reuse(&mut old, USUAL_JOURNAL_BYTES), tick: 0, full_on: None }
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        (self.tick, self.full_on) = (0, None);
    }

    pub fn input(&mut self, tick: u32, event: Event) {
        self.write(tick, Entry::Input(event));
    }

    pub fn check(&mut self, tick: u32, checksum: u64) {
        self.write(tick, Entry::Check(checksum));
    }

    fn write(&mut self, tick: u32, entry: Entry) {
        if self.bytes.len() > MAX_JOURNAL_BYTES || tick > MAX_TICKS {
            self.full_on.get_or_insert(tick.min(MAX_TICKS + 1));
            return;
        }
        let skip = (tick > self.tick).then_some(Entry::Skip(tick - self.tick));
        for entry in skip.into_iter().chain([entry]) {
            self.bytes
                .extend_from_slice(postcard::to_slice(&entry, &mut [0; 32]).expect("an entry is short"));
        }
        self.tick = tick;
    }
}
