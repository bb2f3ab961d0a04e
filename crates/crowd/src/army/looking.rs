//! Who looks when. A quarter of the rows do on each step, as if one after another.

use std::mem::take;
use std::ops::Range;

use super::Army;
use super::looks::{Outlook, STEPS_A_LOOK};
use crate::lanes::rows_in;
use crate::order::Aim;
use crate::store::DEAD;
use crate::tag::Tag;
use crate::threads::BLOCK;

/// What one agent's look may read of another's tag.
const HEEDED: u32 = Tag::ARRIVED | Tag::OWN_ORDER;

/// What threads have made of a block's looks, with a bit for each row.
#[derive(Clone, Copy, Default)]
pub(super) struct Glance {
    /// Those that they could not take.
    left: u64,
    /// Those that they took, and that squeeze.
    squeezers: u64,
}

impl<T: Copy + Sync> Army<T> {
    pub(super) fn look_around(&mut self) {
        let (rows, turn) = (self.crowd.store.rows(), (self.tick % STEPS_A_LOOK) as usize);
        let may_cross = self.orders.may_cross() || self.crowd.store.roster.has_own_orders;
        self.steps_of_squeezing = self.steps_of_squeezing.saturating_sub(1);
        let quarter = rows.div_ceil(STEPS_A_LOOK as usize);
        let rows = rows.min(turn * quarter)..rows.min((turn + 1) * quarter);
        let mut next = rows.start;
        if self.crowd.threads.worth(rows.len()) > 1 {
            next = self.look_on_threads(rows.clone(), may_cross);
        }
        for first in (next..rows.end).step_by(BLOCK) {
            let lookers = self.outlook(may_cross).lookers(first..rows.end.min(first + BLOCK));
            for row in rows_in(first, lookers) {
                self.take_look(row, may_cross);
            }
        }
    }

    /// Threads take the looks that no earlier one can change and no later one heeds, and then the rest are taken in
    /// order. All that supposes that no camp grows, so it stops at the first that does. Returns the next row to look.
    fn look_on_threads(&mut self, rows: Range<usize>, may_cross: bool) -> usize {
        self.take_lone_looks(rows.clone(), may_cross);
        for (block, first) in rows.clone().step_by(BLOCK).enumerate() {
            let Glance { left, squeezers } = self.glances[block];
            let mut next = first;
            for row in rows_in(first, left) {
                self.keep_lone_looks(rows.start, next..row, squeezers >> (next - first));
                next = row + 1;
                if self.take_look(row, may_cross) {
                    return next;
                }
            }
            self.keep_lone_looks(
                rows.start,
                next..rows.end.min(first + BLOCK),
                squeezers.unbounded_shr((next - first) as u32),
            );
        }
        rows.end
    }

    /// `squeezers` has a bit for each row from the first of `rows`.
    #[inline(always)]
    fn keep_lone_looks(&mut self, first_looker: usize, rows: Range<usize>, squeezers: u64) {
        if (squeezers.trailing_zeros() as usize) < rows.len() {
            self.steps_of_squeezing = 2 * STEPS_A_LOOK;
        }
        let roster = &mut self.crowd.store.roster;
        roster.tags[rows.clone()]
            .copy_from_slice(&roster.spare_tags[rows.start - first_looker..][..rows.len()]);
    }

    #[inline(always)]
    fn outlook(&self, may_cross: bool) -> Outlook<'_> {
        Outlook { guide: self.guide(), walls: &self.crowd.walls, tick: self.tick, may_cross }
    }

    /// Leaves the new tags in `spare_tags`, and what became of each block in `glances`.
    fn take_lone_looks(&mut self, rows: Range<usize>, may_cross: bool) {
        let (mut tags, mut glances) =
            (take(&mut self.crowd.store.roster.spare_tags), take(&mut self.glances));
        let (outlook, threads, blocks) =
            (self.outlook(may_cross), &self.crowd.threads, rows.len().div_ceil(BLOCK));
        let columns = (&mut glances[..blocks], &mut tags.as_chunks_mut::<BLOCK>().0[..blocks]);
        threads.share(threads.worth(rows.len()), [blocks, 4], columns, |blocks, (glances, tags)| {
            for (block, (glance, tags)) in blocks.zip(glances.iter_mut().zip(tags)) {
                let first = rows.start + block * BLOCK;
                *glance = outlook.glance(self, first..rows.end.min(first + BLOCK), tags);
            }
        });
        self.crowd.store.roster.spare_tags = tags;
        self.glances = glances;
    }

    /// Says whether it has joined a camp.
    #[inline]
    fn take_look(&mut self, row: usize, may_cross: bool) -> bool {
        if self.crowd.store.flags[row] & DEAD != 0 {
            return false;
        }
        let (was, order) = (self.crowd.store.tag(row), self.guide().order(row));
        let tag = self.outlook(may_cross).look(row, order, self, true).expect("it is its turn");
        self.crowd.store.roster.tags[row] = tag;
        if tag.has(Tag::SQUEEZES) {
            self.steps_of_squeezing = 2 * STEPS_A_LOOK;
        }
        if let Aim::Go(point) = order.aim
            && tag.has(Tag::ARRIVED)
            && !was.has(Tag::ARRIVED | Tag::OWN_ORDER)
        {
            let c = &self.crowd.store.columns;
            self.orders.camps[tag.group()].welcome([c.x[row] - point[0], c.y[row] - point[1]], c.radius[row]);
            return true;
        }
        false
    }

    /// Multiplies the radii of those that squeeze, if there may be any.
    pub(super) fn scale_squeezers(&mut self, factor: f32) {
        let store = &mut self.crowd.store;
        let rows = if self.steps_of_squeezing == 0 { 0 } else { store.rows() };
        let tags = &store.roster.tags;
        self.crowd.threads.each(rows, &mut store.columns.radius[..], |rows, radii| {
            for (radius, tag) in radii.iter_mut().zip(&tags[rows]) {
                *radius *= if tag.has(Tag::SQUEEZES) { factor } else { 1.0 };
            }
        });
    }
}

impl Outlook<'_> {
    /// Takes a block's lone looks, and fills `tags` with what all of its tags then are.
    fn glance<T: Copy>(&self, army: &Army<T>, rows: Range<usize>, tags: &mut [Tag; BLOCK]) -> Glance {
        tags[..rows.len()].copy_from_slice(&self.guide.tags[rows.clone()]);
        let mut glance = Glance::default();
        for row in rows_in(rows.start, self.lookers(rows.clone()))
            .filter(|&row| self.guide.awake.flags[row] & DEAD == 0)
        {
            let place = row - rows.start;
            match self.look(row, self.guide.order(row), army, false) {
                Some(tag) if (tag.0 ^ tags[place].0) & HEEDED == 0 => {
                    tags[place] = tag;
                    glance.squeezers |= u64::from(tag.has(Tag::SQUEEZES)) << place;
                }
                _ => glance.left |= 1 << place,
            }
        }
        glance
    }
}
