//! Contacts of agents too large for the fine grid.
//!
//! Each giant scans the cells that it covers for smaller agents, and moves both sides of every contact.

use std::ops::Range;

use wide::f32x4;

use crate::contacts::{DEPTH_SCALE, Pushes, STIFFNESS, Source, Target};
use crate::index::{Area, Index};
use crate::lanes::{LANES, before, largest, load, rows_from, store, sum};

/// What six equal neighbours ask of an agent in all, each pushing it by half their overlap. A light giant
/// has many more, and would overshoot if it obeyed them all in full.
const USUAL_SHARES: f32 = 3.0;

/// Adds the giants' contacts to a target that already holds all the others.
pub(crate) fn pass(source: Source, target: &mut Target, index: &Index) {
    let source = source.with_equal_lengths();
    for row in index.rows(&index.giants) {
        let mut giant = Giant { row, pushes: Pushes::default(), shares: f32x4::ZERO, overlap: f32x4::ZERO };
        let at = row as usize;
        let (centre, radius) = (Area::point([source.x[at], source.y[at]]), source.radius[at]);
        index.runs_near(&index.usual, centre, f64::from(radius + index.usual.radius), |run| {
            giant.meet(source, target, run);
        });
        index.runs_near(&index.giants, centre, f64::from(2.0 * radius), |run| {
            giant.meet(source, target, run);
        });
        let scale = STIFFNESS * DEPTH_SCALE / (sum(giant.shares) / USUAL_SHARES).max(1.0);
        target.x[at] += sum(giant.pushes.x) * scale;
        target.y[at] += sum(giant.pushes.y) * scale;
        // A giant is pushed by many at once, so its pressure counts them all. Otherwise it would lean on
        // lighter agents until they were crushed.
        let share = sum(giant.shares).min(0.5);
        let pressure = largest(giant.pushes.pressure).max(largest(giant.overlap) * share);
        target.pressure[at] = target.pressure[at].max(pressure * DEPTH_SCALE);
    }
    // As with usual agents, a limit on each pass keeps a pile from exploding.
    for row in index.rows(&index.giants).map(|row| row as usize) {
        let limit = source.radius[row];
        target.x[row] = target.x[row].clamp(source.x[row] - limit, source.x[row] + limit);
        target.y[row] = target.y[row].clamp(source.y[row] - limit, source.y[row] + limit);
    }
}

struct Giant {
    row: u32,
    pushes: Pushes,
    /// The part of each overlap that falls to the giant, summed over its contacts.
    shares: f32x4,
    /// The deepest overlap, whoever gives way.
    overlap: f32x4,
}

impl Giant {
    #[inline(always)]
    fn meet(&mut self, source: Source, target: &mut Target, run: Range<u32>) {
        let me = source.one(self.row);
        for first in run.clone().step_by(LANES) {
            let (others, rows) = (source.four(first), rows_from(first));
            // Each pair belongs to its larger agent, or between equals to the later row.
            let tied = others.radius.simd_eq(me.radius) & before(rows, self.row);
            let mine = (others.radius.simd_lt(me.radius) | tied) & before(rows, run.end);
            let contacts = me.contact(&others).only(mine);
            self.pushes.add(&contacts, others.mass);
            let total_mass = me.mass + others.mass;
            self.shares += (others.mass / total_mass) & contacts.depth.simd_gt(f32x4::ZERO);
            self.overlap = self.overlap.fast_max(contacts.depth * total_mass);

            let (at, pressure) = (first as usize, contacts.depth * me.mass * DEPTH_SCALE);
            store(target.x, at, load(target.x, at) - contacts.dx * pressure * STIFFNESS);
            store(target.y, at, load(target.y, at) - contacts.dy * pressure * STIFFNESS);
            store(target.pressure, at, load(target.pressure, at).fast_max(pressure));
        }
    }
}
