//! What goes into a crowd, and the limits on it.

use std::fmt;
use std::ops::RangeInclusive;

use crate::tag::GROUPS;
use crate::teams::{Layer, TEAMS};

// Within these limits no sum or product in the solver can make a NaN.
const MAX_COORDINATE: f32 = 1e36;
pub(crate) const MAX_SPEED: f32 = 1e9;
pub(crate) const RADII: RangeInclusive<f32> = 1e-4..=1e6;
pub(crate) const MASSES: RangeInclusive<f32> = 1e-9..=1e12;

#[inline]
pub(crate) fn is_position(point: [f32; 2]) -> bool {
    point.iter().all(|coordinate| coordinate.abs() <= MAX_COORDINATE)
}

pub(crate) fn is_speed(speed: f32) -> bool {
    speed.abs() <= MAX_SPEED
}

/// An agent to [spawn](crate::Crowd::spawn).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Agent {
    pub(crate) position: [f32; 2],
    pub(crate) radius: f32,
    pub(crate) mass: f32,
    pub(crate) speed: f32,
    pub(crate) team: u8,
    pub(crate) layer: Layer,
    pub(crate) group: u16,
}

impl Agent {
    /// An agent at rest, with radius 8, mass 1 and speed 80. Each coordinate lies within ±10³⁶.
    pub const fn at(position: [f32; 2]) -> Self {
        Self { position, radius: 8.0, mass: 1.0, speed: 80.0, team: 0, layer: Layer::Ground, group: 0 }
    }

    /// As [`at`](Self::at), from any kind of point.
    pub fn new(position: impl Into<[f32; 2]>) -> Self {
        Self::at(position.into())
    }

    /// Sets the radius in pixels, from 10⁻⁴ to 10⁶.
    pub const fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Sets the mass, from 10⁻⁹ to 10¹². Of two agents in contact, the lighter gives more way.
    pub const fn mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// Sets the speed wanted toward the target in pixels a second, within ±10⁹. A negative one flees.
    pub const fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Sets its team in an [`Army`](crate::Army), from 0, the default, to 15.
    pub const fn team(self, team: u8) -> Self {
        Self { team, ..self }
    }

    /// Sets what it collides with in an [`Army`](crate::Army).
    pub const fn layer(self, layer: Layer) -> Self {
        Self { layer, ..self }
    }

    /// Sets the group whose [order](crate::Army::command) it obeys, from 0, the default, to 1,023.
    pub const fn group(self, group: u16) -> Self {
        Self { group, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), SpawnError> {
        let Self { position, radius, mass, speed, team, group, .. } = *self;
        if ![position[0], position[1], radius, mass, speed].iter().all(|value| value.is_finite()) {
            Err(SpawnError::NotFinite)
        } else if !RADII.contains(&radius) || !MASSES.contains(&mass) {
            Err(SpawnError::BadSize)
        } else if !is_position(position) || !is_speed(speed) {
            Err(SpawnError::OutOfRange)
        } else if team >= TEAMS || group >= GROUPS {
            Err(SpawnError::BadSide)
        } else {
            Ok(())
        }
    }
}

/// Names one agent for as long as it lives, and nothing afterwards.
///
/// A handle means nothing to another crowd, or to its own after [`clear`](crate::Crowd::clear).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

impl Handle {
    /// The handle as a number, the same on every platform.
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.slot as u64
    }

    /// This is not a stable interface.
    #[doc(hidden)]
    pub const fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// Why an agent was not spawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpawnError {
    /// The crowd already holds as many live agents as its capacity.
    Full,
    /// One of the agent's numbers is NaN or infinite.
    NotFinite,
    /// The radius or the mass is zero, negative or outside the limits given on [`Agent`].
    BadSize,
    /// The position or the speed is outside the limits given on [`Agent`].
    OutOfRange,
    /// The team is above 15, or the group above 1,023.
    BadSide,
}

impl fmt::Display for SpawnError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Full => "the crowd is full",
            Self::NotFinite => "an agent's position, radius, mass and speed must be finite",
            Self::BadSize => "an agent's radius must be from 1e-4 to 1e6, and its mass from 1e-9 to 1e12",
            Self::OutOfRange => "an agent's position must be within ±1e36, and its speed within ±1e9",
            Self::BadSide => "an agent's team must be at most 15, and its group at most 1,023",
        })
    }
}

impl std::error::Error for SpawnError {}
