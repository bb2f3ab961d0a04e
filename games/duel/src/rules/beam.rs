//! One beam, from its charge to its landing.

use super::{CHARGE_TICKS, FASTEST_FLIGHT_TICKS, LANE, MAX_PENMANSHIP};
use hotarubi_core::{Checksum, Restore};

/// The power of the worst and of the best handwriting.
const POWER: [u8; 2] = [14, 28];
const MAX_POWER: u8 = 60;
const FIRST_RETURN_TICKS: u8 = 108;
/// Each later return is this much quicker.
const RETURN_GAIN_TICKS: u8 = 12;

/// What a beam is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Stage {
    /// It leaves in so many ticks.
    Charging(u8),
    /// It is on its way.
    Flying,
    /// It is pushing against one of the opponent's.
    Clashing,
}

/// A beam. It belongs to the side that fired it or last reflected it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
#[non_exhaustive]
pub struct Beam {
    /// What it is doing.
    pub stage: Stage,
    /// How far its head is from its owner. It lands at [`LANE`].
    pub distance: u32,
    /// The distance that it flies in a tick.
    pub speed: u32,
    /// The HP that it would take.
    pub power: u8,
    /// How often it has been reflected.
    pub returns: u8,
}

impl Beam {
    pub(super) fn new(penmanship: u8, flight_ticks: u8) -> Self {
        let bonus = u16::from(POWER[1] - POWER[0]) * u16::from(penmanship) / u16::from(MAX_PENMANSHIP);
        let (stage, power) = (Stage::Charging(CHARGE_TICKS), POWER[0] + bonus as u8);
        Self { stage, distance: 0, speed: speed(flight_ticks), power, returns: 0 }
    }

    /// It has no charge, so even the first return is over sooner than the cast that began it.
    pub(super) fn reflected(self) -> Self {
        let flight_ticks = FIRST_RETURN_TICKS.saturating_sub(self.returns.saturating_mul(RETURN_GAIN_TICKS));
        let beam =
            Self { distance: 0, speed: speed(flight_ticks), returns: self.returns.saturating_add(1), ..self };
        beam.strengthened(self.power.div_ceil(4))
    }

    pub(super) fn strengthened(self, power: u8) -> Self {
        Self { power: (self.power + power).min(MAX_POWER), ..self }
    }
}

/// Rounded up, which with a lane over 255² long lands a beam on exactly its tick.
fn speed(flight_ticks: u8) -> u32 {
    LANE.div_ceil(flight_ticks.max(FASTEST_FLIGHT_TICKS).into())
}
