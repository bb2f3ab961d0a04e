//! A drag with the wall in hand.

use crate::rules::buildings::Plan;
use crate::rules::deeds::{Deed, Refusal};
use crate::rules::siege::Siege;
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

#[derive(Clone, Copy, Checksum, Restore)]
pub struct Stroke {
    cell: IVec2,
    has_begun: bool,
    has_built: bool,
    /// The level of the wall that it met before building any. It strengthens that level alone, so going over a cell
    /// twice costs no more.
    upgrades_from: Option<u8>,
}

impl Stroke {
    pub fn new(cell: IVec2) -> Self {
        Self { cell, has_begun: false, has_built: false, upgrades_from: None }
    }

    /// It goes a column or a row at a time, so that the wall has no gap at a corner.
    pub fn next_cell(&mut self, last: IVec2) -> Option<IVec2> {
        let left = last - self.cell;
        if !self.has_begun {
            self.has_begun = true;
        } else if left == IVec2::ZERO {
            return None;
        } else if left.x.abs() >= left.y.abs() {
            self.cell.x += left.x.signum();
        } else {
            self.cell.y += left.y.signum();
        }
        Some(self.cell)
    }

    pub fn deed_at(&mut self, cell: IVec2, siege: &Siege) -> Option<Deed> {
        if let Some(wall) = siege.village.at(cell).filter(|there| there.plan == Plan::Wall) {
            if !self.has_built {
                self.upgrades_from.get_or_insert(wall.level);
            }
            return (self.upgrades_from == Some(wall.level)).then_some(Deed::Upgrade(cell));
        }
        let is_free = siege.room_at(cell) != Err(Refusal::Taken);
        self.has_built |= is_free;
        is_free.then_some(Deed::Build(Plan::Wall, cell))
    }
}
