//! A run's view of its game's saves: what it began with, what it has read, and what it has saved since.

use super::saves::Saves;
use super::slot::{Blob, Slot, SlotError, SlotKinds, Slots, is_name};
use super::typed::{MAX_SAVE_BYTES, Save, SaveTooLarge, SaveType, decode, encode, size};
use crate::state::{Restore, RestoreError, StateReader, StateWriter};
use std::any::type_name;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// The slots that a run began with, each with whether it has read that. Its recording shares them.
pub(crate) type FirstSlots = Arc<[(Slot, AtomicBool)]>;

/// A slot that the run has saved or deleted.
#[doc(hidden)]
pub struct SlotChange {
    pub name: String,
    /// What the run took it to hold.
    pub before: Blob,
    pub after: Blob,
}

#[doc(hidden)]
pub struct Ledger {
    save_type: Option<SaveType>,
    kinds: SlotKinds,
    pub(crate) first: Vec<u8>,
    pub(crate) first_slots: FirstSlots,
    /// The game's own save as `update` last gave it, or nothing.
    pub latest: Vec<u8>,
    /// As the run now sees them.
    slots: Slots,
    /// Whether `latest` is yet to be stored, and whether that cannot wait until the run pauses or ends.
    pub is_unstored: bool,
    pub is_urgent: bool,
    /// The name of a type that is not the game's.
    pub refused: Option<&'static str>,
    /// These too are yet to be stored. There is one at most for each slot.
    pub changes: Vec<SlotChange>,
    /// The tick has been run before, so nothing that it saves is to be stored.
    pub(crate) is_muted: bool,
}

impl Ledger {
    pub(crate) fn new(save_type: Option<SaveType>, kinds: SlotKinds) -> Self {
        let room = || Vec::with_capacity(if save_type.is_some() { MAX_SAVE_BYTES } else { 0 });
        Self {
            save_type,
            kinds,
            first: room(),
            first_slots: Arc::default(),
            latest: room(),
            slots: Slots::default(),
            is_unstored: false,
            is_urgent: false,
            refused: None,
            changes: Vec::new(),
            is_muted: false,
        }
    }

    /// Takes what the next run begins with.
    pub(crate) fn open(&mut self, saves: &Saves) {
        self.first.clone_from(&saves.own);
        if !(saves.named.0.is_empty() && self.first_slots.is_empty()) {
            self.first_slots = saves.named.0.iter().map(|slot| (slot.clone(), false.into())).collect();
        }
    }

    /// Forgets all that the run has saved.
    pub(crate) fn rewind(&mut self) {
        self.latest.clear();
        self.slots.0.clear();
        self.slots.0.extend(self.first_slots.iter().map(|(slot, _)| slot.clone()));
        self.mark_stored();
        self.changes.clear();
    }

    pub fn mark_stored(&mut self) {
        self.is_unstored = false;
        self.is_urgent = false;
        self.refused = None;
    }

    pub(crate) fn saves(&self) -> Saves {
        let own = if self.latest.is_empty() { &self.first } else { &self.latest };
        Saves { own: own.clone(), named: self.slots.clone() }
    }

    pub(crate) fn load<T: Save>(&self) -> T {
        if !self.save_type.is_some_and(|own| own.is::<T>()) {
            return T::default();
        }
        decode(&self.first).unwrap_or_default()
    }

    pub(crate) fn save<T: Save>(&mut self, value: &T, is_urgent: bool) -> Result<(), SaveTooLarge> {
        if !self.save_type.is_some_and(|own| own.is::<T>()) {
            self.refused = Some(type_name::<T>());
            return size(value, MAX_SAVE_BYTES).map(drop);
        }
        encode(value, MAX_SAVE_BYTES, &mut self.latest)?;
        self.is_unstored |= !self.is_muted;
        self.is_urgent |= is_urgent && !self.is_muted;
        Ok(())
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = &str> {
        self.slots.0.iter().map(|slot| slot.name.as_str())
    }

    /// The slot as the run began with it, unless the run has replaced that.
    fn first_of(&self, slot: &Slot) -> Option<&AtomicBool> {
        let is_same =
            |first: &Slot| first.name == slot.name && Arc::ptr_eq(&first.blob.bytes, &slot.blob.bytes);
        self.first_slots.iter().find(|(first, _)| is_same(first)).map(|(_, is_read)| is_read)
    }

    pub(crate) fn load_slot<T: Save>(&self, name: &str) -> Option<T> {
        let slot = self.slots.find(name)?;
        if !self.kinds.of(name)?.is::<T>() {
            return None;
        }
        if let Some(is_read) = self.first_of(slot) {
            is_read.store(true, Relaxed);
        }
        slot.blob.decode()
    }

    /// How many of the first slots the run has read.
    pub fn slots_read(&self) -> usize {
        self.first_slots.iter().filter(|(_, is_read)| is_read.load(Relaxed)).count()
    }

    pub(crate) fn save_slot<T: Save>(&mut self, name: &str, value: &T) -> Result<(), SlotError> {
        let (before, after) = (self.slots.blob(name), Blob::encode(name, value)?);
        if !self.kinds.of(name).is_some_and(|kind| kind.is::<T>()) {
            return Err(SlotError::OtherType);
        }
        self.slots.put(Slot::new(name, after.clone()))?;
        self.note(SlotChange { name: name.into(), before, after });
        Ok(())
    }

    pub(crate) fn delete_slot(&mut self, name: &str) -> bool {
        let Some(slot) = self.slots.find(name) else { return false };
        self.note(SlotChange { name: name.into(), before: slot.blob.clone(), after: Blob::default() });
        self.slots.remove(name);
        true
    }

    fn note(&mut self, change: SlotChange) {
        if !self.is_muted {
            change.join(&mut self.changes);
        }
    }

    /// A slot that the run has not replaced is stored by its name alone.
    pub(crate) fn store(&self, out: &mut StateWriter) {
        out.put_bytes(&self.latest);
        for (slot, is_read) in &*self.first_slots {
            is_read.load(Relaxed).then_some(slot.blob.sum).store(out);
        }
        out.put_count(self.slots.0.len());
        for slot in &self.slots.0 {
            slot.name.store(out);
            out.put_bytes(if self.first_of(slot).is_some() { &[] } else { &slot.blob.bytes });
        }
    }

    pub(crate) fn restore(&mut self, from: &mut StateReader) -> Option<()> {
        self.latest.clear();
        self.latest.extend_from_slice(from.bytes()?);
        for (slot, is_read) in &*self.first_slots {
            match Option::<u64>::rebuild(from)? {
                Some(sum) if sum == slot.blob.sum => is_read.store(true, Relaxed),
                Some(_) => from.fail(RestoreError::OtherRun),
                None => {}
            }
        }
        self.slots.0.clear();
        for _ in 0..from.count()? {
            let (name, bytes) = (String::rebuild(from)?, from.bytes()?);
            let first = self.first_slots.iter().map(|(slot, _)| slot).find(|slot| slot.name == name);
            let slot =
                if bytes.is_empty() { first.cloned() } else { Some(Slot::new(&name, Blob::new(bytes))) };
            let is_fit = is_name(&name) && slot.is_some_and(|slot| self.slots.put(slot).is_ok());
            from.require(is_fit.then_some(()), "the slots")?;
        }
        Some(())
    }
}

impl SlotChange {
    /// Adds it to a list that has one change at most for each slot.
    pub fn join(self, changes: &mut Vec<Self>) {
        match changes.iter_mut().find(|earlier| earlier.name == self.name) {
            Some(earlier) => earlier.after = self.after,
            None => changes.push(self),
        }
    }
}
