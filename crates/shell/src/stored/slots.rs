//! A game's named saves. They are large, so they are read ahead of a run, and written behind it.

use super::merge::Rewrite;
use super::store::{OFF, Store, UNREADABLE, key};
use crate::host::Pending;
use hotarubi_core::host::{
    Blob, Bytes, Envelope, Fault, MAX_SLOT_BYTES, Slot, SlotChange, Slots, Spec, is_name, word_sum,
};
use hotarubi_core::{Checksum, Phrase, Save};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// The game's id, the slot's name and its contents. An exported file is the same.
const FORMAT: Envelope = Envelope { version: 1, name: b"HOTARUBI-SLOT", sum: word_sum };
/// No larger file is a slot's.
pub const MAX_FILE_BYTES: usize = MAX_SLOT_BYTES + 1024;

const KEPT_BOTH: Phrase = Phrase::new(
    "Another run has changed that slot meanwhile, so this run's was saved as:",
    "そのスロットは別のプレイで変更されたため、次の名前で保存しました：",
);
const FULL: Phrase = Phrase::new("There is no room for another slot:", "スロットがいっぱいです：");
const NO_SLOT: Phrase =
    Phrase::new("That file is not a save of this game:", "このゲームのセーブではありません：");
const BROKEN: Phrase = Phrase::new("That save is cut off or damaged:", "そのセーブは壊れています：");
const TOO_NEW: Phrase = Phrase::new("That save is from a newer version:", "新しいバージョンのセーブです：");

/// It changes with any slot. Being small, it tells at once whether another tab has written one.
#[derive(Default, Serialize, Deserialize)]
struct Stamp(u64);

impl Save for Stamp {
    const VERSION: u32 = 1;
}

pub struct SlotStore {
    spec: Rc<Spec>,
    /// As they are stored, or would be if storage had not failed. One that cannot be read has no contents.
    pub slots: Slots,
    /// The stamp that they go with, once they have been read.
    stamp: Option<u64>,
    reading: Option<(Pending, u64)>,
    /// Storage did not answer, so what a write would replace is unknown.
    is_blind: bool,
    /// Changes that are yet to be written, and whether a continued run made them.
    waiting: Vec<SlotChange>,
    is_continued: bool,
}

impl SlotStore {
    pub fn new(spec: &Rc<Spec>) -> Self {
        Self {
            spec: spec.clone(),
            slots: Slots::default(),
            stamp: None,
            reading: None,
            is_blind: false,
            waiting: Vec::new(),
            is_continued: false,
        }
    }

    fn key_of(&self, name: &str) -> String {
        key(&self.spec, &format!("slot-{name}"))
    }

    fn stored_stamp(&self, store: &mut Store) -> u64 {
        store.load::<Stamp>(&key(&self.spec, "slots")).0
    }

    /// Whether [`slots`](Self::slots) is as storage has them, with every change written. If not, it sees to that.
    pub fn is_current(&mut self, store: &mut Store) -> bool {
        if self.spec.slot_kinds.0.is_empty() {
            return true;
        }
        if self.reading.is_none() {
            let stamp = self.stored_stamp(store);
            if self.stamp != Some(stamp) {
                self.reading = Some((store.fetch(&self.key_of("")), stamp));
            }
        }
        if let Some((pending, stamp)) = &self.reading {
            let Some(answer) = pending.take() else { return false };
            self.stamp = Some(*stamp);
            self.reading = None;
            self.is_blind = answer.is_err();
            match answer {
                Ok(files) => self.take_up(files, store),
                Err(_) => store.warn(OFF, ""),
            }
        }
        for change in std::mem::take(&mut self.waiting) {
            self.apply(change, store);
        }
        true
    }

    fn take_up(&mut self, files: Vec<(String, Vec<u8>)>, store: &mut Store) {
        self.slots.0.clear();
        let prefix = self.key_of("");
        for (key, file) in files {
            let Some(name) = key.strip_prefix(&prefix).filter(|name| is_name(name)) else { continue };
            let blob = match self.open(&file, Some(name)) {
                Ok((_, blob)) => blob,
                Err(fault) => {
                    store.warn_unread(fault, &key);
                    Blob::default()
                }
            };
            if self.slots.put(Slot::new(name, blob)).is_err() {
                store.warn(FULL, &key);
            }
        }
    }

    /// A file's name and contents. One that is stored goes by its key, so that a player may rename it.
    fn open<'a>(&self, file: &'a [u8], stored_as: Option<&'a str>) -> Result<(&'a str, Blob), Fault> {
        let (game, name, bytes): (&str, &str, &[u8]) = FORMAT.open(file)?;
        let name = stored_as.unwrap_or(name);
        if game != self.spec.id || !is_name(name) || name.len() > 80 || bytes.len() > MAX_SLOT_BYTES {
            return Err(Fault::Foreign);
        }
        (self.spec.slot_kinds.of(name).ok_or(Fault::Foreign)?.check)(bytes)?;
        Ok((name, Blob::new(bytes)))
    }

    /// The file that holds a slot, unless that could not be read.
    pub fn export(&self, name: &str) -> Option<Vec<u8>> {
        let blob = self.slots.blob(name);
        (!blob.is_none())
            .then(|| FORMAT.seal_within(blob.bytes.len(), &(self.spec.id, name, Bytes(&blob.bytes))))
    }

    /// Adds a file's slot beside any other of its name. It gives the name, or what to tell the player.
    pub fn import(&mut self, file: &[u8], store: &mut Store) -> Result<String, Phrase> {
        let (name, blob) = self.open(file, None).map_err(|fault| match fault {
            Fault::Foreign => NO_SLOT,
            Fault::Newer => TOO_NEW,
            Fault::CutOff | Fault::Damaged => BROKEN,
        })?;
        let mut free = name.to_owned();
        for copy in 2.. {
            if self.slots.find(&free).is_none_or(|slot| slot.blob == blob) {
                break;
            }
            free = format!("{name}-{copy}");
        }
        if self.write(&free, blob, store) { Ok(free) } else { Err(FULL) }
    }

    /// Takes what a run has saved. While storage is busy it waits, so that a game which saves on every tick cannot
    /// pile up writes.
    pub fn queue(&mut self, changes: &mut Vec<SlotChange>, is_continued: bool) {
        for change in changes.drain(..) {
            change.join(&mut self.waiting);
            self.is_continued = is_continued;
        }
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    fn apply(&mut self, SlotChange { name, before, after }: SlotChange, store: &mut Store) {
        let (stored, Some(kind)) = (self.slots.blob(&name), self.spec.slot_kinds.of(&name)) else { return };
        if !after.is_none() {
            // Stored, it would pass for damage and block every later save.
            if (kind.check)(&after.bytes).is_err() {
                return store.warn(UNREADABLE, &self.key_of(&name));
            }
            let is_unread = stored.is_none() && self.slots.find(&name).is_some();
            if is_unread || after == before && !stored.is_none() {
                return;
            }
        }
        let rewrite = Rewrite {
            ours: &after.bytes,
            base: &before.bytes,
            stored: &stored.bytes,
            is_continued: self.is_continued,
        };
        if let Some(bytes) = rewrite.settle(kind, MAX_SLOT_BYTES) {
            self.write(&name, Blob::new(&bytes), store);
        } else if !after.is_none() {
            let name = format!("{name}-continued");
            store.report_failure(KEPT_BOTH, name.clone());
            self.write(&name, after, store);
        }
    }

    /// With no contents it deletes. False if the game has no room.
    pub fn write(&mut self, name: &str, blob: Blob, store: &mut Store) -> bool {
        let stamp = (name, blob.sum).checksum(self.stamp.unwrap_or(0));
        if blob.is_none() {
            self.slots.remove(name);
        } else if self.slots.put(Slot::new(name, blob)).is_err() {
            store.report_failure(FULL, name.into());
            return false;
        }
        if !self.is_blind {
            let is_current = self.stamp == Some(self.stored_stamp(store));
            store.put(&self.key_of(name), self.export(name));
            store.save(&key(&self.spec, "slots"), &Stamp(stamp));
            self.stamp = is_current.then_some(stamp);
        }
        true
    }
}
