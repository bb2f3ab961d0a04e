//! What lasts from run to run, and what that unlocks.

use super::boons::Boon;
use super::nights::NIGHTS;
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;
use serde::{Deserialize, Serialize};

/// Foes' health under each moon. A win under one unlocks the next.
pub const MOONS: [f32; 4] = [1.0, 1.2, 1.45, 1.75];

/// Who the villagers are.
pub struct Folk {
    /// The nights that one run must have outlasted.
    pub needs: u8,
    pub boons: &'static [Boon],
    pub coins: u32,
}

pub const FOLKS: [Folk; 4] = [
    Folk { needs: 0, boons: &[], coins: 320 },
    Folk { needs: 3, boons: &[Boon::Masonry, Boon::Thorns], coins: 220 },
    Folk { needs: 5, boons: &[Boon::Fletching, Boon::Drill], coins: 220 },
    Folk { needs: NIGHTS as u8, boons: &[Boon::Oil, Boon::Fireworks], coins: 220 },
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Checksum, Restore)]
pub struct Career {
    /// The most that one run has outlasted.
    pub nights: u8,
    pub moons_won: u8,
}

impl Career {
    /// Whether play can lead to it. A moon is won only by outlasting every night.
    pub fn is_possible(&self) -> bool {
        let (nights, moons_won) = (usize::from(self.nights), usize::from(self.moons_won));
        nights <= NIGHTS && moons_won <= MOONS.len() && (moons_won == 0 || nights == NIGHTS)
    }

    pub fn has_moon(&self, moon: usize) -> bool {
        moon <= self.moons_won.into()
    }

    pub fn has_folk(&self, folk: usize) -> bool {
        self.nights >= FOLKS[folk].needs
    }
}

impl Save for Career {
    const VERSION: u32 = 1;

    fn merge(&mut self, _base: &Self, stored: &Self) {
        self.nights = self.nights.max(stored.nights);
        self.moons_won = self.moons_won.max(stored.moons_won);
    }
}
