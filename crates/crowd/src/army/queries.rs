//! Finding an army's agents by place and team.

use super::Army;
use crate::query::Region;
use crate::teams::Teams;
use crate::view::{AgentMut, AgentRef};

/// Each query is among the agents of `teams`: a [`Teams`], or one team's number. It reaches an agent's edge, sees each
/// once where it is now, and allocates nothing. A range or a box may be infinite. A NaN, an infinite point or a
/// negative range finds nothing. For thousands in a tick, [`combat`](Self::combat) is quicker.
impl<T: Copy> Army<T> {
    /// Visits every agent that touches the circle.
    #[inline]
    pub fn in_circle<'a>(
        &'a self,
        teams: impl Into<Teams>,
        center: impl Into<[f32; 2]>,
        radius: f32,
        visit: impl FnMut(AgentRef<'a, T>),
    ) {
        if let Some(region) = Region::circle(center.into(), radius) {
            self.crowd.search(region, teams.into(), visit);
        }
    }

    /// Visits every agent that touches the circle, to change it.
    #[inline]
    pub fn in_circle_mut(
        &mut self,
        teams: impl Into<Teams>,
        center: impl Into<[f32; 2]>,
        radius: f32,
        visit: impl FnMut(AgentMut<'_, T>),
    ) {
        if let Some(region) = Region::circle(center.into(), radius) {
            self.crowd.search_mut(region, teams.into(), visit);
            self.file_newcomers();
        }
    }

    /// Visits every agent that touches the box.
    #[inline]
    pub fn in_box<'a>(
        &'a self,
        teams: impl Into<Teams>,
        min: impl Into<[f32; 2]>,
        max: impl Into<[f32; 2]>,
        visit: impl FnMut(AgentRef<'a, T>),
    ) {
        if let Some(region) = Region::rectangle(min.into(), max.into()) {
            self.crowd.search(region, teams.into(), visit);
        }
    }

    /// Visits every agent that touches the box, to change it.
    #[inline]
    pub fn in_box_mut(
        &mut self,
        teams: impl Into<Teams>,
        min: impl Into<[f32; 2]>,
        max: impl Into<[f32; 2]>,
        visit: impl FnMut(AgentMut<'_, T>),
    ) {
        if let Some(region) = Region::rectangle(min.into(), max.into()) {
            self.crowd.search_mut(region, teams.into(), visit);
            self.file_newcomers();
        }
    }

    /// The agent whose edge is nearest to `from`, if that is within `range`. The lower slot wins a tie.
    pub fn nearest(
        &self,
        teams: impl Into<Teams>,
        from: impl Into<[f32; 2]>,
        range: f32,
    ) -> Option<AgentRef<'_, T>> {
        self.nearest_where(teams, from, range, |_| true)
    }

    /// As [`nearest`](Self::nearest), among the agents that `accept` returns `true` for. It is asked about each at most
    /// once.
    pub fn nearest_where<'a>(
        &'a self,
        teams: impl Into<Teams>,
        from: impl Into<[f32; 2]>,
        range: f32,
        accept: impl FnMut(&AgentRef<'a, T>) -> bool,
    ) -> Option<AgentRef<'a, T>> {
        self.crowd.nearest_among(teams.into(), from.into(), range, accept)
    }

    /// The first agent that a circle of this radius touches as it moves from `from` to `to`, and how far it got, from 0
    /// to 1. It passes through walls. The lower slot wins a tie.
    pub fn first_along(
        &self,
        teams: impl Into<Teams>,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
    ) -> Option<(AgentRef<'_, T>, f32)> {
        self.crowd.first_among(teams.into(), from.into(), to.into(), radius)
    }
}
