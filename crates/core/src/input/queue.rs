//! Input events, and the queue that hands each press to exactly one tick.

use super::state::MAX_POINTERS;
use super::{MAX_PLAYERS, PointerPhase};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// Pointer positions are recorded in eighths of a logical pixel.
pub(super) const POINTER_STEPS: f32 = 8.0;
/// A stick's axes are recorded in this many steps each way.
pub(super) const STICK_STEPS: f32 = 127.0;
/// Over ten seconds of the fastest tapping. Past it events are dropped, and `Controls` sends them again.
pub(super) const CAPACITY: usize = 1024;

/// Everything that can reach `update`. This is the recording format: add variants only at the end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Event {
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
    Message(super::Message),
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

    fn is_motion(&self) -> bool {
        matches!(self, Self::Stick { .. } | Self::Pointer { phase: PointerPhase::Move, .. })
    }

    /// Whether `self` makes `earlier` pointless, because a tick sees only the last of them.
    fn replaces(self, earlier: Self) -> bool {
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

pub(crate) struct Queue(VecDeque<Event>);

impl Queue {
    pub fn new() -> Self {
        Self(VecDeque::with_capacity(CAPACITY))
    }

    /// False if the queue was full.
    pub fn push(&mut self, event: Event) -> bool {
        // A finger on the stick makes two kinds of motion by turns, so the last event alone is not enough.
        let mut motions = self.0.iter().enumerate().rev().take_while(|(_, earlier)| earlier.is_motion());
        if let Some((index, _)) = motions.find(|(_, earlier)| event.replaces(**earlier)) {
            self.0.remove(index);
        }
        let has_room = self.0.len() < CAPACITY;
        if has_room {
            self.0.push_back(event);
        }
        has_room
    }

    /// Like `push`, but a move replaces no earlier one, until only room for presses and lifts is left.
    pub fn push_every(&mut self, event: Event) {
        if self.0.len() < CAPACITY * 7 / 8 {
            self.0.push_back(event);
        } else {
            self.push(event);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The next event, unless it would hide a press that this tick already has.
    pub fn pop_for(&mut self, input: &super::Input) -> Option<Event> {
        self.0.pop_front_if(|event| input.has_room_for(*event))
    }
}
