//! What goes into the rules, and what comes out.

use hotarubi_core::{Checksum, Restore};

/// One of the two seats. Neither has an advantage, and either can be drawn as the player's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Side {
    /// Seat 0.
    First,
    /// Seat 1.
    Second,
}

impl Side {
    /// Both, in the order of their [`index`](Self::index).
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// 0 or 1.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The opponent.
    pub const fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }
}

/// What a character does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Move {
    /// パ: charges and fires a beam.
    Fire,
    /// ド: raises a shield.
    Guard,
}

/// A character that has been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub struct Cast {
    /// Who wrote it.
    pub side: Side,
    /// What it does.
    pub kind: Move,
    /// How well it was written, from 0 to [`MAX_PENMANSHIP`](super::MAX_PENMANSHIP). It sets a beam's power.
    pub penmanship: u8,
}

/// Why a cast did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Refusal {
    /// There is too little MP.
    NoMp,
    /// The last beam is still charging, or too many are out.
    Busy,
    /// A shield is up, and has stopped nothing yet.
    Shielded,
    /// The last shield stopped nothing, and the wait is not over.
    Waiting,
}

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub struct Verdict {
    /// Nobody wins when time runs out with equal HP.
    pub winner: Option<Side>,
    /// Whether the loser ran out of HP, rather than of time.
    pub knockout: bool,
}

/// Something that happened on a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Event {
    /// A cast took effect. Its penmanship is the one that counted.
    Cast(Cast),
    /// A cast did nothing.
    Refused(Cast, Refusal),
    /// A side's beam finished charging, and left.
    Launched(Side),
    /// A side's shield fell without having stopped anything, and its wait began.
    Wasted(Side),
    /// A side's wait ended.
    Recovered(Side),
    /// Two beams met.
    Clashed {
        /// How far from each side, by its index.
        distances: [u32; 2],
    },
    /// A side's later beam caught up with its clashing one, and added its power.
    Reinforced(Side),
    /// A clash was decided.
    ClashEnded {
        /// Whose beam drives through. With nobody's, they cancelled.
        winner: Option<Side>,
        /// How far from each side, by its index.
        distances: [u32; 2],
    },
    /// A side's shield stopped a beam.
    Guarded(Side),
    /// A shield sent a beam back.
    Reflected {
        /// Whose shield.
        side: Side,
        /// How often that beam has now been sent back.
        returns: u8,
    },
    /// A beam did damage.
    Hit {
        /// Who took it.
        side: Side,
        /// The HP that it takes.
        power: u8,
    },
    /// The round ended.
    Ended(Verdict),
}

impl Event {
    /// The side that a beam landed on, if this is a guard, a reflection or a hit.
    pub fn landed_on(self) -> Option<Side> {
        match self {
            Self::Guarded(side) | Self::Reflected { side, .. } | Self::Hit { side, .. } => Some(side),
            _ => None,
        }
    }
}
