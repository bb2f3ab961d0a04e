//! Fixed obstacles, which no pressure can push an agent through.

mod confine;
mod shape;
mod stored;
mod table;

pub use shape::Wall;
pub(crate) use shape::length;
pub(crate) use stored::{pull_walls, put_walls};
pub(crate) use table::{Obstacles, USUAL_WALLS, Walls, digest};

use crate::Crowd;
use crate::agent::{RADII, is_position};
use crate::teams::Pass;

/// After a step, no agent is in a wall by more than 1/128 of its radius, and none has passed through one. Among
/// walls, an agent moves at most 128 of its radii in a step. One that is spawned or teleported into a wall, or has
/// one put on it, is moved to a clear place nearby when the next step starts.
impl<T: Copy> Crowd<T> {
    /// Adds a wall. The first takes 1.3 MB, which holds about 2,000, so add it at set-up.
    ///
    /// Returns `false`, and adds nothing, if a size is negative, a figure is not within ±10⁷, or the crowd has 2²⁰.
    pub fn add_wall(&mut self, wall: Wall) -> bool {
        self.walls.add(wall)
    }

    /// Removes every wall, and keeps their memory. To open a door, add the others again.
    pub fn clear_walls(&mut self) {
        self.walls.clear();
    }

    /// The walls, in the order in which they were added.
    pub fn walls(&self) -> &[Wall] {
        &self.walls.all
    }

    /// Whether a circle reaches into a wall, as for a shot. It is `false` for a circle that no agent could be.
    pub fn is_walled(&self, center: [f32; 2], radius: f32) -> bool {
        is_position(center)
            && RADII.contains(&radius)
            && self.walls.against(Pass::WALKER).blocks(center, radius)
    }

    /// Moves a circle that is no agent, such as the player, as the walls would move an agent. Returns where it ends,
    /// or `from` for a circle that no agent could be.
    #[must_use]
    pub fn slide_to(&self, from: [f32; 2], to: [f32; 2], radius: f32) -> [f32; 2] {
        self.walls.against(Pass::WALKER).slide_from_anywhere(from, to, radius)
    }

    /// Stands for the walls in a checksum, and is 0 with none. This is not a stable interface.
    #[doc(hidden)]
    pub fn walls_digest(&self) -> u64 {
        self.walls.digest
    }
}
