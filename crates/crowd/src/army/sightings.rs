//! Where each agent is, by its slot. Where many chase, noting that for everyone costs less than finding each target
//! through its cell.

use crate::store::{DEAD, Store};
use crate::tag::Tag;

/// It is worth it when one agent in this many has an order of its own, as judged from one in `SAMPLED`.
const WORTH_NOTING: usize = 16;
const SAMPLED: usize = 37;

#[derive(Clone, Copy, Default)]
struct Sighting {
    at: [f32; 2],
    /// It is stale unless this is the latest.
    round: u32,
}

pub(super) struct Sightings {
    by_slot: Vec<Sighting>,
    /// Never 0, which marks the dead.
    round: u32,
}

impl Sightings {
    pub fn new(capacity: usize) -> Self {
        Self { by_slot: vec![Sighting::default(); capacity], round: 1 }
    }

    /// Forgets the last step's, and notes those that are awake if that is worth it.
    pub fn renew<T: Copy>(&mut self, store: &Store<T>) {
        if self.round == u32::MAX {
            self.by_slot.fill(Sighting::default());
            self.round = 0;
        }
        self.round += 1;
        let sampled = store.roster.tags[..store.rows()].iter().step_by(SAMPLED);
        if !store.roster.has_own_orders
            || sampled.filter(|tag| tag.has(Tag::OWN_ORDER)).count() * SAMPLED * WORTH_NOTING <= store.rows()
        {
            return;
        }
        let (places, by_slot, round) =
            (store.columns.x.iter().zip(&store.columns.y), &mut self.by_slot[..], self.round);
        for ((&slot, flags), (&x, &y)) in store.slot_of_row.iter().zip(&store.flags).zip(places) {
            by_slot[slot as usize] =
                Sighting { at: [x, y], round: if flags & DEAD == 0 { round } else { 0 } };
        }
    }

    /// Where the live agent in a slot was when this step began, if that was noted.
    #[inline(always)]
    pub fn of(&self, slot: u32) -> Option<[f32; 2]> {
        self.by_slot
            .get(slot as usize)
            .filter(|sighting| sighting.round == self.round)
            .map(|sighting| sighting.at)
    }
}
