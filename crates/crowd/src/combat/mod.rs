//! Fighting in bulk: every agent's nearest enemy, those that touch, and thousands of shots. What they do to each other
//! is the game's to say.

mod census;
mod nearest;
mod search;

use std::ops::Range;

use crate::agent::{Handle, is_position};
use crate::army::{Army, WallId};
use crate::crowd::Crowd;
use crate::query::first_touch;
use crate::store::{DEAD, Store};
use crate::teams::{Layer, Teams};
use crate::view::{AgentMut, AgentRef};
pub(crate) use census::Census;
use census::{ASLEEP, Band};
use nearest::{Nearest, Seekers};
use search::batches;

/// Entries that are side by side are asked together whether any enemy is near. Each has a bit in a `u32`.
const BATCH: usize = 32;

/// An army, sorted by team for the fighting of one tick. See [`Army::combat`].
///
/// It knows agents by the places, radii and teams that they had when it was made. Those that have died since are
/// neither found nor visited.
pub struct Combat<'a, T> {
    army: &'a mut Army<T>,
}

/// A copy of an agent that another has found.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Foe<T> {
    /// By which to [chase](crate::Order::chase) or change it.
    pub handle: Handle,
    /// Where its centre is.
    #[cfg(feature = "glam")]
    pub at: glam::Vec2,
    /// From its edge to the edge of the agent that found it, which is negative if they overlap.
    pub gap: f32,
    /// Its team.
    pub team: u8,
    /// Its layer.
    pub layer: Layer,
    /// The game's own data.
    pub data: T,
}

/// What a [shot](Combat::shoot) met first, and how far it got, from 0 to 1.
#[non_exhaustive]
pub enum Hit<'a, T> {
    /// An agent.
    Agent(AgentMut<'a, T>, f32),
    /// A wall.
    Wall(WallId, f32),
}

impl<T: Copy> Army<T> {
    /// Readies this tick's fighting. That costs about a fifth of a step, sleepers included, so make one and ask it
    /// everything.
    ///
    /// ```
    /// use hotarubi_crowd::{Agent, Army, Order, Teams};
    ///
    /// // Each agent's data is its health.
    /// let mut army = Army::new(2);
    /// let knight = army.spawn(Agent::new([0.0, 0.0]).team(0), 90)?;
    /// army.spawn(Agent::new([150.0, 0.0]).team(1), 30)?;
    /// while army.len() == 2 {
    ///     army.step(1.0 / 60.0);
    ///     let mut combat = army.combat();
    ///     combat.for_each_nearest(Teams::ALL, Teams::ALL, 200.0, 8, |mut agent, foe| {
    ///         agent.set_order(foe.map(|foe| Order::chase(foe.handle)));
    ///     });
    ///     combat.for_each_touch(Teams::ALL, Teams::ALL, 1.0, |mut agent, _| {
    ///         *agent.data_mut() -= 1;
    ///         if *agent.data() == 0 {
    ///             agent.despawn();
    ///         }
    ///     });
    /// }
    /// assert!(army.get(knight).is_some());
    /// # Ok::<(), hotarubi_crowd::SpawnError>(())
    /// ```
    pub fn combat(&mut self) -> Combat<'_, T> {
        self.census.take(&self.crowd);
        Combat { army: self }
    }
}

/// In each call, `teams` are those whose agents are visited, and `foes` those that they look for. No agent finds one of
/// its own team, so `Teams::ALL` for both sets everyone against everyone else.
impl<T: Copy> Combat<'_, T> {
    /// Gives each agent the foe whose edge is nearest to its centre, if that is within `range`. The lower slot wins a tie.
    ///
    /// Agents take turns: each is visited once in `every` steps, which divides the cost by as much.
    #[inline]
    pub fn for_each_nearest(
        &mut self,
        teams: impl Into<Teams>,
        foes: impl Into<Teams>,
        range: f32,
        every: u32,
        mut visit: impl FnMut(AgentMut<'_, T>, Option<Foe<T>>),
    ) {
        let (teams, foes, Army { census, crowd, tick, .. }) = (teams.into(), foes.into(), &mut *self.army);
        let turns = Turns::new(every, *tick);
        for band in census.bands.iter().filter(|band| teams.contains(band.team)) {
            // The last agents' foe is near these ones', and so rules out most of the search.
            let mut hint = None;
            for batch in batches(band.entries.clone(), BATCH) {
                let mut due = turns.among(census, crowd, batch.clone());
                let near = if due == 0 { 0 } else { bands_near(census, band, batch.clone(), foes, range) };
                while due != 0 {
                    let seekers = Seekers::take(census, batch.start, &mut due);
                    let found = (near != 0).then(|| census.nearest_of_four(&seekers, near, range, hint));
                    for (lane, &entry) in seekers.entries[..seekers.count].iter().enumerate() {
                        let nearest = found
                            .as_ref()
                            .and_then(|found| confirm(census, crowd, found, lane, entry, near, range));
                        hint = nearest.map(|(other, _)| other).or(hint);
                        let foe = nearest.and_then(|(other, distance)| {
                            foe_at(census, crowd, other, distance - census.radius[entry])
                        });
                        if agent_at(crowd, census.places[entry]).is_some() {
                            visit(agent_mut_at(crowd, census.places[entry]), foe);
                        }
                    }
                }
            }
        }
    }

    /// Gives each agent every foe whose edge is within `reach` of its own, in any layer. Two that are each other's foes
    /// are both visited. Contacts keep agents almost apart, so use a reach of a pixel or so.
    #[inline]
    pub fn for_each_touch(
        &mut self,
        teams: impl Into<Teams>,
        foes: impl Into<Teams>,
        reach: f32,
        mut visit: impl FnMut(AgentMut<'_, T>, Foe<T>),
    ) {
        let (teams, foes, Army { census, crowd, tick, .. }) = (teams.into(), foes.into(), &mut *self.army);
        for (number, first) in census.bands.iter().enumerate().filter(|_| reach >= 0.0) {
            for second in census.bands[..number].iter().filter(|second| second.team != first.team) {
                // Each pair is found once, by the band with fewer to do the looking.
                let bands = if first.entries.len() < second.entries.len() {
                    [first, second]
                } else {
                    [second, first]
                };
                let is_visited = [0, 1]
                    .map(|side| teams.contains(bands[side].team) && foes.contains(bands[1 - side].team));
                if is_visited == [false; 2] {
                    continue;
                }
                census.for_each_pair(bands, reach, |entries, gap| {
                    // Whoever is visited first may die without striking back, so the sides take turns at that.
                    for side in [*tick as usize % 2, 1 - *tick as usize % 2] {
                        let place = census.places[entries[side]];
                        if is_visited[side]
                            && agent_at(crowd, place).is_some()
                            && let Some(foe) = foe_at(census, crowd, entries[1 - side], gap)
                        {
                            visit(agent_mut_at(crowd, place), foe);
                        }
                    }
                });
            }
        }
    }

    /// Sweeps a circle from `from` to `to`, through all but `foes`, and gives the first thing that it meets. `layer` says
    /// which walls stop it, as for an agent, though gates do too. It hits agents of any layer. Of two that it meets at once,
    /// it hits a wall before an agent, and the lower slot.
    #[inline]
    pub fn shoot(
        &mut self,
        foes: impl Into<Teams>,
        layer: Layer,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
    ) -> Option<Hit<'_, T>> {
        let (foes, from, to) = (foes.into(), from.into(), to.into());
        if !(is_position(from) && is_position(to) && radius >= 0.0) {
            return None;
        }
        let Army { census, crowd, .. } = &*self.army;
        let travel = [0, 1].map(|axis| f64::from(to[axis]) - f64::from(from[axis]));
        let mut first: Option<(f64, usize, u32)> = None;
        for band in census.bands.iter().filter(|band| foes.contains(band.team)) {
            census.along(band, from, to, radius, |entry| {
                let centre = [
                    f64::from(census.x[entry]) - f64::from(from[0]),
                    f64::from(census.y[entry]) - f64::from(from[1]),
                ];
                if let Some(time) =
                    first_touch(centre, travel, f64::from(census.radius[entry]) + f64::from(radius))
                    && let Some(agent) = agent_at(crowd, census.places[entry])
                    && first.is_none_or(|(least, slot, _)| (time, agent.slot()) < (least, slot))
                {
                    first = Some((time, agent.slot(), census.places[entry]));
                }
            });
        }
        match (self.army.cast(layer, from, to, radius), first) {
            (Some((wall, time)), _) if first.is_none_or(|(later, ..)| time <= later) => {
                Some(Hit::Wall(self.army.wall_slots.id(wall), time as f32))
            }
            (_, Some((time, _, place))) => {
                Some(Hit::Agent(agent_mut_at(&mut self.army.crowd, place), time as f32))
            }
            _ => None,
        }
    }
}

/// Says whether a slot and a tick add up to a multiple of a number, by a multiplication, which is several times as quick
/// as a division (Lemire, Kaser and Kurz, 2019).
struct Turns {
    inverse: u64,
    offset: u32,
}

impl Turns {
    fn new(every: u32, tick: u32) -> Self {
        let every = every.clamp(1, 1 << 30);
        Self { inverse: (u64::MAX / u64::from(every)).wrapping_add(1), offset: tick % every }
    }

    #[inline(always)]
    fn is_due(&self, slot: u32) -> bool {
        u64::from(slot + self.offset).wrapping_mul(self.inverse) <= self.inverse.wrapping_sub(1)
    }

    /// A bit for each entry of a batch whose turn it is.
    #[inline(always)]
    fn among<T: Copy>(&self, census: &Census, crowd: &Crowd<T>, batch: Range<usize>) -> u32 {
        let (awake, mut due) = (&crowd.store.slot_of_row[..], 0);
        for &place in census.places[batch].iter().rev() {
            let slot = match awake.get(place as usize) {
                Some(&slot) => slot,
                None => store_of(crowd, place).slot_of_row[(place & !ASLEEP) as usize],
            };
            due = due << 1 | u32::from(self.is_due(slot));
        }
        due
    }
}

/// A bit for each band of foes that may have an edge within `reach` of a centre in `batch`.
#[inline]
fn bands_near(census: &Census, own: &Band, batch: Range<usize>, foes: Teams, reach: f32) -> u32 {
    let (area, mut near) = (census.box_of(batch), 0);
    for (number, band) in census.bands.iter().enumerate() {
        if reach >= 0.0
            && band.team != own.team
            && foes.contains(band.team)
            && census.may_reach(band, area, reach)
        {
            near |= 1 << number;
        }
    }
    near
}

/// One lane's foe and its distance. A tie, or a foe that has died, takes a search of its own.
#[inline(always)]
fn confirm<T: Copy>(
    census: &Census,
    crowd: &Crowd<T>,
    found: &Nearest,
    lane: usize,
    entry: usize,
    bands: u32,
    range: f32,
) -> Option<(usize, f32)> {
    let (other, distance) = (found.entries.as_array()[lane] as usize, found.distances.as_array()[lane]);
    if distance > range {
        return None;
    }
    if distance < found.runners_up.as_array()[lane] && agent_at(crowd, census.places[other]).is_some() {
        return Some((other, distance));
    }
    nearest_alive(census, crowd, bands, entry, range)
}

#[cold]
fn nearest_alive<T: Copy>(
    census: &Census,
    crowd: &Crowd<T>,
    bands: u32,
    entry: usize,
    range: f32,
) -> Option<(usize, f32)> {
    let mut best: Option<(f32, usize, usize)> = None;
    for band in census.chosen(bands) {
        let limit = |best: Option<(f32, usize, usize)>| best.map_or(range, |(distance, ..)| distance);
        census.within(band, [census.x[entry], census.y[entry]], limit(best), |other, distance| {
            if let Some(agent) = agent_at(crowd, census.places[other])
                && best.is_none_or(|(least, slot, _)| (distance, agent.slot()) < (least, slot))
            {
                best = Some((distance, agent.slot(), other));
            }
            limit(best)
        });
    }
    best.map(|(distance, _, other)| (other, distance))
}

#[inline(always)]
fn store_of<T>(crowd: &Crowd<T>, place: u32) -> &Store<T> {
    match &crowd.sleepers {
        Some(sleepers) if place & ASLEEP != 0 => &sleepers.store,
        _ => &crowd.store,
    }
}

/// It is `None` if the agent has died since the census.
#[inline(always)]
fn agent_at<T: Copy>(crowd: &Crowd<T>, place: u32) -> Option<AgentRef<'_, T>> {
    let (store, row) = (store_of(crowd, place), (place & !ASLEEP) as usize);
    (store.flags[row] & DEAD == 0).then_some(AgentRef { store, row })
}

#[inline(always)]
fn agent_mut_at<T: Copy>(crowd: &mut Crowd<T>, place: u32) -> AgentMut<'_, T> {
    let store = match &mut crowd.sleepers {
        Some(sleepers) if place & ASLEEP != 0 => &mut sleepers.store,
        _ => &mut crowd.store,
    };
    AgentMut { store, row: (place & !ASLEEP) as usize }
}

#[inline(always)]
fn foe_at<T: Copy>(census: &Census, crowd: &Crowd<T>, entry: usize, gap: f32) -> Option<Foe<T>> {
    let agent = agent_at(crowd, census.places[entry])?;
    Some(Foe {
        handle: agent.handle(),
        #[cfg(feature = "glam")]
        at: agent.at(),
        gap,
        team: agent.team(),
        layer: agent.layer(),
        data: *agent.data(),
    })
}
