//! Borrowed views of one agent.

use std::fmt;

use crate::agent::{Handle, is_position, is_speed};
use crate::store::Store;

/// One agent, to read.
#[derive(Clone, Copy)]
pub struct AgentRef<'a, T> {
    pub(crate) store: &'a Store<T>,
    pub(crate) row: usize,
}

/// One agent, to read or change.
///
/// A setter that is given a number that is not finite, or is outside the limits on [`Agent`](crate::Agent),
/// changes nothing and returns `false`.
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
        }
        accepted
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
