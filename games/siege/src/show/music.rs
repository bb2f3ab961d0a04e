//! The music follows the danger.

use crate::rules::siege::{Phase, Siege};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

pub const TITLE: Track = Track::new(41, Genre::Ambient, Scale::YonanukiMinor, 76.0);
pub const DAY: Track = Track::new(17, Genre::Ambient, Scale::Yonanuki, 92.0);
const DUSK: Track = Track::new(29, Genre::Ambient, Scale::YonanukiMinor, 108.0);
const BATTLE: Track = Track::new(31, Genre::Techno, Scale::YonanukiMinor, 126.0);
const PERIL: Track = Track::new(37, Genre::Edm, Scale::YonanukiMinor, 152.0);

/// In order of danger. Within a night it only rises, so that the music does not dither.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Checksum, Restore)]
pub enum Mood {
    Day,
    /// They are on their way.
    Dusk,
    /// They are at the walls.
    Battle,
    /// Something has fallen, or the keep is hurt, or the Giant is near.
    Peril,
}

impl Mood {
    pub fn update(&mut self, siege: &Siege, tick: &mut Tick) {
        let is_struck = |struck_on: u32| struck_on > 0 && siege.battle.steps - struck_on < 30;
        let is_giant_near = siege.giant().is_some_and(|giant| giant.at().length() < 900.0);
        let mood = match siege.phase {
            Phase::Sandbox => Self::Battle,
            Phase::Night
                if siege.village.breach.is_some()
                    || is_struck(siege.village.keep().struck_on)
                    || is_giant_near =>
            {
                Self::Peril
            }
            Phase::Night if siege.village.buildings.iter().any(|building| is_struck(building.struck_on)) => {
                Self::Battle
            }
            Phase::Night => Self::Dusk,
            Phase::Over(_) => *self,
            _ => Self::Day,
        };
        if mood > *self || (mood == Self::Day && *self != Self::Day) {
            *self = mood;
            tick.music([DAY, DUSK, BATTLE, PERIL][mood as usize], 1.2);
            if mood == Self::Peril {
                tick.play(Sound::ALARM.gain(0.5));
            }
        }
    }
}
