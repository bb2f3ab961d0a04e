//! Reads a recording back, tick by tick.

use super::journal::Entry;
use super::recording::{Contents, Recording, RecordingError};
use super::start::Driver;
use crate::game::Spec;
use crate::input::Event;
use crate::save::{Saves, Slot};
use crate::state::word_sum;

/// A recording that has been checked against a game, and a place in it.
#[derive(Clone)]
pub(crate) struct Playback {
    pub recording: Contents,
    /// Who plays on from its end. With `None`, the run is over there.
    pub heir: Option<Driver>,
    pub mode: usize,
    actions: Vec<u8>,
    dials: Vec<u8>,
    offset: usize,
    tick: u32,
}

impl Playback {
    /// Gives the saves that it starts from too.
    pub fn new(recording: Recording, spec: &Spec) -> Result<(Self, Saves), RecordingError> {
        let Recording { contents: recording, slots } = recording;
        if recording.game != spec.id {
            return Err(RecordingError::OtherGame(recording.game));
        }
        if recording.rules_version != spec.rules_version {
            return Err(RecordingError::OtherRules(recording.rules_version));
        }
        // The game would start from its default save instead, and misplay.
        if !recording.saved.is_empty()
            && spec.save_type.is_some_and(|own| (own.check)(&recording.saved).is_err())
        {
            return Err(RecordingError::OtherSave);
        }
        for (Slot { name, blob, .. }, _) in slots.iter().filter(|(slot, _)| !slot.blob.is_none()) {
            if word_sum(&blob.bytes) != blob.sum {
                return Err(RecordingError::Damaged);
            }
            if spec.slot_kinds.of(name).is_none_or(|kind| (kind.check)(&blob.bytes).is_err()) {
                return Err(RecordingError::OtherSave);
            }
        }
        let loaded = spec.loads.rules_hashes();
        if !recording.file_hashes.chunks(8).all(|hash| loaded.chunks(8).any(|known| known == hash)) {
            return Err(RecordingError::OtherFiles);
        }
        let unknown = |name: &String| RecordingError::Unknown(name.clone());
        let numbered = |names: &[String], find: &dyn Fn(&str) -> Option<usize>| {
            let number = |name: &String| find(name).map(|index| index as u8).ok_or_else(|| unknown(name));
            names.iter().map(number).collect::<Result<Vec<u8>, _>>()
        };
        let mode = spec.mode_index(&recording.mode).ok_or_else(|| unknown(&recording.mode))?;
        let actions =
            numbered(&recording.actions, &|name| spec.actions.iter().position(|each| each.name == name))?;
        let dials = numbered(&recording.dials, &|name| spec.dials.iter().position(|each| each.name == name))?;
        let mut rest = &recording.journal[..];
        while !rest.is_empty() {
            let entry;
            (entry, rest) = postcard::take_from_bytes(rest).map_err(|_| RecordingError::Damaged)?;
            if matches!(entry, Entry::Input(event) if event.renumbered(&actions, &dials).is_none()) {
                return Err(RecordingError::Damaged);
            }
        }
        let mut saves = Saves::new();
        saves.own.clone_from(&recording.saved);
        saves.named.0.extend(slots.into_iter().map(|(slot, _)| slot));
        Ok((Self { recording, heir: None, mode, actions, dials, offset: 0, tick: 0 }, saves))
    }

    /// Lets any tick be asked for next.
    pub fn rewind(&mut self) {
        self.offset = 0;
        self.tick = 0;
    }

    /// The next input of `tick`.
    pub fn input(&mut self, tick: u32) -> Option<Event> {
        match self.next(tick, |entry| matches!(entry, Entry::Input(_)))? {
            Entry::Input(event) => event.renumbered(&self.actions, &self.dials),
            _ => None,
        }
    }

    /// The checksum after `tick`, if one was recorded.
    pub fn check(&mut self, tick: u32) -> Option<u64> {
        match self.next(tick, |entry| matches!(entry, Entry::Check(_)))? {
            Entry::Check(checksum) => Some(checksum),
            _ => None,
        }
    }

    fn next(&mut self, tick: u32, is_wanted: fn(Entry) -> bool) -> Option<Entry> {
        let journal = &self.recording.journal;
        while self.tick <= tick {
            let (entry, rest) = postcard::take_from_bytes(&journal[self.offset..]).ok()?;
            if self.tick == tick && !matches!(entry, Entry::Skip(_)) && !is_wanted(entry) {
                return None;
            }
            self.offset = journal.len() - rest.len();
            match entry {
                Entry::Skip(ticks) => self.tick = self.tick.saturating_add(ticks),
                _ if self.tick == tick => return Some(entry),
                _ => {}
            }
        }
        None
    }
}
