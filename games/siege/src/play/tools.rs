//! What the toolbar offers, and the deed that each does at a point.

use crate::rules::buildings::Plan;
use crate::rules::deeds::{Deed, Refusal};
use crate::rules::kinds::Kind;
use crate::rules::land::{CELL, cell_at};
use crate::rules::siege::{Phase, Siege};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Tool {
    Build(Plan),
    Hire(Kind),
    Firework,
    Paint(Kind),
    Erase,
}

pub const WALL: Tool = Tool::Build(Plan::Wall);

const FOR_A_SIEGE: [Tool; 11] = [
    WALL,
    Tool::Build(Plan::Arrows),
    Tool::Build(Plan::Fire),
    Tool::Build(Plan::Thunder),
    Tool::Build(Plan::Ballista),
    Tool::Build(Plan::Lantern),
    Tool::Build(Plan::House),
    Tool::Hire(Kind::Spear),
    Tool::Hire(Kind::Bow),
    Tool::Hire(Kind::Torch),
    Tool::Firework,
];
const FOR_THE_SANDBOX: [Tool; 11] = [
    Tool::Paint(Kind::Shade),
    Tool::Paint(Kind::Hound),
    Tool::Paint(Kind::Shell),
    Tool::Paint(Kind::Moth),
    Tool::Paint(Kind::Wraith),
    Tool::Paint(Kind::Ram),
    Tool::Paint(Kind::Giant),
    Tool::Paint(Kind::Spear),
    Tool::Paint(Kind::Bow),
    Tool::Paint(Kind::Torch),
    Tool::Erase,
];

pub fn all(siege: &Siege) -> &'static [Tool; 11] {
    if siege.phase == Phase::Sandbox { &FOR_THE_SANDBOX } else { &FOR_A_SIEGE }
}

impl Tool {
    /// Its place in the toolbar.
    pub fn number(self, siege: &Siege) -> usize {
        all(siege).iter().position(|&tool| tool == self).unwrap_or(0)
    }

    /// Whether a drag uses it all along the way.
    pub fn is_brush(self) -> bool {
        matches!(self, WALL | Self::Paint(_) | Self::Erase)
    }

    /// On its own kind of building it upgrades. A tower that is put on something else moves toward the keep, as fingers are wide.
    pub fn deed_at(self, point: Vec2, siege: &Siege) -> Option<Deed> {
        let cell = cell_at(point);
        Some(match self {
            Self::Build(plan) if siege.village.at(cell).is_some_and(|there| there.plan == plan) => {
                Deed::Upgrade(cell)
            }
            WALL => Deed::Build(Plan::Wall, cell),
            Self::Build(plan) if siege.room_at(cell) == Err(Refusal::Taken) => Deed::Build(
                plan,
                siege.room_near(point - point.normalize_or_zero() * CELL, 1).unwrap_or(cell),
            ),
            Self::Build(plan) => Deed::Build(plan, cell),
            Self::Hire(kind) => Deed::Hire(kind, point),
            Self::Firework => Deed::Firework(point),
            Self::Paint(_) | Self::Erase => return None,
        })
    }
}
