//! A run's inputs and checksums, as they are written down.

use super::recording::{MAX_OWN_BYTES, MAX_TICKS};
use crate::input::Event;
use crate::state::{Restore, StateReader, StateWriter, reuse};
use serde::{Deserialize, Serialize};

/// The journal is given this much at set-up: over half an hour of a stick that never rests.
const USUAL_JOURNAL_BYTES: usize = 1 << 20;
/// Room is left for the header, the save and the end.
const MAX_JOURNAL_BYTES: usize = MAX_OWN_BYTES - (1 << 20);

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

/// Each input in a journal's bytes, with its tick. Those before the first skip belong to `tick`.
pub(super) fn inputs(mut bytes: &[u8], mut tick: u32) -> impl Iterator<Item = (u32, Event)> {
    std::iter::from_fn(move || {
        loop {
            let entry;
            (entry, bytes) = postcard::take_from_bytes(bytes).ok()?;
            match entry {
                Entry::Skip(ticks) => tick = tick.saturating_add(ticks),
                Entry::Input(event) => return Some((tick, event)),
                Entry::Check(_) => {}
            }
        }
    })
}

#[derive(Clone)]
pub(crate) struct Journal {
    /// What has been written, and then what a restore has undone, for as long as the run repeats that.
    pub bytes: Vec<u8>,
    written: usize,
    tick: u32,
    /// The last tick that was undone, or 0.
    undone_until: u32,
    /// The first tick that did not fit.
    pub full_on: Option<u32>,
}

impl Journal {
    pub fn new(mut old: Vec<u8>) -> Self {
        Self {
            bytes: reuse(&mut old, USUAL_JOURNAL_BYTES),
            written: 0,
            tick: 0,
            undone_until: 0,
            full_on: None,
        }
    }

    pub fn clear(&mut self) {
        self.written = 0;
        self.tick = 0;
        self.full_on = None;
        self.forget_undone();
    }

    pub fn written(&self) -> &[u8] {
        &self.bytes[..self.written]
    }

    pub fn forget_undone(&mut self) {
        self.bytes.truncate(self.written);
        self.undone_until = 0;
    }

    /// Whether `tick`, whose input has just been written, was run before with all the same input.
    pub fn is_repeat(&mut self, tick: u32) -> bool {
        let lacks_input =
            || inputs(&self.bytes[self.written..], self.tick).next().is_some_and(|next| next.0 <= tick);
        if tick > self.undone_until || lacks_input() {
            self.forget_undone();
        }
        tick <= self.undone_until
    }

    pub fn input(&mut self, tick: u32, event: Event) {
        self.write(tick, Entry::Input(event));
    }

    pub fn check(&mut self, tick: u32, checksum: u64) {
        self.write(tick, Entry::Check(checksum));
    }

    fn write(&mut self, tick: u32, entry: Entry) {
        if self.written > MAX_JOURNAL_BYTES || tick > MAX_TICKS {
            self.full_on.get_or_insert(tick.min(MAX_TICKS + 1));
            return;
        }
        let skip = (tick > self.tick).then(|| Entry::Skip(tick - self.tick));
        for entry in skip.into_iter().chain([entry]) {
            let mut room = [0; 32];
            let encoded = postcard::to_slice(&entry, &mut room).expect("an entry is short");
            if !self.bytes[self.written..].starts_with(encoded) {
                self.forget_undone();
                self.bytes.extend_from_slice(encoded);
            }
            self.written += encoded.len();
        }
        self.tick = tick;
    }

    pub fn store(&self, out: &mut StateWriter) {
        out.put_bytes(self.written());
        (self.tick, self.full_on).store(out);
    }

    /// `reached` is the tick that the run had come to.
    pub fn restore(&mut self, from: &mut StateReader, reached: u32) -> Option<()> {
        let written = from.bytes()?;
        if self.bytes.starts_with(written) {
            self.undone_until = self.undone_until.max(reached);
        } else {
            written.clone_into(&mut self.bytes);
            self.undone_until = 0;
        }
        self.written = written.len();
        self.tick.restore(from);
        self.full_on = Option::<u32>::rebuild(from)?.map(|tick| tick.max(1));
        Some(())
    }
}
