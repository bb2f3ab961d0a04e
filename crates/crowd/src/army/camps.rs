//! Keeps a squad's shape on the march, and centres it on the point that it was sent to.
//!
//! If all made for the point itself, they would narrow to a long drop, whose tip would stop on it. So they aim past it,
//! by a few times as much as their middle is still short.

use super::Army;
use crate::bytes::{Pull, Put, ensure};
use crate::order::{Aim, Order};
use crate::store::DEAD;
use crate::stored::PLACES;
use crate::tag::Tag;

/// The share of its disc that a gathered squad covers.
const GATHERED: f64 = 0.7;
const STEPS_A_COUNT: u32 = 8;
/// How many times as far past the point they aim as they are short of it, and at most how many of their camp's radii.
const LEAD: f64 = 3.0;
const LONGEST_LEAD: f64 = 8.0;
/// A group that is spread over more than this many of its camp's radii is no squad. Its members make for the point.
const SCATTERED: f64 = 2.0;
/// In its camp's radii. A squad has gathered when its middle is this near the point and it is spread no more than this.
/// A full disc's spread is 0.707.
const CENTRED: f64 = 0.2;
const TIGHT: f64 = 0.685;
const BOUNDS: f64 = 1.2;

/// Sums over some agents of their squared radii, and of those times their offsets from the point and the squares of these.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Tally {
    area: f64,
    offsets: [f64; 2],
    squares: f64,
}

impl Tally {
    const NONE: Self = Self { area: 0.0, offsets: [0.0; 2], squares: 0.0 };

    #[inline(always)]
    fn add(&mut self, offset: [f32; 2], radius: f32) {
        let ([x, y], area) = (offset.map(f64::from), f64::from(radius * radius));
        self.area += area;
        self.offsets = [self.offsets[0] + area * x, self.offsets[1] + area * y];
        self.squares += area * (x * x + y * y);
    }

    /// That of the disc which they would fill.
    fn radius(&self) -> f64 {
        (self.area / GATHERED).sqrt()
    }

    /// Their middle, and how far they are from that, as a root mean square.
    fn shape(&self) -> ([f64; 2], f64) {
        let [x, y] = self.offsets.map(|sum| sum / self.area);
        ([x, y], (self.squares / self.area - x * x - y * y).abs().sqrt())
    }
}

/// A group's, since it was last told to go somewhere.
#[derive(Clone, Copy)]
pub(super) struct Camp {
    arrived: Tally,
    /// At the last count.
    everyone: Tally,
    /// From the point to where they aim.
    pub lead: [f32; 2],
    /// All who are this near the point have arrived. It is 0 until the squad has gathered.
    bounds: f32,
}

impl Camp {
    pub const NONE: Self = Self { arrived: Tally::NONE, everyone: Tally::NONE, lead: [0.0; 2], bounds: 0.0 };

    pub fn welcome(&mut self, offset: [f32; 2], radius: f32) {
        self.arrived.add(offset, radius);
    }

    /// That of the disc which those who have arrived would fill.
    pub fn radius(&self) -> f32 {
        self.arrived.radius() as f32
    }

    /// How near the point a member of this radius has arrived, with nothing in its way.
    pub fn bounds_for(&self, radius: f32) -> f32 {
        if self.everyone.area <= f64::from(radius * radius) {
            return 0.5 * radius;
        }
        if self.lead == [0.0; 2] { self.bounds.max(0.5 * radius) } else { self.bounds }
    }

    fn review(&mut self) {
        if self.everyone.area == 0.0 {
            self.lead = [0.0; 2];
            self.bounds = 0.0;
            return;
        }
        let (([x, y], spread), radius) = (self.everyone.shape(), self.everyone.radius());
        let short = (x * x + y * y).sqrt();
        let times = LEAD.min(LONGEST_LEAD * radius / short);
        // Once half have come as near as they can, the rest close up on the point itself.
        let is_marching = spread < SCATTERED * radius && self.arrived.area < 0.5 * self.everyone.area;
        self.lead = if is_marching { [x, y].map(|part| (-times * part) as f32) } else { [0.0; 2] };
        let has_gathered = short < CENTRED * radius && spread < TIGHT * radius;
        self.bounds = if has_gathered { (BOUNDS * radius) as f32 } else { 0.0 };
    }

    pub fn store(&self, out: &mut Vec<u8>) {
        out.put([self.arrived, self.everyone]);
        out.put([self.lead[0], self.lead[1], self.bounds]);
    }

    pub fn read(from: &mut &[u8]) -> Option<Self> {
        let [arrived, everyone]: [Tally; 2] = from.pull()?;
        // The lead is at most a few of the camp's radii, so this keeps it finite whatever the other sums are.
        ensure([arrived, everyone].iter().all(|tally| (0.0..1e24).contains(&tally.area)))?;
        let lead = [from.pull_figure(PLACES)?, from.pull_figure(PLACES)?];
        Some(Self { arrived, everyone, lead, bounds: from.pull_figure(PLACES)? })
    }

    pub fn figures(&self) -> [f32; 8] {
        let (Tally { area, offsets, squares }, [x, y]) = (self.arrived, self.lead);
        [
            area as f32,
            offsets[0] as f32,
            offsets[1] as f32,
            squares as f32,
            x,
            y,
            self.bounds,
            self.everyone.area as f32,
        ]
    }
}

impl<T: Copy> Army<T> {
    pub(super) fn lead_squads(&mut self) {
        let (store, orders) = (&self.crowd.store, &mut self.orders);
        let (orders, camps) = (&orders.of_groups[..orders.used], &mut orders.camps[..orders.used]);
        if !self.tick.is_multiple_of(STEPS_A_COUNT)
            || !orders.iter().any(|order| matches!(order.aim, Aim::Go(_)))
        {
            return;
        }
        camps.iter_mut().for_each(|camp| camp.everyone = camp.arrived);
        let c = &store.columns;
        for (row, (tag, flags)) in store.roster.tags.iter().zip(&store.flags).enumerate() {
            if !tag.has(Tag::ARRIVED | Tag::OWN_ORDER)
                && flags & DEAD == 0
                && let Some(&Order { aim: Aim::Go(point), field: None }) = orders.get(tag.group())
            {
                camps[tag.group()].everyone.add([c.x[row] - point[0], c.y[row] - point[1]], c.radius[row]);
            }
        }
        for (camp, order) in camps.iter_mut().zip(orders) {
            if matches!(order, Order { aim: Aim::Go(_), field: None }) {
                camp.review();
            }
        }
    }
}
