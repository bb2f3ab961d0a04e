//! Slots: the lasting names behind handles, and where to find their agents.
//!
//! A slot remembers its agent's cell, and not its row. Nearly every row changes in a sort, and writing them all over
//! memory would be the dearest part of it; few cells change.

use std::ops::Range;

use wide::i32x4;

use crate::agent::Handle;
use crate::lanes::LANES;

/// Marks a home that is a row: that of an agent that was spawned, or has died, since the last sort.
const ROW: u32 = 1 << 31;
/// One bit each in a `u64`.
const BLOCK: usize = 64;

pub(crate) struct Slots {
    /// Goes up for each agent that takes the slot, so that old handles stop matching.
    generations: Vec<u32>,
    /// A stack. The slots freed since the last sort are on top, and still own their dead rows.
    free: Vec<u32>,
    /// The key that each slot's agent was sorted under, or `ROW` and its row.
    homes: Vec<u32>,
}

impl Slots {
    pub fn new(capacity: usize) -> Self {
        let list = || Vec::with_capacity(capacity);
        Self { generations: list(), free: list(), homes: list() }
    }

    pub fn clear(&mut self) {
        self.generations.clear();
        self.free.clear();
        self.homes.clear();
    }

    /// The most that have been taken at once.
    pub fn count(&self) -> usize {
        self.generations.len()
    }

    pub fn taken(&self) -> usize {
        self.count() - self.free.len()
    }

    #[inline]
    pub fn handle(&self, slot: u32) -> Handle {
        Handle { slot, generation: self.generations[slot as usize] }
    }

    /// Takes the slot that was freed last, with the row that it had then, or else a new one.
    pub fn take(&mut self) -> (u32, usize) {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.homes.push(ROW);
            self.generations.push(0);
            self.generations.len() as u32 - 1
        });
        let generation = &mut self.generations[slot as usize];
        *generation = generation.wrapping_add(1);
        (slot, (self.homes[slot as usize] & !ROW) as usize)
    }

    pub fn release(&mut self, slot: u32, row: usize) {
        self.set_row(slot, row);
        self.free.push(slot);
    }

    pub fn set_row(&mut self, slot: u32, row: usize) {
        self.homes[slot as usize] = ROW | row as u32;
    }

    /// Notes the `keys` that the rows are about to be sorted under. Only the `loose` rows, and those whose key is not
    /// in `old_keys`, can have a new home. The dead keep theirs.
    pub fn rehome(&mut self, slots: &[u32], loose: &[u32], keys: &[u32], old_keys: &[u32], dead_key: u32) {
        let homes = &mut self.homes[..];
        let mut note = |row: usize| {
            if keys[row] != dead_key {
                homes[slots[row] as usize] = keys[row];
            }
        };
        let blocks = keys[..slots.len()].as_chunks::<BLOCK>().0.iter().zip(old_keys.as_chunks::<BLOCK>().0);
        for (first, (keys, old_keys)) in (0..).step_by(BLOCK).zip(blocks) {
            let mut moved = 0_u64;
            for (keys, old_keys) in keys.as_chunks::<LANES>().0.iter().zip(old_keys.as_chunks::<LANES>().0) {
                let differ = bytemuck::cast::<_, i32x4>(*keys).simd_ne(bytemuck::cast::<_, i32x4>(*old_keys));
                moved = moved >> LANES | u64::from(differ.to_bitmask()) << (BLOCK - LANES);
            }
            while moved != 0 {
                note(first + moved.trailing_zeros() as usize);
                moved &= moved - 1;
            }
        }
        (slots.len() / BLOCK * BLOCK..slots.len())
            .chain(loose.iter().map(|&row| row as usize))
            .for_each(note);
    }

    /// The rows among which a handle's agent is, if it is alive. `starts` has the first row of each key.
    pub fn rows_for(&self, handle: Handle, starts: &[u32]) -> Option<Range<usize>> {
        let slot = handle.slot as usize;
        let home = self.homes.get(slot).filter(|_| self.generations[slot] == handle.generation)?;
        let at = (home & !ROW) as usize;
        Some(if home & ROW != 0 { at..at + 1 } else { starts[at] as usize..starts[at + 1] as usize })
    }
}
