//! Borrowed views of one agent.

use std::fmt;

use crate::agent::{Handle, MASSES, RADII, is_position, is_speed};
use crate::order::{Aim, Order};
use crate::store::{DEAD, Store};
use crate::tag::{GROUPS, Tag};
use crate::teams::{Layer, TEAMS};

/// One agent, to read.
#[derive(Clone, Copy)]
pub struct AgentRef<'a, T> {
    pub(crate) store: &'a Store<T>,
    pub(crate) row: usize,
}

/// One agent, to read or change.
///
/// A setter that is given a number that is not finite, or is outside the limits on [`Agent`](crate::Agent),
/// changes nothing and returns `false`. So does one for an [`Army`](crate::Army)'s agents in a plain crowd.
pub struct AgentMut<'a, T> {
    pub(crate) store: &'a mut Store<T>,
    pub(crate) row: usize,
}

macro_rules! getters {
    () => {
        /// The name by which to find this agent later.
        #[inline]
        pub fn handle(&self) -> Handle {
            self.store.handle_of(self.row)
        }

        /// A number below [`Crowd::slots`](crate::Crowd::slots) that is this agent's alone while it lives.
        /// Draw in this order, and overlapping sprites will not flicker.
        #[inline]
        pub fn slot(&self) -> usize {
            self.store.slot_of_row[self.row] as usize
        }

        /// Where its centre is.
        #[inline]
        pub fn position(&self) -> [f32; 2] {
            [self.store.columns.x[self.row], self.store.columns.y[self.row]]
        }

        /// Where its centre was before the last step.
        #[inline]
        pub fn previous(&self) -> [f32; 2] {
            [self.store.columns.previous_x[self.row], self.store.columns.previous_y[self.row]]
        }

        /// How it is moving, in pixels a second.
        #[inline]
        pub fn velocity(&self) -> [f32; 2] {
            [self.store.columns.velocity_x[self.row], self.store.columns.velocity_y[self.row]]
        }

        /// Its radius in pixels.
        #[inline]
        pub fn radius(&self) -> f32 {
            self.store.columns.radius[self.row]
        }

        /// Its mass.
        #[inline]
        pub fn mass(&self) -> f32 {
            self.store.columns.mass[self.row]
        }

        /// The speed that it wants toward the target, in pixels a second.
        #[inline]
        pub fn speed(&self) -> f32 {
            self.store.columns.speed[self.row]
        }

        /// Its [`position`](Self::position), as a vector.
        #[cfg(feature = "glam")]
        #[inline]
        pub fn at(&self) -> glam::Vec2 {
            self.position().into()
        }

        /// Its [`velocity`](Self::velocity), as a vector.
        #[cfg(feature = "glam")]
        #[inline]
        pub fn motion(&self) -> glam::Vec2 {
            self.velocity().into()
        }

        /// Its team.
        #[inline]
        pub fn team(&self) -> u8 {
            self.store.tag(self.row).team()
        }

        /// What it collides with.
        #[inline]
        pub fn layer(&self) -> Layer {
            self.store.tag(self.row).layer()
        }

        /// The group whose order it obeys, when it has none of its own.
        #[inline]
        pub fn group(&self) -> u16 {
            self.store.tag(self.row).group() as u16
        }

        /// Its own order, if it has one.
        #[inline]
        pub fn order(&self) -> Option<Order> {
            self.store.own_order(self.row)
        }

        /// Whether it has carried out an order to [go](Order::go), and has had no other since.
        #[inline]
        pub fn has_arrived(&self) -> bool {
            self.store.tag(self.row).has(Tag::ARRIVED)
        }
    };
}

impl<'a, T: Copy> AgentRef<'a, T> {
    getters!();

    /// The game's own data.
    #[inline]
    pub fn data(&self) -> &'a T {
        &self.store.data[self.row]
    }
}

impl<T: Copy> AgentMut<'_, T> {
    getters!();

    /// The game's own data.
    #[inline]
    pub fn data(&self) -> &T {
        &self.store.data[self.row]
    }

    /// The game's own data, to change.
    #[inline]
    pub fn data_mut(&mut self) -> &mut T {
        &mut self.store.data[self.row]
    }

    /// Adds `impulse / mass` to the velocity. Contacts pass the blow on to whoever is in the way.
    #[inline]
    pub fn push(&mut self, impulse: [f32; 2]) -> bool {
        let ([x, y], mass) = (self.velocity(), self.mass());
        self.set_velocity([x + impulse[0] / mass, y + impulse[1] / mass])
    }

    /// Sets the velocity in pixels a second. Steering wears it off, so set it before each step of a dash.
    #[inline]
    pub fn set_velocity(&mut self, velocity: [f32; 2]) -> bool {
        let accepted = velocity.into_iter().all(is_speed);
        if accepted {
            [self.store.columns.velocity_x[self.row], self.store.columns.velocity_y[self.row]] = velocity;
            self.store.stir(self.row);
        }
        accepted
    }

    /// Sets the speed that it wants toward the target. A negative one flees.
    #[inline]
    pub fn set_speed(&mut self, speed: f32) -> bool {
        let accepted = is_speed(speed);
        if accepted {
            self.store.columns.speed[self.row] = speed;
        }
        accepted
    }

    /// Moves it at once, and its previous position too, so that it is not drawn on the way.
    /// It keeps its velocity.
    pub fn teleport(&mut self, position: [f32; 2]) -> bool {
        let accepted = is_position(position);
        if accepted {
            self.store.place(self.row, position);
            self.store.stir(self.row);
            if self.store.is_army() {
                self.store.duty_mut(self.row).post = position;
                self.forget_mood();
            }
        }
        accepted
    }

    /// As [`push`](Self::push), from any kind of vector.
    #[inline]
    pub fn knock(&mut self, impulse: impl Into<[f32; 2]>) -> bool {
        self.push(impulse.into())
    }

    /// As [`teleport`](Self::teleport), from any kind of point.
    pub fn move_to(&mut self, position: impl Into<[f32; 2]>) -> bool {
        self.teleport(position.into())
    }

    /// Sets the radius. An agent that grows pushes others aside, and is moved clear of walls.
    pub fn set_radius(&mut self, radius: f32) -> bool {
        let accepted = RADII.contains(&radius) && self.is_alive();
        if accepted && radius != self.radius() {
            self.store.count_out(self.row);
            self.store.columns.radius[self.row] = radius;
            self.store.count_in(self.row);
            self.store.loosen(self.row);
            self.store.stir(self.row);
        }
        accepted
    }

    /// Sets the mass.
    pub fn set_mass(&mut self, mass: f32) -> bool {
        let accepted = MASSES.contains(&mass);
        if accepted {
            self.store.columns.mass[self.row] = mass;
        }
        accepted
    }

    /// Puts an army's agent in another team.
    pub fn set_team(&mut self, team: u8) -> bool {
        team < TEAMS && self.set_side(Tag::TEAM, team.into())
    }

    /// Puts an army's agent in another layer, as when it takes off or lands.
    pub fn set_layer(&mut self, layer: Layer) -> bool {
        self.set_side(Tag::LAYER, layer as u32)
    }

    /// Puts an army's agent in another group, whose order it obeys from the next step.
    pub fn set_group(&mut self, group: u16) -> bool {
        let accepted = group < GROUPS && self.store.is_army();
        if accepted && group != self.group() {
            self.store.roster.tags[self.row] = self.store.tag(self.row).with(Tag::GROUP, group.into());
            self.store.duty_mut(self.row).post = self.position();
            self.forget_mood();
        }
        accepted
    }

    /// Gives an army's agent an order of its own, which outranks its group's. `None` takes that away. The order that
    /// it already has changes nothing, so this may be called on every tick.
    #[inline]
    pub fn set_order(&mut self, order: impl Into<Option<Order>>) -> bool {
        let order: Option<Order> = order.into();
        let accepted = self.store.is_army() && order.is_none_or(|order| order.is_valid());
        if !accepted || order == self.order() {
            return accepted;
        }
        let (position, tag) = (self.position(), self.store.tag(self.row));
        self.store.roster.tags[self.row] = tag.with(Tag::OWN_ORDER, order.is_some().into());
        if let Some(order) = order {
            self.store.roster.has_own_orders = true;
            self.store.give_order(self.row, order);
            if order.aim == Aim::Hold {
                self.store.duty_mut(self.row).post = position;
            }
        }
        // One that is steered anew on every tick must still notice that it is blocked.
        if tag.has(Tag::ARRIVED | Tag::DROWSY) {
            self.forget_mood();
        }
        true
    }

    fn set_side(&mut self, field: u32, value: u32) -> bool {
        let (accepted, tag) = (self.store.is_army() && self.is_alive(), self.store.tag(self.row));
        if accepted && tag.get(field) != value {
            self.store.retag(self.row, tag.with(field, value));
            // It may now be in a wall that it used to pass.
            self.store.loosen(self.row);
            self.store.stir(self.row);
        }
        accepted
    }

    fn forget_mood(&mut self) {
        self.store.stir(self.row);
        self.store.roster.tags[self.row] = self.store.tag(self.row).without(Tag::MOOD);
    }

    fn is_alive(&self) -> bool {
        self.store.flags[self.row] & DEAD == 0
    }

    /// Removes it from the crowd, and returns `true` the first time only. This view can still be read.
    pub fn despawn(&mut self) -> bool {
        self.store.despawn(self.row)
    }
}

impl<T: Copy + fmt::Debug> fmt::Debug for AgentRef<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Agent")
            .field("handle", &self.handle())
            .field("position", &self.position())
            .field("radius", &self.radius())
            .field("data", self.data())
            .finish_non_exhaustive()
    }
}

impl<T: Copy + fmt::Debug> fmt::Debug for AgentMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        AgentRef { store: self.store, row: self.row }.fmt(f)
    }
}
