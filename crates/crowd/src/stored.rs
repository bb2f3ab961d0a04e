//! A crowd as bytes, without the game's own data. The layout belongs to version 1 of a snapshot.
//!
//! Whatever decides a later bit is stored, down to the order of rows, the dead among them, and the cell that each was
//! sorted into. What follows from that is worked out again, so bytes that pass the checks here cannot make a step panic.

use std::ops::RangeInclusive;

use crate::agent::{MASSES, MAX_SPEED, RADII};
use crate::bytes::{Pull, Put, ensure};
use crate::crowd::Crowd;
use crate::grid::Grid;
use crate::index::{Index, MIN_KEYS, Shelf};
use crate::lanes::{LANES, PADDING};
use crate::order::Order;
use crate::roster::Duty;
use crate::sort::counts_to_starts;
use crate::store::{DEAD, FILED, LOOSE, Store};
use crate::tag::Tag;

// These are wider than what may be spawned, since steps add to them and sizes are rounded up.
pub(crate) const PLACES: RangeInclusive<f32> = -2e36..=2e36;
pub(crate) const SIZES: RangeInclusive<f32> = 5e-5..=2e6;
const VELOCITIES: RangeInclusive<f32> = -1e15..=1e15;
/// In the order of `Columns::lasting`.
const COLUMNS: [RangeInclusive<f32>; 10] = [
    PLACES,
    PLACES,
    PLACES,
    PLACES,
    VELOCITIES,
    VELOCITIES,
    RADII,
    MASSES,
    -MAX_SPEED..=MAX_SPEED,
    0.0..=1e3,
];

// None of this is a stable interface: a game stores a crowd through `hotarubi::Restore`.
#[doc(hidden)]
impl<T: Copy> Crowd<T> {
    pub fn store_bodies(&self, out: &mut Vec<u8>) {
        for (store, index) in self.tiers() {
            index.store(out);
            store.store(out);
        }
        self.walls.store(out);
    }

    /// Takes what a crowd of the same capacity stored. Then each of the [`data_columns_mut`](Self::data_columns_mut) must
    /// be filled or, after any failure, the crowd cleared.
    pub fn restore_bodies(&mut self, from: &mut &[u8]) -> Option<()> {
        self.index.restore(from, self.store.capacity)?;
        self.store.restore(from, &self.index)?;
        if let Some(sleepers) = &mut self.sleepers {
            sleepers.index.restore(from, sleepers.store.capacity)?;
            sleepers.store.restore(from, &sleepers.index)?;
        } else {
            ensure(self.index.usual.radius == self.store.usual_radius)?;
        }
        self.check_slots()?;
        self.walls.restore(from)
    }

    pub fn data_columns(&self) -> impl Iterator<Item = &[T]> {
        self.tiers().map(|(store, _)| &store.data[..])
    }

    /// Each with the length that it must have.
    pub fn data_columns_mut(&mut self) -> impl Iterator<Item = (&mut Vec<T>, usize)> {
        self.tiers_mut().map(|(store, _)| (&mut store.data, store.flags.len()))
    }

    /// Makes it as new after a failure, which may have left any figure in it.
    pub fn discard(&mut self) {
        for (store, _) in self.tiers_mut() {
            store.columns.lasting().into_iter().for_each(|column| column.fill(1.0));
        }
        self.index.usual.radius = self.store.usual_radius;
        self.clear();
    }

    /// Every slot must be one thing: a row's, a sleeper's or free.
    fn check_slots(&mut self) -> Option<()> {
        let Store { slots, flags, .. } = &mut self.store;
        let dead = flags.iter().filter(|&flags| flags & DEAD != 0).count();
        // The dead own the top of the stack. Each is revived for a moment, so that none is counted twice.
        let first_dead = slots.free.len().checked_sub(dead)?;
        for was_dead in [true, false] {
            for place in first_dead..slots.free.len() {
                let flags = flags.get_mut(slots.row_of_dead(slots.free[place])?)?;
                ensure((*flags & DEAD != 0) == was_dead)?;
                *flags ^= DEAD;
            }
        }
        let mut count = flags.len() + first_dead;
        for place in 0..first_dead {
            slots.claim_elsewhere(slots.free[place])?;
        }
        if let Some(sleepers) = &self.sleepers {
            let rows = sleepers.store.slot_of_row.iter().zip(&sleepers.store.flags);
            let live = rows.filter(|(_, flags)| *flags & DEAD == 0).map(|(slot, _)| slot);
            for &slot in live.chain(&sleepers.store.slots.free) {
                slots.claim_elsewhere(slot)?;
                count += 1;
            }
        }
        ensure(count == slots.count())
    }
}

impl Index {
    fn store(&self, out: &mut Vec<u8>) {
        for shelf in self.shelves() {
            out.put(shelf.grid.size);
            out.put([shelf.grid.scale[0], shelf.grid.scale[1], shelf.radius]);
        }
        out.put(self.drift);
        out.put_list(&self.keys[..self.live_rows()]);
    }

    fn restore(&mut self, from: &mut &[u8], capacity: usize) -> Option<()> {
        let mut key_count = 0;
        for shelf in [&mut self.usual, &mut self.giants].into_iter().chain(self.extra.iter_mut().flatten()) {
            let size = from.pull_count(self.starts.len() - LANES - 1 - key_count as usize)? as u32;
            ensure(size.is_power_of_two() && size >= MIN_KEYS)?;
            let mut grid = Grid::new(1.0, size);
            from.pull_figures(&mut grid.scale, 1e-8..=1e5)?;
            *shelf = Shelf { grid, first_key: key_count, radius: from.pull_figure(0.0..=*SIZES.end())? };
            key_count += size;
        }
        self.drift = from.pull_figure(0.0..=f32::MAX)?;
        let keys = &mut self.keys[..from.pull_count(capacity)?];
        from.pull_all(keys)?;
        let is_sorted =
            keys.iter().zip(keys.iter().skip(1)).fold(true, |fit, (key, next)| fit & (key <= next));
        ensure(is_sorted && keys.last().is_none_or(|&last| last < key_count))?;

        let starts = &mut self.starts[..=key_count as usize];
        starts.fill(0);
        for &key in &*keys {
            starts[key as usize] += 1;
        }
        counts_to_starts(&mut starts[..key_count as usize], 0);
        starts[key_count as usize] = keys.len() as u32;
        Some(())
    }
}

impl<T: Copy> Store<T> {
    fn store(&self, out: &mut Vec<u8>) {
        let (rows, c) = (self.rows(), &self.columns);
        out.put(self.usual_radius);
        self.slots.store(out);
        out.put_list(&self.flags);
        out.put_list(&self.slot_of_row);
        out.put_list(&self.loose);
        for column in [
            &c.x,
            &c.y,
            &c.previous_x,
            &c.previous_y,
            &c.velocity_x,
            &c.velocity_y,
            &c.radius,
            &c.mass,
            &c.speed,
            &c.pressure,
        ] {
            out.put_all(&column[..rows]);
        }
        if self.is_army() {
            self.store_roster(out);
        }
    }

    fn restore(&mut self, from: &mut &[u8], index: &Index) -> Option<()> {
        self.data.clear();
        self.roster.clear();
        self.usual_radius = from.pull_figure(SIZES)?;
        self.slots.restore(from, self.capacity)?;
        from.pull_list(&mut self.flags, self.capacity)?;
        let (rows, sorted) = (self.rows(), index.live_rows());
        from.pull_list(&mut self.slot_of_row, rows)?;
        from.pull_indices(&mut self.loose, rows)?;
        ensure(self.slot_of_row.len() == rows && sorted <= rows)?;
        self.check_loose(sorted)?;
        for (column, range) in self.columns.lasting().into_iter().zip(COLUMNS) {
            from.pull_figures(&mut column[..rows], range)?;
            column[rows..][..PADDING].fill(1.0);
        }
        for (row, (&slot, &flags)) in self.slot_of_row.iter().zip(&self.flags).enumerate() {
            if flags & DEAD != 0 && self.roster.is_asleep {
                // Its slot may have woken, and be the other store's.
                ensure((slot as usize) < self.slots.count())?;
            } else {
                self.slots.claim(slot, row, (flags & (DEAD | LOOSE) == 0).then(|| index.keys[row]))?;
            }
        }
        self.live = self.flags.iter().filter(|&flags| flags & DEAD == 0).count();
        if self.is_army() {
            return self.restore_roster(from);
        }
        let is_giant = |(&radius, flags): (&f32, &u8)| (radius > self.usual_radius) & (flags & DEAD == 0);
        self.giants = self.columns.radius.iter().zip(&self.flags).filter(|&agent| is_giant(agent)).count();
        Some(())
    }

    /// The list must name each loose row once, and every row that the index has not sorted must be one.
    fn check_loose(&mut self, sorted: usize) -> Option<()> {
        let flagged = self.flags.iter().filter(|&flags| flags & LOOSE != 0).count();
        ensure(flagged == self.loose.len() && self.flags[sorted..].iter().all(|flags| flags & LOOSE != 0))?;
        for was_loose in [true, false] {
            for &row in &self.loose {
                let flags = &mut self.flags[row as usize];
                ensure((*flags & LOOSE != 0) == was_loose)?;
                *flags ^= LOOSE;
            }
        }
        Some(())
    }

    fn store_roster(&self, out: &mut Vec<u8>) {
        let roster = &self.roster;
        out.put_all(&roster.tags[..self.rows()]);
        for row in 0..self.rows() {
            let Duty { post: [x, y], glide, .. } = *self.duty(row);
            out.put([x, y, glide]);
            if let Some(order) = self.own_order(row) {
                out.put(order.to_bits());
            }
        }
        out.put(u8::from(roster.has_own_orders));
        out.put_list(&roster.stirred);
        out.put_count(roster.newcomers.seen);
        if roster.newcomers.seen > 0 {
            out.put(roster.newcomers.side);
            out.put_list(&roster.newcomers.strays);
        }
    }

    fn restore_roster(&mut self, from: &mut &[u8]) -> Option<()> {
        let rows = self.rows();
        from.pull_all(&mut self.roster.tags[..rows])?;
        self.roster.tags[rows..][..PADDING].fill(Tag(0));
        for row in 0..rows {
            let post = [from.pull_figure(PLACES)?, from.pull_figure(PLACES)?];
            *self.duty_mut(row) = Duty { post, glide: from.pull_figure(-1e4..=1e4)?, order: Order::REST };
            if self.tag(row).has(Tag::OWN_ORDER) {
                self.give_order(row, Order::from_bits(from.pull()?).filter(Order::is_valid)?);
            }
            if self.flags[row] & DEAD == 0 {
                self.count_in(row);
            }
        }
        self.roster.has_own_orders = from.pull_flag()?;
        from.pull_indices(&mut self.roster.stirred, rows)?;

        let (newcomers, c) = (&mut self.roster.newcomers, &self.columns);
        newcomers.seen = from.pull_count(self.loose.len())?;
        if newcomers.seen > 0 {
            newcomers.side = from.pull_figure(*SIZES.start()..=1e8)?;
            from.pull_indices(&mut newcomers.strays, rows)?;
        }
        for &row in &self.loose[..newcomers.seen] {
            let at = row as usize;
            if self.flags[at] & FILED != 0 {
                ensure(newcomers.file(row, [c.x[at], c.y[at]], c.radius[at]))?;
            }
        }
        Some(())
    }
}
