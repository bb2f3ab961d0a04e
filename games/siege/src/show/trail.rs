//! The way that tonight's horde would take, read from its own field.

use crate::rules::buildings::Plan;
use crate::rules::land::{CELL, Pass, cell_at};
use crate::rules::siege::Siege;
use crate::rules::village::HORDE_FIELD;
use hotarubi_core::prelude::*;

const STRIDE: f32 = CELL / 2.0;
const MOST_STRIDES: usize = 140;
const STRIDES_TO_MOUTH: usize = 39;

/// Visits each stride's place and heading, from the horizon behind `pass`. Says whether a wall or tower ends it.
/// It always comes to the pass's mouth: even where another pass is weaker, a queue there sends many this way.
pub fn follow(pass: Pass, siege: &Siege, mut visit: impl FnMut(Vec2, Vec2)) -> bool {
    let (field, mut at) = (siege.battle.army.field(HORDE_FIELD), pass.at(34.0));
    for stride in 0..MOST_STRIDES {
        if let Some(building) = siege.village.at(cell_at(at)) {
            return building.plan != Plan::Keep;
        }
        let heading = if stride < STRIDES_TO_MOUTH { -pass.way } else { field.heading(at) };
        visit(at, heading);
        at += heading * STRIDE;
    }
    false
}
