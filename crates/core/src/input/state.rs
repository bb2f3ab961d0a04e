//! What the players did on one tick.

use super::action::{Action, Dial, MAX_ACTIONS, MAX_DIALS};
use super::event::{CAPACITY, Event, MAX_PLAYERS, MAX_POINTERS, POINTER_STEPS, PointerPhase, STICK_STEPS};
use super::message::{MAX_MESSAGES, Message};
use crate::state::{Restore, StateReader, StateWriter};
use glam::{Vec2, vec2};

/// One place that a pointer reported.
#[derive(Clone, Copy)]
pub(crate) struct Trace {
    pub slot: u8,
    pub phase: PointerPhase,
    pub at: Vec2,
}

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

#[derive(Clone, Copy, Default)]
struct Buttons {
    held: u32,
    pressed: u32,
    released: u32,
    /// The actions of `pressed`, oldest first.
    order: [u8; MAX_ACTIONS],
    tilt: [i8; 2],
}

/// One player's actions on one tick.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    actions: &'a [Action],
    buttons: &'a Buttons,
}

impl<'a> Player<'a> {
    fn has(self, set: u32, action: Action) -> bool {
        set >> action.index_in(self.actions) & 1 == 1
    }

    /// Whether `action` is down. A tap shorter than a tick counts as held for that tick.
    pub fn held(self, action: Action) -> bool {
        self.has(self.buttons.held | self.buttons.pressed, action)
    }

    /// Whether `action` went down on this tick. Every press reaches exactly one tick.
    pub fn pressed(self, action: Action) -> bool {
        self.has(self.buttons.pressed, action)
    }

    /// Whether `action` came up on this tick.
    pub fn released(self, action: Action) -> bool {
        self.has(self.buttons.released, action)
    }

    /// This tick's presses, in the order they were made.
    pub fn presses(self) -> impl Iterator<Item = Action> + 'a {
        let order = &self.buttons.order[..self.buttons.pressed.count_ones() as usize];
        order.iter().map(move |&index| self.actions[usize::from(index)])
    }

    /// Where the player is steering, of length at most 1, from a stick or the four directions. Y is down.
    pub fn stick(self) -> Vec2 {
        let axis = |less, more| f32::from(i8::from(self.held(more)) - i8::from(self.held(less)));
        match self.buttons.tilt {
            [0, 0] => vec2(axis(Action::LEFT, Action::RIGHT), axis(Action::UP, Action::DOWN)),
            [x, y] => vec2(x.into(), y.into()) / STICK_STEPS,
        }
        .clamp_length_max(1.0)
    }
}

/// Everything from outside that one tick may read. Its action methods are those of the first player.
pub struct Input {
    actions: Vec<Action>,
    dials: &'static [Dial],
    now: Now,
    /// Every pointer event of this tick, in order.
    traces: Vec<Trace>,
    messages: Vec<Message>,
}

#[derive(Default)]
struct Now {
    players: [Buttons; MAX_PLAYERS],
    pointers: [Pointer; MAX_POINTERS],
    latest_pointer: usize,
    portrait: bool,
    dials: [Option<i16>; MAX_DIALS],
}

impl Input {
    #[doc(hidden)]
    pub fn new(actions: &[Action], dials: &'static [Dial]) -> Self {
        Self {
            actions: actions.to_vec(),
            dials,
            now: Now::default(),
            traces: Vec::with_capacity(CAPACITY),
            messages: Vec::with_capacity(MAX_MESSAGES),
        }
    }

    /// The actions of player 0 to 3. See [`Config::players`](crate::Config::players).
    pub fn player(&self, index: usize) -> Player<'_> {
        Player { actions: &self.actions, buttons: &self.now.players[index] }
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

    /// The mouse or finger that did something last.
    pub fn pointer(&self) -> Pointer {
        self.now.pointers[self.now.latest_pointer]
    }

    /// Every pointer that is down, or that moved or was lifted on this tick.
    pub fn pointers(&self) -> impl Iterator<Item = Pointer> {
        self.now.pointers.iter().copied().filter(|pointer| pointer.held || pointer.released || pointer.moved)
    }

    /// The value that the player has set `dial` to.
    pub fn dial(&self, dial: Dial) -> i16 {
        let value = self.now.dials[usize::from(dial.index_in(self.dials))];
        value.unwrap_or(dial.default).clamp(dial.min, dial.max)
    }

    /// What the room has said since the last tick, in an [online mode](crate::Mode::online).
    pub fn messages(&self) -> impl Iterator<Item = &[u8]> {
        self.messages.iter().filter_map(Message::bytes)
    }

    pub(super) fn traces(&self) -> &[Trace] {
        &self.traces
    }

    pub(crate) fn is_portrait(&self) -> bool {
        self.now.portrait
    }

    pub(crate) fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub(crate) fn reset(&mut self) {
        self.now = Now::default();
    }

    /// All that outlasts a tick.
    pub(crate) fn store(&self, out: &mut StateWriter) {
        let now = &self.now;
        now.players.map(|buttons| (buttons.held, buttons.tilt)).store(out);
        let eighths = |at: Vec2| (at * POINTER_STEPS).to_array().map(|part| part as i16);
        now.pointers.map(|pointer| (eighths(pointer.position), pointer.held)).store(out);
        (now.latest_pointer as u8, now.portrait, now.dials).store(out);
    }

    pub(crate) fn restore(&mut self, from: &mut StateReader) -> Option<()> {
        self.reset();
        let now = &mut self.now;
        for buttons in &mut now.players {
            buttons.held.restore(from);
            buttons.tilt.restore(from);
        }
        for pointer in &mut now.pointers {
            pointer.position = Vec2::from(<[i16; 2]>::rebuild(from)?.map(f32::from)) / POINTER_STEPS;
            pointer.held.restore(from);
        }
        now.latest_pointer = usize::from(u8::rebuild(from)?).min(MAX_POINTERS - 1);
        now.portrait.restore(from);
        now.dials.restore(from);
        Some(())
    }

    pub(crate) fn begin_tick(&mut self) {
        self.traces.clear();
        self.messages.clear();
        for buttons in &mut self.now.players {
            (buttons.pressed, buttons.released) = (0, 0);
        }
        for pointer in &mut self.now.pointers {
            (pointer.pressed, pointer.released, pointer.moved) = (false, false, false);
        }
    }

    pub(crate) fn has_room_for(&self, event: Event) -> bool {
        match event {
            Event::Press { player, action } => {
                self.now.players[usize::from(player)].pressed >> action & 1 == 0
            }
            // A tick that has seen a pointer lifted keeps the place where that happened.
            Event::Pointer { slot, phase, .. } => {
                let pointer = self.now.pointers[usize::from(slot)];
                !(pointer.released || pointer.pressed && phase == PointerPhase::Down)
            }
            Event::Message(_) => self.messages.len() < MAX_MESSAGES,
            _ => true,
        }
    }

    pub(crate) fn apply(&mut self, event: Event) {
        let now = &mut self.now;
        match event {
            Event::Press { player, action } => {
                let buttons = &mut now.players[usize::from(player)];
                if buttons.pressed >> action & 1 == 0 {
                    buttons.order[buttons.pressed.count_ones() as usize] = action;
                }
                buttons.pressed |= 1 << action;
                buttons.held |= 1 << action;
            }
            Event::Hold { player, action } => now.players[usize::from(player)].held |= 1 << action,
            Event::Release { player, action } => {
                let buttons = &mut now.players[usize::from(player)];
                buttons.released |= buttons.held & 1 << action;
                buttons.held &= !(1 << action);
            }
            Event::Stick { player, tilt } => now.players[usize::from(player)].tilt = tilt,
            Event::Pointer { slot, phase, at } => {
                let at = vec2(at[0].into(), at[1].into()) / POINTER_STEPS;
                if self.traces.len() < CAPACITY {
                    self.traces.push(Trace { slot, phase, at });
                }
                let pointer = &mut now.pointers[usize::from(slot)];
                match phase {
                    PointerPhase::Down => (pointer.held, pointer.pressed, pointer.moved) = (true, true, true),
                    PointerPhase::Move => pointer.moved = true,
                    PointerPhase::Up => (pointer.held, pointer.released) = (false, pointer.held),
                    PointerPhase::Cancel => return pointer.held = false,
                }
                pointer.position = at;
                now.latest_pointer = slot.into();
            }
            Event::Message(message) if self.messages.len() < MAX_MESSAGES => self.messages.push(message),
            Event::Message(_) => {}
            Event::Layout { portrait } => now.portrait = portrait,
            Event::Dial { dial, value } => now.dials[usize::from(dial)] = Some(value),
        }
    }
}
