//! One finger, as a stick, a swipe, a button or a tap.

use hotarubi_core::Vec2;
use hotarubi_core::host::PointerPhase;

// Lengths are for a screen 540 pixels high, and go by `scale` on any other, since fingers stay the same size.
/// How far a finger moves for a full tilt.
pub const STICK_RADIUS: f32 = 48.0;
/// How far a finger moves for one swipe.
const SWIPE_LENGTH: f32 = 26.0;
/// A finger that has been further than this from where it landed is no tap.
pub const DRAG_LENGTH: f32 = 24.0;

#[derive(Clone, Copy, Debug)]
pub enum Role {
    Plain,
    /// It landed in an area that the game has claimed.
    Tap,
    Button {
        action: u8,
    },
    Stick {
        origin: Vec2,
    },
    Swipe {
        origin: Vec2,
        direction: Vec2,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Finger {
    pub id: u64,
    pub at: Vec2,
    pub start: Vec2,
    pub has_dragged: bool,
    pub role: Role,
    pub scale: f32,
}

impl Finger {
    /// True if that completes a swipe.
    pub fn move_to(&mut self, at: Vec2) -> bool {
        self.at = at;
        self.has_dragged |= self.start.distance(at) > DRAG_LENGTH * self.scale;
        match &mut self.role {
            // The base trails the finger, so that reversing takes effect at once.
            Role::Stick { origin } => {
                *origin = at - (at - *origin).clamp_length_max(STICK_RADIUS * self.scale)
            }
            Role::Swipe { origin, direction } if origin.distance(at) >= SWIPE_LENGTH * self.scale => {
                *direction = (at - *origin).normalize();
                *origin = at;
                return true;
            }
            _ => {}
        }
        false
    }

    /// What the game is told of it while it is over a claimed area.
    pub fn phase_over_claim(&self, phase: PointerPhase) -> Option<PointerPhase> {
        let is_steering = matches!(self.role, Role::Stick { .. } | Role::Swipe { .. });
        let has_slid_off = matches!(self.role, Role::Tap) && self.has_dragged;
        match phase {
            PointerPhase::Move if is_steering => None,
            PointerPhase::Up if is_steering || has_slid_off => Some(PointerPhase::Cancel),
            _ => Some(phase),
        }
    }

    pub fn end_swipe(&mut self) {
        if let Role::Swipe { direction, .. } = &mut self.role {
            *direction = Vec2::ZERO;
        }
    }

    pub fn tilt(&self) -> Vec2 {
        match self.role {
            Role::Stick { origin } => (self.at - origin) / (STICK_RADIUS * self.scale),
            Role::Swipe { direction, .. } => direction,
            Role::Plain | Role::Tap | Role::Button { .. } => Vec2::ZERO,
        }
    }
}
