//! What one player did on one tick.

use super::action::{Action, Dial, MAX_ACTIONS, MAX_DIALS};
use super::event::{Event, STICK_STEPS};
use super::pointer::{Drag, Pinch, Pointer, Pointers, Track};
use glam::{Vec2, vec2};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(Clone, Copy, Default)]
pub(super) struct Buttons {
    pub held: u32,
    pub pressed: u32,
    pub released: u32,
    /// The actions of `pressed`, oldest first.
    pub order: [u8; MAX_ACTIONS],
    pub tilt: [i8; 2],
}

/// All that one player has told the run.
#[derive(Clone, Copy, Default)]
pub(super) struct Seat {
    pub buttons: Buttons,
    pub pointers: Pointers,
    pub portrait: bool,
    pub is_mirrored: bool,
    pub dials: [Option<i16>; MAX_DIALS],
}

/// What every player's input is read by.
pub(super) struct Shared {
    pub actions: Vec<Action>,
    pub dials: &'static [Dial],
    /// The landscape screen, then the portrait one.
    pub screens: [Vec2; 2],
    /// This tick's `Event::Typed`.
    pub typed: Vec<Event>,
    /// Whether this tick has asked for the wheel. Until one does, the page keeps it, and it is not recorded.
    pub wants_wheel: AtomicBool,
    /// A bit for each player who is there.
    pub present: u8,
}

/// What one player did on one tick, and their screen and dials.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub(super) shared: &'a Shared,
    pub(super) seat: &'a Seat,
    pub(super) index: u8,
}

impl<'a> Player<'a> {
    fn has(self, set: u32, action: Action) -> bool {
        set >> action.index_in(&self.shared.actions) & 1 == 1
    }

    /// Whether the player is there. In a mode that is played [together](crate::Mode::together) that can change on any
    /// tick, and whoever is away holds nothing down. In any other, it is true of each of the
    /// [`Config::players`](crate::Config::players).
    pub fn is_present(self) -> bool {
        self.shared.present >> self.index & 1 == 1
    }

    /// Whether `action` is down. A tap shorter than a tick counts as held for that tick.
    pub fn held(self, action: Action) -> bool {
        self.has(self.seat.buttons.held | self.seat.buttons.pressed, action)
    }

    /// Whether `action` went down on this tick. Every press reaches exactly one tick.
    pub fn pressed(self, action: Action) -> bool {
        self.has(self.seat.buttons.pressed, action)
    }

    /// Whether `action` came up on this tick.
    pub fn released(self, action: Action) -> bool {
        self.has(self.seat.buttons.released, action)
    }

    /// This tick's presses, in the order they were made.
    pub fn presses(self) -> impl Iterator<Item = Action> + 'a {
        let order = &self.seat.buttons.order[..self.seat.buttons.pressed.count_ones() as usize];
        order.iter().map(move |&index| self.shared.actions[usize::from(index)])
    }

    /// Where the player is steering, of length at most 1, from a stick or the four directions. Y is down.
    pub fn stick(self) -> Vec2 {
        let axis = |less, more| f32::from(i8::from(self.held(more)) - i8::from(self.held(less)));
        match self.seat.buttons.tilt {
            [0, 0] => vec2(axis(Action::LEFT, Action::RIGHT), axis(Action::UP, Action::DOWN)),
            [x, y] => vec2(x.into(), y.into()) / STICK_STEPS,
        }
        .clamp_length_max(1.0)
    }

    /// The mouse or finger that did something last.
    pub fn pointer(self) -> Pointer {
        self.seat.pointers.tracks[self.seat.pointers.latest].pointer
    }

    /// Whether that is a finger.
    pub fn is_touching(self) -> bool {
        self.seat.pointers.latest > 0
    }

    /// Every pointer that is down, or that moved or was lifted on this tick.
    pub fn pointers(self) -> impl Iterator<Item = Pointer> + 'a {
        let pointers = self.tracks().iter().map(|track| track.pointer);
        pointers.filter(|pointer| pointer.held || pointer.released || pointer.moved)
    }

    /// Where a click or tap ended on this tick, unless it was a drag or part of a pinch.
    pub fn tap(self) -> Option<Vec2> {
        self.seat.pointers.tap()
    }

    /// The mouse or a lone finger, once it has moved while down by a 45th of the screen's shorter side.
    pub fn drag(self) -> Option<Drag> {
        self.seat.pointers.drag()
    }

    /// Panning and zooming: by two fingers, or by the middle button and the wheel. Ask on every tick, since those two
    /// are left to the page while a game does not.
    pub fn pinch(self) -> Option<Pinch> {
        self.shared.wants_wheel.store(true, Relaxed);
        self.seat.pointers.pinch()
    }

    /// The value that the player has set `dial` to.
    pub fn dial(self, dial: Dial) -> i16 {
        let value = self.seat.dials[usize::from(dial.index_in(self.shared.dials))];
        value.unwrap_or(dial.default).clamp(dial.min, dial.max)
    }

    /// The size of the player's logical screen.
    pub fn screen(self) -> Vec2 {
        self.shared.screens[usize::from(self.seat.portrait)]
    }

    pub(crate) fn is_mirrored(self) -> bool {
        self.seat.is_mirrored
    }

    pub(crate) fn tracks(self) -> &'a [Track] {
        &self.seat.pointers.tracks
    }

    pub(crate) fn wheel(self) -> i32 {
        self.shared.wants_wheel.store(true, Relaxed);
        self.seat.pointers.notches
    }

    /// Each edit of this tick: the bytes to keep, and any letter to add.
    pub(crate) fn typed(self) -> impl Iterator<Item = (usize, Option<char>)> + 'a {
        self.shared.typed.iter().filter_map(move |event| match *event {
            Event::Typed { player, keep, letter } if player == self.index => Some((keep.into(), letter)),
            _ => None,
        })
    }
}
