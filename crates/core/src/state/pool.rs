//! A store for tens and hundreds of things.

use super::checksum::Checksum;
use super::restore::{Restore, StateReader, StateWriter};
use super::restore_plain::filled;
use hotarubi_derive::{Checksum, Restore};

/// Names one item of a [`Pool`]. Once that item is removed, it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Checksum, Restore)]
pub struct Id {
    slot: u32,
    generation: u32,
}

#[derive(Clone, Debug, Checksum)]
struct Slot<T> {
    generation: u32,
    item: Option<T>,
}

/// A fixed number of places for items. It takes its memory once; adding and removing are O(1).
#[derive(Debug, Checksum)]
pub struct Pool<T> {
    slots: Vec<Slot<T>>,
    free: Vec<u32>,
    capacity: u32,
}

impl<T> Pool<T> {
    /// An empty pool with room for `capacity` items.
    pub fn new(capacity: usize) -> Self {
        Self {
            slots: Vec::with_capacity(capacity),
            free: Vec::with_capacity(capacity),
            capacity: capacity as u32,
        }
    }

    /// Adds an item. A full pool drops it and returns `None`.
    pub fn add(&mut self, item: T) -> Option<Id> {
        if self.is_full() {
            return None;
        }
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 0, item: None });
            self.slots.len() as u32 - 1
        });
        let place = &mut self.slots[slot as usize];
        place.item = Some(item);
        Some(Id { slot, generation: place.generation })
    }

    /// Takes an item out, if it is still there.
    pub fn remove(&mut self, id: Id) -> Option<T> {
        self.get(id)?;
        let place = &mut self.slots[id.slot as usize];
        place.generation = place.generation.wrapping_add(1);
        self.free.push(id.slot);
        place.item.take()
    }

    /// The item, if it is still there.
    pub fn get(&self, id: Id) -> Option<&T> {
        self.slots.get(id.slot as usize).filter(|place| place.generation == id.generation)?.item.as_ref()
    }

    /// The item, to change.
    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        self.slots.get_mut(id.slot as usize).filter(|place| place.generation == id.generation)?.item.as_mut()
    }

    /// Visits every item, and removes those for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        for slot in 0..self.slots.len() {
            let place = &mut self.slots[slot];
            if place.item.as_mut().is_some_and(|item| !keep(item)) {
                let generation = place.generation;
                self.remove(Id { slot: slot as u32, generation });
            }
        }
    }

    /// Every item.
    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.slots.iter().filter_map(|place| place.item.as_ref())
    }

    /// Every item, to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().filter_map(|place| place.item.as_mut())
    }

    /// Every item, with its id.
    pub fn entries(&self) -> impl Iterator<Item = (Id, &T)> + Clone {
        (0..).zip(&self.slots).filter_map(|(slot, place)| {
            Some((Id { slot, generation: place.generation }, place.item.as_ref()?))
        })
    }

    /// Every item, to change, with its id.
    pub fn entries_mut(&mut self) -> impl Iterator<Item = (Id, &mut T)> {
        (0..).zip(&mut self.slots).filter_map(|(slot, place)| {
            Some((Id { slot, generation: place.generation }, place.item.as_mut()?))
        })
    }

    /// Makes the pool exactly like a new one, so that a retry replays like a first run. That includes the
    /// ids it hands out: drop any from before. `retain(|_| false)` empties it and keeps old ids dead.
    pub fn clear(&mut self) {
        self.slots.clear();
        self.free.clear();
    }

    /// How many items it holds.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// How many items it has room for.
    pub fn capacity(&self) -> usize {
        self.capacity as usize
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether [`add`](Self::add) would fail.
    pub fn is_full(&self) -> bool {
        self.len() == self.capacity as usize
    }
}

/// It takes the capacity of the one that was stored.
impl<T: Restore> Restore for Pool<T> {
    fn store(&self, out: &mut StateWriter) {
        self.capacity.store(out);
        out.put_count(self.slots.len());
        for place in &self.slots {
            place.generation.store(out);
            place.item.store(out);
        }
        self.free.store(out);
    }

    fn restore(&mut self, from: &mut StateReader) {
        let Some((capacity, count)) = u32::rebuild(from).zip(from.count()) else { return };
        self.slots.resize_with(count, || Slot { generation: 0, item: None });
        for place in &mut self.slots {
            let generation = u32::rebuild(from).unwrap_or(0);
            if std::mem::replace(&mut place.generation, generation) != generation {
                // It is another item, which has no skipped field to lend.
                place.item = None;
            }
            place.item.restore(from);
        }
        self.free.restore(from);
        // A sum of hashes tells whether two lists hold the same slots, in any order.
        let add = |sum: u64, slot: u32| sum.wrapping_add(slot.checksum(0));
        let empty = (0..).zip(&self.slots).filter(|(_, place)| place.item.is_none()).map(|(slot, _)| slot);
        let is_sound = count <= capacity as usize
            && self.free.len() <= count
            && self.free.iter().all(|&slot| (slot as usize) < count)
            && self.free.iter().copied().fold(0, add) == empty.fold(0, add);
        if is_sound && from.fault.is_none() {
            self.capacity = capacity;
        } else {
            from.refuse::<()>("Pool");
            self.clear();
        }
    }

    fn rebuild(from: &mut StateReader) -> Option<Self> {
        filled(Self::new(0), from)
    }
}
