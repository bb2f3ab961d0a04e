//! One player's mouse and fingers, and the gestures that they make.

use super::event::{MAX_POINTERS, PointerPhase};
use crate::math::pow;
use glam::Vec2;

/// How much a notch of the wheel zooms.
const NOTCH_ZOOM: f32 = 1.15;

/// The mouse or a finger.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// Where it is on the logical screen. In the letterbox margins it lies outside that screen.
    pub position: Vec2,
    /// Whether it is down.
    pub held: bool,
    /// Whether it went down on this tick.
    pub pressed: bool,
    /// Whether it was lifted on this tick. A touch that the system cancels ends without this.
    pub released: bool,
    /// Whether it moved or went down on this tick.
    pub moved: bool,
}

/// A pointer that has been moved while it is down. Positions are on the logical screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drag {
    /// Where it went down.
    pub from: Vec2,
    /// Where it is.
    pub to: Vec2,
    /// How far it moved on this tick.
    pub motion: Vec2,
    /// Whether it was lifted on this tick. A drag that a second finger turns into a pinch ends without this.
    pub is_done: bool,
}

/// One tick of panning and zooming, on the logical screen. [`Camera::pinched`](crate::Camera::pinched) follows it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pinch {
    /// The point between the fingers, or under the mouse.
    pub center: Vec2,
    /// How far that was carried.
    pub motion: Vec2,
    /// How many times larger things should become.
    pub zoom: f32,
}

/// What a press has turned out to be.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Gesture {
    #[default]
    Tap,
    Drag,
    /// Another finger was down with it.
    Pinch,
}

/// A pointer, and where it has been.
#[derive(Clone, Copy, Default)]
pub(crate) struct Track {
    pub pointer: Pointer,
    pub start: Vec2,
    /// As the tick began, or where it went down if that was later.
    pub before: Vec2,
    pub gesture: Gesture,
}

/// The mouse, then the fingers.
#[derive(Clone, Copy, Default)]
pub(super) struct Pointers {
    pub tracks: [Track; MAX_POINTERS],
    pub latest: usize,
    pub notches: i32,
    pub is_gripped: bool,
}

impl Pointers {
    pub fn begin_tick(&mut self) {
        self.notches = 0;
        for Track { pointer, before, .. } in &mut self.tracks {
            *pointer = Pointer { position: pointer.position, held: pointer.held, ..Pointer::default() };
            *before = pointer.position;
        }
    }

    /// A pointer that goes further than `slack` from where it went down is no tap.
    pub fn apply(&mut self, slot: usize, phase: PointerPhase, at: Vec2, slack: f32) {
        let track = &mut self.tracks[slot];
        match phase {
            PointerPhase::Down => {
                let pointer = Pointer { held: true, pressed: true, moved: true, ..track.pointer };
                *track = Track { pointer, start: at, before: at, gesture: Gesture::Tap };
            }
            PointerPhase::Move => track.pointer.moved = true,
            PointerPhase::Up => track.pointer.released = std::mem::take(&mut track.pointer.held),
            PointerPhase::Cancel => return track.pointer.held = false,
        }
        track.pointer.position = at;
        if track.gesture == Gesture::Tap && track.start.distance(at) > slack {
            track.gesture = Gesture::Drag;
        }
        self.latest = slot;
        if self.tracks[1..].iter().filter(|finger| finger.pointer.held).count() > 1 {
            for finger in self.tracks[1..].iter_mut().filter(|finger| finger.pointer.held) {
                finger.gesture = Gesture::Pinch;
            }
        }
    }

    pub fn tap(&self) -> Option<Vec2> {
        let tapped = self.tracks.iter().find(|track| track.pointer.released && track.gesture == Gesture::Tap);
        tapped.map(|track| track.pointer.position)
    }

    pub fn drag(&self) -> Option<Drag> {
        let is_dragging =
            |track: &&Track| track.gesture == Gesture::Drag && (track.pointer.held || track.pointer.released);
        let Track { pointer, start, before, .. } = *self.tracks.iter().find(is_dragging)?;
        let to = pointer.position;
        Some(Drag { from: start, to, motion: to - before, is_done: pointer.released })
    }

    pub fn pinch(&self) -> Option<Pinch> {
        // A slow frame can hold the last of a pinch and its end.
        let is_pinching = |finger: &&Track| {
            finger.pointer.held || finger.pointer.released && finger.gesture == Gesture::Pinch
        };
        let mut fingers = self.tracks[1..].iter().filter(is_pinching);
        if let (Some(first), Some(second)) = (fingers.next(), fingers.next()) {
            let (a, b) = (first.pointer.position, second.pointer.position);
            let center = a.midpoint(b);
            let zoom = a.distance(b).max(1.0) / first.before.distance(second.before).max(1.0);
            return Some(Pinch { center, motion: center - first.before.midpoint(second.before), zoom });
        }
        let Track { pointer, before, .. } = self.tracks[0];
        (self.is_gripped || self.notches != 0).then(|| Pinch {
            center: pointer.position,
            motion: if self.is_gripped { pointer.position - before } else { Vec2::ZERO },
            zoom: pow(NOTCH_ZOOM, -self.notches.clamp(-16, 16) as f32),
        })
    }
}
