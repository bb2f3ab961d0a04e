//! Whose side an agent is on, and what it collides with.

use std::ops::{BitOr, Not};

/// Teams are numbered below this.
pub(crate) const TEAMS: u8 = 16;

/// A set of the teams 0 to 15. A team's number converts to the set of it alone.
///
/// ```
/// use hotarubi_crowd::Teams;
///
/// let allies = Teams::only(0) | Teams::only(2);
/// assert!(allies.contains(2) && (!allies).contains(1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Teams(pub(crate) u16);

impl Teams {
    /// Every team.
    pub const ALL: Self = Self(u16::MAX);

    /// One team, or none if its number is above 15.
    pub const fn only(team: u8) -> Self {
        Self(if team < TEAMS { 1 << team } else { 0 })
    }

    /// Every team but one.
    pub const fn except(team: u8) -> Self {
        Self(!Self::only(team).0)
    }

    /// Whether a team is among them.
    #[inline]
    pub const fn contains(self, team: u8) -> bool {
        self.0 & Self::only(team).0 != 0
    }
}

impl From<u8> for Teams {
    fn from(team: u8) -> Self {
        Self::only(team)
    }
}

impl BitOr for Teams {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Teams {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// What an agent of an [`Army`](crate::Army) collides with. Queries find agents of every layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// Others on the ground, and walls.
    #[default]
    Ground,
    /// Others in the air, and [tall](crate::Wall::tall) walls.
    Air,
    /// Nothing.
    Ghost,
}

impl Layer {
    /// In the order of their numbers. This is not a stable interface.
    #[doc(hidden)]
    pub const ALL: [Self; 3] = [Self::Ground, Self::Air, Self::Ghost];
}

/// Who is asking about walls, or who a wall lets through: a bit for each team, then one for each layer, then one
/// for fields. A wall is no obstacle to one that shares a bit with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pass(pub u32);

impl Pass {
    /// Every standing wall stops this one.
    pub const WALKER: Self = Self::of_layer(Layer::Ground);
    pub const PLANNER: Self = Self(1 << 24);
    pub const EVERYONE: Self = Self(u32::MAX);

    pub const fn of_layer(layer: Layer) -> Self {
        Self(1 << (TEAMS + layer as u8))
    }

    pub const fn of_teams(teams: Teams) -> Self {
        Self(teams.0 as u32)
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
