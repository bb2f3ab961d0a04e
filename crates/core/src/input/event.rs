//! What input is made of, as it is recorded.

use super::message::Message;
use glam::Vec2;
use serde::{Deserialize, Serialize};

#[doc(hidden)]
pub const MAX_PLAYERS: usize = 4;
/// The mouse, then ten fingers.
pub const MAX_POINTERS: usize = 11;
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
                *dial = *dials.get(usize::from(*dial))?;
                0
            }
            Self::Stick { player, .. } => *player,
            Self::Pointer { slot, .. } => return (usize::from(*slot) < MAX_POINTERS).then_some(self),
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
