//! Fingers as a stick, as swipes and as buttons.

use super::action::Action;
use super::event::PointerPhase;
use crate::math::Circle;
use glam::Vec2;

// Lengths are for a screen 540 pixels high, and go by `scale` on any other, since fingers stay the same size.
/// How far a finger moves for a full tilt.
pub(crate) const STICK_RADIUS: f32 = 48.0;
/// How far a finger moves for one swipe.
const SWIPE_LENGTH: f32 = 26.0;
/// A finger that has been further than this from where it landed is no tap.
pub(crate) const DRAG_LENGTH: f32 = 24.0;

/// What a finger does when it is not on a button. It is always a [`Pointer`](crate::Pointer) too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Touch {
    /// The first finger down is a stick, which appears wherever it lands.
    #[default]
    Stick,
    /// A swipe presses its direction. A finger that turns without lifting presses the new one.
    Swipe,
    /// Nothing more.
    Pointer,
    /// It writes, and so does the mouse: every point of a stroke is recorded and reaches [`Ink`](crate::Ink).
    Write,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TouchButton {
    pub action: Action,
    pub symbol: &'static str,
    pub landscape: Vec2,
    pub portrait: Vec2,
}

impl TouchButton {
    const RADIUS: f32 = 42.0;

    pub fn area(&self, portrait: bool, scale: f32) -> Circle {
        Circle::new(if portrait { self.portrait } else { self.landscape }, Self::RADIUS * scale)
    }

    /// The button nearest to `at`. Thumbs are imprecise, so each reaches a little past its edge.
    pub fn under(buttons: &[Self], at: Vec2, portrait: bool, scale: f32) -> Option<Action> {
        let distance = |button: &&Self| button.area(portrait, scale).center.distance(at);
        let nearest = buttons.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        (distance(&nearest) < 1.35 * Self::RADIUS * scale).then_some(nearest.action)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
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
pub(crate) struct Finger {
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
