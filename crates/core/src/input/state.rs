//! What the players did on one tick.

use super::action::{Action, Dial};
use super::event::{CAPACITY, Event, MAX_PLAYERS, MAX_POINTERS, POINTER_STEPS, PointerPhase, owner};
use super::message::{MAX_MESSAGES, Message};
use super::player::{Player, Seat, Shared};
use super::pointer::{Drag, Gesture, Pinch, Pointer};
use crate::state::{Restore, StateReader, StateWriter};
use glam::{Vec2, vec2};

/// More than the letters of a line.
const MAX_TYPED: usize = 256;
/// The part of the screen's shorter side that a pointer can move and still tap.
const TAP_SLACK: f32 = 1.0 / 45.0;

/// One place that a pointer of the first player reported.
#[derive(Clone, Copy)]
pub(crate) struct Trace {
    pub slot: u8,
    pub phase: PointerPhase,
    pub at: Vec2,
}

/// Everything from outside that one tick may read. What it shares with [`Player`] is the first player's.
pub struct Input {
    shared: Shared,
    seats: [Seat; MAX_PLAYERS],
    /// In order.
    traces: Vec<Trace>,
    messages: Vec<Message>,
}

impl Input {
    /// `screens` are the landscape one and the portrait one.
    #[doc(hidden)]
    pub fn new(actions: &[Action], dials: &'static [Dial], screens: [Vec2; 2]) -> Self {
        let typed = Vec::with_capacity(MAX_TYPED);
        Self {
            shared: Shared {
                actions: actions.to_vec(),
                dials,
                screens,
                typed,
                wants_wheel: false.into(),
                present: 1,
            },
            seats: Default::default(),
            traces: Vec::with_capacity(CAPACITY),
            messages: Vec::with_capacity(MAX_MESSAGES),
        }
    }

    /// Player 0 to 3. See [`Config::players`](crate::Config::players).
    pub fn player(&self, index: usize) -> Player<'_> {
        Player { shared: &self.shared, seat: &self.seats[index], index: index as u8 }
    }

    /// See [`Player::held`].
    pub fn held(&self, action: Action) -> bool {
        self.player(0).held(action)
    }

    /// See [`Player::pressed`].
    pub fn pressed(&self, action: Action) -> bool {
        self.player(0).pressed(action)
    }

    /// See [`Player::released`].
    pub fn released(&self, action: Action) -> bool {
        self.player(0).released(action)
    }

    /// See [`Player::presses`].
    pub fn presses(&self) -> impl Iterator<Item = Action> {
        self.player(0).presses()
    }

    /// See [`Player::stick`].
    pub fn stick(&self) -> Vec2 {
        self.player(0).stick()
    }

    /// See [`Player::pointer`].
    pub fn pointer(&self) -> Pointer {
        self.player(0).pointer()
    }

    /// See [`Player::pointers`].
    pub fn pointers(&self) -> impl Iterator<Item = Pointer> {
        self.player(0).pointers()
    }

    /// See [`Player::tap`].
    pub fn tap(&self) -> Option<Vec2> {
        self.player(0).tap()
    }

    /// See [`Player::drag`].
    pub fn drag(&self) -> Option<Drag> {
        self.player(0).drag()
    }

    /// See [`Player::pinch`].
    pub fn pinch(&self) -> Option<Pinch> {
        self.player(0).pinch()
    }

    /// See [`Player::dial`].
    pub fn dial(&self, dial: Dial) -> i16 {
        self.player(0).dial(dial)
    }

    /// What the room has said since the last tick, in an [online mode](crate::Mode::online).
    pub fn messages(&self) -> impl Iterator<Item = &[u8]> {
        self.messages.iter().filter_map(Message::bytes)
    }

    /// Whether the last tick read the wheel.
    #[doc(hidden)]
    pub fn wants_wheel(&self) -> bool {
        self.shared.wants_wheel.load(std::sync::atomic::Ordering::Relaxed)
    }

    pub(super) fn traces(&self) -> &[Trace] {
        &self.traces
    }

    pub(crate) fn actions(&self) -> &[Action] {
        &self.shared.actions
    }

    /// A bit for each player who is there.
    pub(crate) fn present(&self) -> u8 {
        self.shared.present
    }

    pub(crate) fn set_present(&mut self, players: u8) {
        self.shared.present = players;
    }

    pub(crate) fn reset(&mut self) {
        self.seats = Default::default();
    }

    /// All that outlasts a tick.
    pub(crate) fn store(&self, out: &mut StateWriter) {
        let eighths = |at: Vec2| (at * POINTER_STEPS).to_array().map(|part| part as i16);
        for Seat { buttons, pointers, portrait, is_mirrored, dials } in &self.seats {
            (buttons.held, buttons.tilt, *dials).store(out);
            (*portrait, *is_mirrored, pointers.is_gripped, pointers.latest as u8).store(out);
            for track in &pointers.tracks {
                (
                    eighths(track.pointer.position),
                    eighths(track.start),
                    track.pointer.held,
                    track.gesture as u8,
                )
                    .store(out);
            }
        }
    }

    pub(crate) fn restore(&mut self, from: &mut StateReader) -> Option<()> {
        self.reset();
        let point = |eighths: [i16; 2]| Vec2::from(eighths.map(f32::from)) / POINTER_STEPS;
        for Seat { buttons, pointers, portrait, is_mirrored, dials } in &mut self.seats {
            let latest: u8;
            (buttons.held, buttons.tilt, *dials) = Restore::rebuild(from)?;
            (*portrait, *is_mirrored, pointers.is_gripped, latest) = Restore::rebuild(from)?;
            pointers.latest = usize::from(latest).min(MAX_POINTERS - 1);
            for track in &mut pointers.tracks {
                let (position, start, held, gesture): (_, _, _, u8) = Restore::rebuild(from)?;
                track.pointer = Pointer { position: point(position), held, ..Pointer::default() };
                track.start = point(start);
                track.gesture = [Gesture::Tap, Gesture::Drag, Gesture::Pinch][usize::from(gesture.min(2))];
            }
        }
        Some(())
    }

    pub(crate) fn begin_tick(&mut self) {
        self.traces.clear();
        self.messages.clear();
        self.shared.typed.clear();
        self.shared.wants_wheel = false.into();
        for seat in &mut self.seats {
            seat.buttons.pressed = 0;
            seat.buttons.released = 0;
            seat.pointers.begin_tick();
        }
    }

    pub(crate) fn has_room_for(&self, event: Event) -> bool {
        match event {
            Event::Press { player, action } => {
                self.seats[usize::from(player)].buttons.pressed >> action & 1 == 0
            }
            // A tick that has seen a pointer lifted keeps the place where that happened.
            Event::Pointer { slot, phase, .. } => {
                let (player, slot) = owner(slot);
                let pointer = self.seats[player].pointers.tracks[slot].pointer;
                !(pointer.released || pointer.pressed && phase == PointerPhase::Down)
            }
            Event::Message(_) => self.messages.len() < MAX_MESSAGES,
            Event::Typed { .. } => self.shared.typed.len() < MAX_TYPED,
            _ => true,
        }
    }

    fn seat(&mut self, player: u8) -> &mut Seat {
        &mut self.seats[usize::from(player)]
    }

    pub(crate) fn apply(&mut self, event: Event) {
        match event {
            Event::Press { player, action } => {
                let buttons = &mut self.seat(player).buttons;
                if buttons.pressed >> action & 1 == 0 {
                    buttons.order[buttons.pressed.count_ones() as usize] = action;
                }
                buttons.pressed |= 1 << action;
                buttons.held |= 1 << action;
            }
            Event::Hold { player, action } => self.seat(player).buttons.held |= 1 << action,
            Event::Release { player, action } => {
                let buttons = &mut self.seat(player).buttons;
                buttons.released |= buttons.held & 1 << action;
                buttons.held &= !(1 << action);
            }
            Event::Stick { player, tilt } => self.seat(player).buttons.tilt = tilt,
            Event::Pointer { slot, phase, at } => {
                let ((player, index), at) = (owner(slot), vec2(at[0].into(), at[1].into()) / POINTER_STEPS);
                if player == 0 && self.traces.len() < CAPACITY {
                    self.traces.push(Trace { slot, phase, at });
                }
                let slack = self.player(player).screen().min_element() * TAP_SLACK;
                self.seats[player].pointers.apply(index, phase, at, slack);
            }
            Event::Message(message) if self.messages.len() < MAX_MESSAGES => self.messages.push(message),
            Event::Typed { .. } if self.shared.typed.len() < MAX_TYPED => self.shared.typed.push(event),
            Event::Message(_) | Event::Typed { .. } => {}
            Event::Layout { portrait } => self.seats[0].portrait = portrait,
            Event::LayoutOf { player, portrait } => self.seat(player).portrait = portrait,
            Event::Mirror { player, is_on } => self.seat(player).is_mirrored = is_on,
            Event::Wheel { player, notches } => {
                let pointers = &mut self.seat(player).pointers;
                pointers.notches = pointers.notches.saturating_add(notches.into());
            }
            Event::Grip { player, is_down } => self.seat(player).pointers.is_gripped = is_down,
            Event::Presence { player, is_present: true } => self.shared.present |= 1 << player,
            Event::Presence { player, is_present: false } => {
                self.shared.present &= !(1 << player);
                let seat = self.seat(player);
                seat.buttons.released |= std::mem::take(&mut seat.buttons.held);
                seat.buttons.tilt = [0, 0];
                seat.pointers.is_gripped = false;
                seat.pointers.tracks.iter_mut().for_each(|track| track.pointer.held = false);
            }
            Event::Dial { dial, value } => {
                let (player, index) = owner(dial);
                self.seats[player].dials[index] = Some(value);
            }
        }
    }
}
