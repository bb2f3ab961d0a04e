//! What an agent decides by looking around it: that it has arrived, may sleep, must get past another, or is wedged.
//!
//! A quarter of the rows look on each step, and only those that are blocked search for a neighbour.

use std::ops::Range;

use wide::f32x4;

use super::Army;
use super::camps::Camp;
use super::orders::{Guide, NO_BRAKING};
use super::steering::has;
use crate::lanes::{LANES, before, load, rows_from};
use crate::order::{Aim, Order};
use crate::query::Region;
use crate::store::DEAD;
use crate::tag::Tag;
use crate::teams::Teams;
use crate::view::AgentRef;
use crate::walls::{digest, length};

const STEPS_A_LOOK: u32 = 4;
/// Rows that have a bit each in a `u64`.
const BLOCK: usize = 64;
/// In radii a second. Slower than this, an agent at rest counts as still.
pub(super) const STILL: f32 = 0.1;
const BLOCKED: Slowness = Slowness { share_of_speed: 0.3, radii_a_second: 5.0 };
const CREEPING: Slowness = Slowness { share_of_speed: 0.12, radii_a_second: 2.0 };
/// In looks.
const WAIT_TO_SLEEP: u32 = 6;
const WAIT_TO_SEARCH: u32 = 2;
const WAIT_TO_SQUEEZE: u32 = 2;
const WAIT_TO_ARRIVE: u32 = 6;
const LONG_WAIT: u32 = 15;
const SQUEEZE_LOOKS: u32 = 8;
/// The share of its radius that others meet. It is a power of two, so that the radius comes back exactly.
pub(super) const SQUEEZED: f32 = 0.5;
/// The steps for which one draw says who squeezes.
const DRAW_STEPS: u32 = 24;

/// An agent is this slow while its pace is under both figures.
struct Slowness {
    share_of_speed: f32,
    radii_a_second: f32,
}

impl Slowness {
    #[inline(always)]
    fn paces(&self, speeds: f32x4, radii: f32x4) -> f32x4 {
        (self.share_of_speed * speeds.abs()).fast_min(self.radii_a_second * radii)
    }

    #[inline(always)]
    fn pace<T: Copy>(&self, agent: AgentRef<T>) -> f32 {
        self.paces(f32x4::splat(agent.speed()), f32x4::splat(agent.radius())).to_array()[0]
    }
}

impl<T: Copy> Army<T> {
    pub(super) fn look_around(&mut self) {
        let (rows, turn) = (self.crowd.store.rows(), (self.tick % STEPS_A_LOOK) as usize);
        let may_cross = self.orders.may_cross() || self.crowd.store.roster.has_own_orders;
        let may_jam = may_cross || !self.crowd.walls.all.is_empty();
        self.steps_of_squeezing = self.steps_of_squeezing.saturating_sub(1);
        let quarter = rows.div_ceil(STEPS_A_LOOK as usize);
        let rows = turn * quarter..rows.min((turn + 1) * quarter);
        for first in rows.clone().step_by(BLOCK) {
            let mut lookers = self.lookers(first..rows.end.min(first + BLOCK), may_jam);
            while lookers != 0 {
                let row = first + lookers.trailing_zeros() as usize;
                lookers &= lookers - 1;
                if self.crowd.store.flags[row] & DEAD == 0 {
                    self.take_look(row, may_cross);
                }
            }
        }
    }

    #[inline]
    fn take_look(&mut self, row: usize, may_cross: bool) {
        let (was, order) = (self.crowd.store.tag(row), self.guide().order(row));
        let tag = self.look(row, order, may_cross);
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
        }
    }

    /// A bit for each row that has cause to look. Most are simply on their way.
    #[inline]
    fn lookers(&self, rows: Range<usize>, may_jam: bool) -> u64 {
        let (store, mut lookers) = (&self.crowd.store, 0);
        let (c, tags) = (&store.columns, &store.roster.tags);
        for first in rows.clone().step_by(LANES) {
            let tags: [Tag; LANES] =
                bytemuck::pod_read_unaligned(bytemuck::cast_slice(&tags[first..][..LANES]));
            let course = |lane: usize| bytemuck::cast(self.orders.courses[tags[lane].group()]);
            let [point_x, point_y, sign, braking] =
                f32x4::transpose([course(0), course(1), course(2), course(3)]);
            let is_carefree = !has(tags, Tag::MOOD) & braking.simd_eq(f32x4::splat(NO_BRAKING));
            if !may_jam && is_carefree.all() {
                continue;
            }
            let [x, y, vx, vy, speed, radius] =
                [&c.x, &c.y, &c.velocity_x, &c.velocity_y, &c.speed, &c.radius]
                    .map(|column| load(column, first));
            let (aim_x, aim_y) = (point_x + sign * x, point_y + sign * y);
            let least = BLOCKED.paces(speed, radius);
            let is_under_way = braking.simd_gt(f32x4::ZERO)
                & (aim_x * aim_x + aim_y * aim_y).simd_gt(radius * radius)
                & (vx * vx + vy * vy).simd_gt(least * least)
                & !has(tags, Tag::MOOD | Tag::OWN_ORDER);
            let is_spared =
                is_under_way | has(tags, Tag::GLIDES) | if may_jam { f32x4::ZERO } else { is_carefree };
            let looks = before(rows_from(first as u32), rows.end as u32) & !is_spared;
            lookers |= u64::from(looks.to_bitmask()) << (first - rows.start);
        }
        lookers
    }

    /// Multiplies the radii of those that squeeze, if there may be any.
    pub(super) fn scale_squeezers(&mut self, factor: f32) {
        let store = &mut self.crowd.store;
        let rows = if self.steps_of_squeezing == 0 { 0 } else { store.rows() };
        for (radius, tag) in store.columns.radius[..rows].iter_mut().zip(&store.roster.tags) {
            *radius *= if tag.has(Tag::SQUEEZES) { factor } else { 1.0 };
        }
    }

    #[inline]
    fn look(&self, row: usize, order: Order, may_cross: bool) -> Tag {
        let (guide, me) = (self.guide(), AgentRef { store: &self.crowd.store, row });
        let mut tag = guide.tags[row];
        let (pace, waited) = (length(me.velocity()), tag.get(Tag::WAIT) + 1);
        if tag.has(Tag::ARRIVED) || matches!(order.aim, Aim::Rest | Aim::Hold) {
            let waited = if pace < STILL * me.radius() { waited } else { 0 };
            let tag = tag.without(Tag::SQUEEZES | Tag::SIDESTEP).with(Tag::WAIT, waited);
            return tag.with(Tag::DROWSY, (waited >= WAIT_TO_SLEEP).into());
        }
        if let Aim::Chase(target) = order.aim
            && guide.position_of(target).is_none()
        {
            return tag.without(Tag::OWN_ORDER | Tag::MOOD);
        }
        if let Aim::Go(point) = order.aim
            && distance(point, me.position()) < self.camp_of(tag).bounds_for(me.radius())
        {
            return arrived(tag);
        }
        tag = match tag.get(Tag::SQUEEZES) {
            0 | 1 => tag.without(Tag::SQUEEZES | Tag::SIDESTEP),
            looks => tag.with(Tag::SQUEEZES, looks - 1),
        };
        if tag.has(Tag::SQUEEZES) && may_cross {
            tag = self.give_way(guide, me, tag);
        }
        if pace >= BLOCKED.pace(me) {
            return tag.without(Tag::WAIT);
        }
        tag = tag.with(Tag::WAIT, waited);
        if waited >= WAIT_TO_SEARCH && !matches!(order.aim, Aim::Chase(_)) {
            // One that has waited long is deep in a queue, and seldom needs to search.
            let every = if tag.get(Tag::WAIT) < LONG_WAIT { 4 } else { 8 };
            let is_due = (me.slot() as u32).wrapping_add(self.tick / STEPS_A_LOOK) & (every - 1) == 0;
            // A squad that stopped at its first check would stand as the long drop that it came in.
            let has_closed_up = waited > WAIT_TO_ARRIVE && pace < CREEPING.pace(me);
            let may_settle = tag.has(Tag::OWN_ORDER) && has_closed_up || waited > LONG_WAIT && is_due;
            if has_closed_up && self.is_in_the_gathering(me, tag, order)
                || may_settle && self.is_as_near_as_can_be(guide, me, order)
            {
                return arrived(tag);
            } else if may_cross && is_due && !tag.has(Tag::SQUEEZES) {
                tag = self.give_way(guide, me, tag);
            }
        }
        if waited >= WAIT_TO_SQUEEZE && self.is_wedged(guide, me, tag) {
            tag = tag.with(Tag::SQUEEZES, SQUEEZE_LOOKS);
        }
        tag
    }

    /// One with an order of its own camps alone.
    fn camp_of(&self, tag: Tag) -> &Camp {
        if tag.has(Tag::OWN_ORDER) { &Camp::NONE } else { &self.orders.camps[tag.group()] }
    }

    /// Two agents that wedge each other in a door would stay so for ever, unless one squeezes by. It takes a draw to
    /// break the tie. By a wall's flat side an agent is more often just in a queue, so there the draw is longer,
    /// and one that walks straight at it has none.
    fn is_wedged(&self, guide: Guide, me: AgentRef<T>, tag: Tag) -> bool {
        let draw = digest(digest(me.slot() as u64, self.tick / DRAW_STEPS), 0) >> 59;
        let mut is_wedged = false;
        if draw < 16 && !self.crowd.walls.all.is_empty() {
            self.crowd.walls.against(tag.pass()).within(me.position(), 1.05 * me.radius(), |wall, _| {
                let (way, normal) = (guide.heading(me.row).0, wall.gap(me.position()).normal);
                let is_slanting = way[0] * normal[0] + way[1] * normal[1] > -0.8;
                is_wedged |= wall.is_round_toward(me.position()) || draw == 0 && is_slanting;
            });
        }
        is_wedged
    }

    /// Whether it is within the disc that those of its group who have arrived would fill. Going by that, and not by who
    /// it touches, makes a column gather into a round camp.
    fn is_in_the_gathering(&self, me: AgentRef<T>, tag: Tag, order: Order) -> bool {
        let Aim::Go(point) = order.aim else { return false };
        let camp = self.camp_of(tag);
        let aim = [point[0] + camp.lead[0], point[1] + camp.lead[1]];
        let is_inside = distance(point, me.position()) < camp.radius() + 2.0 * me.radius()
            || distance(aim, me.position()) < me.radius();
        is_inside && self.cast(me.layer(), me.position(), point, 0.0).is_none()
    }

    /// Whether an agent that is blocked on its way to a point has those who got there first ahead of it.
    fn is_as_near_as_can_be(&self, guide: Guide, me: AgentRef<T>, order: Order) -> bool {
        let Aim::Go(point) = order.aim else { return false };
        let (way, _) = guide.heading(me.row);
        let (mut meets_comrade, mut meets_stranger) = (false, false);
        self.for_each_ahead(me, way, |other| {
            let (tag, its_order) =
                (other.store.tag(other.row), other.order().unwrap_or(self.order_of(other.group())));
            let rests = tag.has(Tag::ARRIVED) || matches!(its_order.aim, Aim::Rest | Aim::Hold);
            meets_comrade |= rests && its_order.aim == order.aim;
            meets_stranger |= rests;
        });
        if meets_comrade {
            return true;
        }
        // The first to arrive may find the point taken, by others who reach all the way from here.
        let walls = self.crowd.walls.against(guide.tags[me.row].pass());
        if meets_stranger {
            let is_taken = |share: f32| {
                let spot =
                    [0, 1].map(|axis| me.position()[axis] + (point[axis] - me.position()[axis]) * share);
                self.crowd
                    .nearest_where(spot, 2.0 * me.radius(), |other| other.layer() == me.layer())
                    .is_some()
            };
            return [1.0, 0.75, 0.5, 0.25].into_iter().all(is_taken);
        }
        let mut is_at_its_wall = false;
        walls.within(me.position(), 1.1 * me.radius(), |wall, _| {
            is_at_its_wall |= wall.is_within(point, me.radius())
        });
        is_at_its_wall
    }

    /// An agent that meets another head on keeps to its right, and squeezes past.
    fn give_way(&self, guide: Guide, me: AgentRef<T>, mut tag: Tag) -> Tag {
        let (way, left) = guide.heading(me.row);
        // Near its point, those who face it are only on the far side of that.
        if left < 4.0 * me.radius() {
            return tag;
        }
        self.for_each_ahead(me, way, |other| {
            if !other.store.roster.is_asleep && !guide.tags[other.row].has(Tag::ARRIVED) {
                // One that has come to fight is not to be slipped past.
                if matches!(guide.order(other.row).aim, Aim::Chase(_)) {
                    return;
                }
                let (its_way, _) = guide.heading(other.row);
                if way[0] * its_way[0] + way[1] * its_way[1] < -0.5 {
                    tag = tag.with(Tag::SIDESTEP, 1).with(Tag::SQUEEZES, SQUEEZE_LOOKS);
                }
            }
        });
        tag
    }

    /// Visits those that it could collide with, and that touch its front.
    fn for_each_ahead<'a>(&'a self, me: AgentRef<T>, way: [f32; 2], mut visit: impl FnMut(AgentRef<'a, T>)) {
        let (at, radius) = (me.position(), me.radius());
        let Some(front) =
            Region::circle([0, 1].map(|axis| at[axis] + way[axis] * 0.6 * radius), 0.75 * radius)
        else {
            return;
        };
        self.crowd.search(front, Teams::ALL, |other| {
            if other.slot() != me.slot() && other.layer() == me.layer() {
                visit(other);
            }
        });
    }
}

fn arrived(tag: Tag) -> Tag {
    tag.without(Tag::MOOD).with(Tag::ARRIVED, 1)
}

fn distance(from: [f32; 2], to: [f32; 2]) -> f32 {
    length([to[0] - from[0], to[1] - from[1]])
}
