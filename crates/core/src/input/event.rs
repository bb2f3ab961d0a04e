//! What input is made of, as it is recorded.

use super::message::Message;
use glam::Vec2;
use serde::{Deserialize, Serialize};

#[doc(hidden)]
pub const MAX_PLAYERS: usize = 4;
/// The mouse, then ten fingers.
pub const MAX_POINTERS: usize = 11;
/// A pointer's slot, or a dial's index, has its player in the bits above these.
const INDEX_BITS: u8 = 5;
/// Pointer positions are recorded in eighths of a logical pixel.
pub(super) const POINTER_STEPS: f32 = 8.0;
/// A stick's axes are recorded in this many steps each way.
pub(super) const STICK_STEPS: f32 = 127.0;
/// Over ten seconds of the fastest tapping. Past it events are dropped, and `Controls` sends them again.
pub(super) const CAPACITY: usize = 1024;

/// What a pointer did. This is in the recording format: add variants only at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum PointerPhase {
    Down,
    Move,
    Up,
    Cancel,
}

/// Everything that can reach `update`. This is the recording format: add variants only at the end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub enum Event {
    Press {
        player: u8,
        action: u8,
    },
    Release {
        player: u8,
        action: u8,
    },
    /// Down since before play began or resumed: held, but never a press.
    Hold {
        player: u8,
        action: u8,
    },
    Stick {
        player: u8,
        tilt: [i8; 2],
    },
    Pointer {
        slot: u8,
        phase: PointerPhase,
        at: [i16; 2],
    },
    Layout {
        portrait: bool,
    },
    Dial {
        dial: u8,
        value: i16,
    },
    Message(Message),
    /// For a player after the first.
    LayoutOf {
        player: u8,
        portrait: bool,
    },
    /// Whether the player's widgets run from right to left.
    Mirror {
        player: u8,
        is_on: bool,
    },
    /// Notches toward the player.
    Wheel {
        player: u8,
        notches: i8,
    },
    /// The middle button, for a game that reads pinches.
    Grip {
        player: u8,
        is_down: bool,
    },
    /// The text being entered keeps this many bytes, and gains any letter. A line break ends the entry.
    Typed {
        player: u8,
        keep: u8,
        letter: Option<char>,
    },
    /// A player has come or gone, in a mode that is played together.
    Presence {
        player: u8,
        is_present: bool,
    },
}

/// A pointer's slot or a dial's index, as one of this player's.
#[doc(hidden)]
pub fn owned(player: u8, index: u8) -> u8 {
    player << INDEX_BITS | index
}

/// The player and the index.
pub(super) fn owner(owned: u8) -> (usize, usize) {
    (usize::from(owned >> INDEX_BITS), usize::from(owned % (1 << INDEX_BITS)))
}

impl Event {
    pub fn stick(player: u8, tilt: Vec2) -> Self {
        let tilt = (tilt.clamp_length_max(1.0) * STICK_STEPS).round();
        Self::Stick { player, tilt: [tilt.x as i8, tilt.y as i8] }
    }

    pub fn pointer(slot: u8, phase: PointerPhase, at: Vec2) -> Self {
        let at = (at * POINTER_STEPS).round();
        Self::Pointer { slot, phase, at: [at.x as i16, at.y as i16] }
    }

    pub fn layout(player: u8, portrait: bool) -> Self {
        if player == 0 { Self::Layout { portrait } } else { Self::LayoutOf { player, portrait } }
    }

    /// The same event, as made by another player.
    pub fn of_player(mut self, other: u8) -> Self {
        match &mut self {
            Self::Press { player, .. }
            | Self::Release { player, .. }
            | Self::Hold { player, .. }
            | Self::Stick { player, .. }
            | Self::Mirror { player, .. }
            | Self::Wheel { player, .. }
            | Self::Grip { player, .. }
            | Self::Typed { player, .. }
            | Self::Presence { player, .. } => *player = other,
            Self::Pointer { slot: index, .. } | Self::Dial { dial: index, .. } => {
                *index = owned(other, owner(*index).1 as u8)
            }
            Self::Layout { portrait } | Self::LayoutOf { portrait, .. } => {
                return Self::layout(other, *portrait);
            }
            Self::Message(_) => {}
        }
        self
    }

    /// The same event with its action or dial looked up in a table, or `None` if any index is out of range.
    pub fn renumbered(mut self, actions: &[u8], dials: &[u8]) -> Option<Self> {
        let player = match &mut self {
            Self::Press { player, action }
            | Self::Release { player, action }
            | Self::Hold { player, action } => {
                *action = *actions.get(usize::from(*action))?;
                *player
            }
            Self::Dial { dial, .. } => {
                let (player, index) = owner(*dial);
                *dial = owned(player as u8, *dials.get(index)?);
                player as u8
            }
            Self::Stick { player, .. }
            | Self::LayoutOf { player, .. }
            | Self::Mirror { player, .. }
            | Self::Wheel { player, .. }
            | Self::Grip { player, .. }
            | Self::Typed { player, .. }
            | Self::Presence { player, .. } => *player,
            Self::Pointer { slot, .. } => {
                let (player, index) = owner(*slot);
                (index < MAX_POINTERS).then_some(player as u8)?
            }
            Self::Layout { .. } => 0,
            Self::Message(message) => message.bytes().map(|_| 0)?,
        };
        (usize::from(player) < MAX_PLAYERS).then_some(self)
    }

    pub(super) fn is_motion(&self) -> bool {
        matches!(self, Self::Stick { .. } | Self::Pointer { phase: PointerPhase::Move, .. })
    }

    /// Whether `self` makes `earlier` pointless, because a tick sees only the last of them.
    pub(super) fn replaces(self, earlier: Self) -> bool {
        use PointerPhase::Move;
        match (self, earlier) {
            (Self::Stick { player, .. }, Self::Stick { player: other, .. }) => player == other,
            (Self::Pointer { slot, phase: Move, .. }, Self::Pointer { slot: other, phase: Move, .. }) => {
                slot == other
            }
            _ => false,
        }
    }
}
