//! Finding agents by place.
//!
//! The index offers candidates, and each is then tested where it is now. The tests are in `f64`, in which
//! no squared distance overflows.

use std::ops::Deref;

use crate::crowd::Crowd;
use crate::index::{Area, Index};
use crate::store::{DEAD, FILED, LOOSE, Store};
use crate::teams::Teams;
use crate::view::{AgentMut, AgentRef};

/// Every query reaches an agent's edge, sees each live agent once where it is now, and allocates nothing.
/// A range or a box may be infinite. A NaN, an infinite point or a negative range finds nothing.
impl<T: Copy> Crowd<T> {
    /// Visits every agent that touches the circle.
    #[inline]
    pub fn in_circle<'a>(&'a self, center: [f32; 2], radius: f32, visit: impl FnMut(AgentRef<'a, T>)) {
        if let Some(region) = Region::circle(center, radius) {
            self.search(region, Teams::ALL, visit);
        }
    }

    /// Visits every agent that touches the circle, to change it.
    #[inline]
    pub fn in_circle_mut(&mut self, center: [f32; 2], radius: f32, visit: impl FnMut(AgentMut<'_, T>)) {
        if let Some(region) = Region::circle(center, radius) {
            self.search_mut(region, Teams::ALL, visit);
        }
    }

    /// Visits every agent that touches the box.
    #[inline]
    pub fn in_box<'a>(&'a self, min: [f32; 2], max: [f32; 2], visit: impl FnMut(AgentRef<'a, T>)) {
        if let Some(region) = Region::rectangle(min, max) {
            self.search(region, Teams::ALL, visit);
        }
    }

    /// Visits every agent that touches the box, to change it.
    #[inline]
    pub fn in_box_mut(&mut self, min: [f32; 2], max: [f32; 2], visit: impl FnMut(AgentMut<'_, T>)) {
        if let Some(region) = Region::rectangle(min, max) {
            self.search_mut(region, Teams::ALL, visit);
        }
    }

    /// The agent whose edge is nearest to `from`, if that is within `range`. The lower slot wins a tie.
    pub fn nearest(&self, from: [f32; 2], range: f32) -> Option<AgentRef<'_, T>> {
        self.nearest_where(from, range, |_| true)
    }

    /// As [`nearest`](Self::nearest), among the agents that `accept` returns `true` for.
    /// It is asked about each agent at most once.
    pub fn nearest_where<'a>(
        &'a self,
        from: [f32; 2],
        range: f32,
        accept: impl FnMut(&AgentRef<'a, T>) -> bool,
    ) -> Option<AgentRef<'a, T>> {
        self.nearest_among(Teams::ALL, from, range, accept)
    }

    /// The first agent that a circle of this radius touches as it moves from `from` to `to`, and how
    /// far it got, from 0 to 1. The lower slot wins a tie.
    pub fn first_along(&self, from: [f32; 2], to: [f32; 2], radius: f32) -> Option<(AgentRef<'_, T>, f32)> {
        self.first_among(Teams::ALL, from, to, radius)
    }
}

impl<T: Copy> Crowd<T> {
    #[inline]
    pub(crate) fn search<'a>(&'a self, region: Region, teams: Teams, mut visit: impl FnMut(AgentRef<'a, T>)) {
        for (store, index) in self.tiers() {
            region.search(index, store, teams, |&mut store, row| visit(AgentRef { store, row }));
        }
    }

    #[inline]
    pub(crate) fn search_mut(
        &mut self,
        region: Region,
        teams: Teams,
        mut visit: impl FnMut(AgentMut<'_, T>),
    ) {
        for (store, index) in self.tiers_mut() {
            region.search(index, store, teams, |store, row| visit(AgentMut { store, row }));
        }
    }

    #[inline]
    fn candidates<'a>(
        &'a self,
        area: Area,
        margin: f64,
        teams: Teams,
        mut visit: impl FnMut(AgentRef<'a, T>),
    ) {
        for (store, index) in self.tiers() {
            candidates(index, store, area, margin, teams, |&mut store, row| visit(AgentRef { store, row }));
        }
    }

    pub(crate) fn nearest_among<'a>(
        &'a self,
        teams: Teams,
        from: [f32; 2],
        range: f32,
        mut accept: impl FnMut(&AgentRef<'a, T>) -> bool,
    ) -> Option<AgentRef<'a, T>> {
        let Region { area, margin: range } = Region::circle(from, range)?;
        let mut best = Best::NONE;
        // Rings of doubling radius, until one holds an answer or is as costly as looking at everyone.
        let (mut inner, mut outer) = (f64::NEG_INFINITY, f64::from(self.store.usual_radius));
        let grids =
            self.tiers().flat_map(|(store, index)| index.shelves().take(if store.is_army() { 4 } else { 1 }));
        let period = grids.fold(0.0, |period, shelf| shelf.grid.period().max(period));
        while best.found.is_none() && inner < range {
            let covers_table = 2.0 * outer > f64::from(period);
            outer = if covers_table { range } else { outer.min(range) };
            self.candidates(area, outer, teams, |agent| {
                let gap = distance_squared(area, agent.position()).sqrt() - f64::from(agent.radius());
                if inner < gap && gap <= outer && best.loses_to(gap, &agent) && accept(&agent) {
                    best.found = Some((agent, gap));
                }
            });
            (inner, outer) = (outer, 2.0 * outer);
        }
        best.found.map(|(agent, _)| agent)
    }

    pub(crate) fn first_among(
        &self,
        teams: Teams,
        from: [f32; 2],
        to: [f32; 2],
        radius: f32,
    ) -> Option<(AgentRef<'_, T>, f32)> {
        let (start, end) = (Region::circle(from, radius)?, Region::circle(to, radius)?);
        let (from, radius) = (start.area.min, start.margin);
        let travel = [end.area.min[0] - from[0], end.area.min[1] - from[1]];
        // Short pieces keep a diagonal's boxes small and let the search stop early. With few agents, one
        // box around it all is cheaper.
        let piece_length = 8.0 * f64::from(self.store.usual_radius) + 2.0 * radius;
        let pieces = (travel[0].abs().max(travel[1].abs()) / piece_length).ceil().max(1.0);
        let pieces = if pieces * 16.0 > self.len() as f64 { 1 } else { pieces as u32 };

        let mut best = Best::NONE;
        let mut near = from;
        for piece in 1..=pieces {
            let progress = f64::from(piece) / f64::from(pieces);
            let far = match piece == pieces {
                true => end.area.min,
                false => [0, 1].map(|axis| from[axis] + travel[axis] * progress),
            };
            let area = Area {
                min: [0, 1].map(|axis| near[axis].min(far[axis])),
                max: [0, 1].map(|axis| near[axis].max(far[axis])),
            };
            self.candidates(area, radius, teams, |agent| {
                let ([x, y], reach) = (agent.position().map(f64::from), f64::from(agent.radius()) + radius);
                if let Some(time) = first_touch([x - from[0], y - from[1]], travel, reach)
                    && best.loses_to(time, &agent)
                {
                    best.found = Some((agent, time));
                }
            });
            if best.found.is_some_and(|(_, time)| time < progress) {
                break;
            }
            near = far;
        }
        best.found.map(|(agent, time)| (agent, time as f32))
    }
}

/// All points within `margin` of a box: a circle, when the box is a point.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    area: Area,
    margin: f64,
}

impl Region {
    pub fn circle(centre: [f32; 2], radius: f32) -> Option<Self> {
        let is_valid = centre.iter().all(|v| v.is_finite()) && radius >= 0.0;
        is_valid.then(|| Self { area: Area::point(centre), margin: f64::from(radius) })
    }

    pub fn rectangle(min: [f32; 2], max: [f32; 2]) -> Option<Self> {
        let area = Area { min: min.map(f64::from), max: max.map(f64::from) };
        (min[0] <= max[0] && min[1] <= max[1]).then_some(Self { area, margin: 0.0 })
    }

    #[inline]
    pub fn search<T, S>(self, index: &Index, store: S, teams: Teams, mut visit: impl FnMut(&mut S, usize))
    where
        S: Deref<Target = Store<T>>,
    {
        candidates(index, store, self.area, self.margin, teams, |store, row| {
            let columns = &store.columns;
            let reach = self.margin + f64::from(columns.radius[row]);
            if distance_squared(self.area, [columns.x[row], columns.y[row]]) <= reach * reach {
                visit(store, row);
            }
        });
    }
}

/// Visits, once each, the rows of all live agents whose edge is within `margin` of the box, and some others.
/// `S` is a shared or an exclusive borrow of the store.
#[inline]
fn candidates<T, S>(
    index: &Index,
    mut store: S,
    area: Area,
    margin: f64,
    teams: Teams,
    mut visit: impl FnMut(&mut S, usize),
) where
    S: Deref<Target = Store<T>>,
{
    let mut offer = |store: &mut S, row: usize, flags: u8, wanted: u8| {
        if store.flags[row] & flags == wanted
            && (teams == Teams::ALL || teams.contains(store.tag(row).team()))
        {
            visit(store, row);
        }
    };
    // The loose go first, and the filed last among them, so that an agent that `visit` teleports is not met again.
    let (seen, strays) = (store.roster.newcomers.seen, store.roster.newcomers.strays.len());
    for i in 0..strays + store.loose.len() - seen {
        let row = if i < strays { store.roster.newcomers.strays[i] } else { store.loose[seen + i - strays] };
        offer(&mut store, row as usize, DEAD, 0);
    }
    if seen > 0 {
        for_each_filed(&mut store, area, margin, |store, row| offer(store, row, DEAD | FILED, FILED));
    }
    for shelf in index.shelves() {
        index.runs_near(shelf, area, margin + f64::from(shelf.radius) + f64::from(index.drift), |run| {
            for row in run.start as usize..run.end as usize {
                offer(&mut store, row, DEAD | LOOSE, 0);
            }
        });
    }
}

/// Visits the loose rows that were filed within `margin` of the box, and some others.
fn for_each_filed<T, S>(store: &mut S, area: Area, margin: f64, mut visit: impl FnMut(&mut S, usize))
where
    S: Deref<Target = Store<T>>,
{
    let seen = store.roster.newcomers.seen;
    let [left, top, right, bottom] = store.roster.newcomers.cells_near(area, margin);
    if i64::from(right - left + 1) * i64::from(bottom - top + 1) > seen as i64 {
        for i in 0..seen {
            let row = store.loose[i] as usize;
            visit(store, row);
        }
        return;
    }
    for cell in (top..=bottom).flat_map(|line| (left..=right).map(move |column| [column, line])) {
        let mut last = None;
        while let Some(row) = store.roster.newcomers.next_in(cell, last) {
            visit(store, row as usize);
            last = Some(row);
        }
    }
}

/// The agent with the lowest score so far.
struct Best<'a, T> {
    found: Option<(AgentRef<'a, T>, f64)>,
}

impl<T: Copy> Best<'_, T> {
    const NONE: Self = Self { found: None };

    #[inline]
    fn loses_to(&self, score: f64, agent: &AgentRef<T>) -> bool {
        self.found.is_none_or(|(best, least)| score < least || score == least && agent.slot() < best.slot())
    }
}

#[inline]
fn distance_squared(area: Area, point: [f32; 2]) -> f64 {
    let gap = |axis: usize| {
        let at = f64::from(point[axis]);
        let above_min = if at < area.min[axis] { area.min[axis] } else { at };
        at - if above_min > area.max[axis] { area.max[axis] } else { above_min }
    };
    gap(0) * gap(0) + gap(1) * gap(1)
}

/// When, from 0 to 1, a point that moves from the origin by `travel` first comes within `reach` of `centre`.
#[inline]
pub(crate) fn first_touch(centre: [f64; 2], travel: [f64; 2], reach: f64) -> Option<f64> {
    let dot = |a: [f64; 2], b: [f64; 2]| a[0] * b[0] + a[1] * b[1];
    if dot(centre, centre) <= reach * reach {
        return Some(0.0);
    }
    let (along, across) = (dot(centre, travel), centre[0] * travel[1] - centre[1] * travel[0]);
    let discriminant = reach * reach * dot(travel, travel) - across * across;
    if along <= 0.0 || discriminant < 0.0 {
        return None;
    }
    let time = (along - discriminant.sqrt()) / dot(travel, travel);
    (time <= 1.0).then_some(time.max(0.0))
}
