//! Turns keys, pads and fingers into actions, by the player's bindings.

use super::event::{DeviceEvent, MAX_PADS, Pad, TILT_PRESS, TILT_RELEASE};
use super::finger::{Finger, Role};
use hotarubi_core::host::{Binding, Event, MAX_PLAYERS, MAX_POINTERS, PointerPhase, Queue, TouchButton};
use hotarubi_core::{Action, Button, Key, Rect, Touch, Vec2};

/// A stick at rest drifts by less than this.
const DEAD_ZONE: f32 = 0.2;
/// In the order of the first four actions.
const DIRECTIONS: [Vec2; 4] = [Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y, Vec2::X];

#[derive(Clone, Copy, Default)]
struct Sent {
    held: u32,
    tilt: Option<Event>,
    tilt_direction: Option<usize>,
}

pub struct Controls {
    actions: Vec<Action>,
    pub bindings: Vec<Binding>,
    pub portrait: bool,
    /// The screen's shorter side, over 540.
    pub touch_scale: f32,
    /// Whether the wheel and the middle button are sent as they are, beside any action that they are bound to.
    pub wants_wheel: bool,
    has_gripped: bool,
    pub is_keyboard_apart: bool,
    /// With the keyboard apart, the order in which the pads were first used, from 1.
    pad_turns: [usize; MAX_PADS],
    touch: Touch,
    touch_buttons: Vec<TouchButton>,
    pub players: usize,
    keys: u128,
    is_mouse_down: bool,
    pads: [Pad; MAX_PADS],
    fingers: [Option<Finger>; MAX_POINTERS - 1],
    sent: [Sent; MAX_PLAYERS],
}

impl Controls {
    pub fn new(actions: &[Action], touch: Touch, touch_buttons: &[TouchButton], players: usize) -> Self {
        const { assert!(Key::ALL.len() <= u128::BITS as usize) };
        Self {
            actions: actions.to_vec(),
            bindings: actions.iter().map(|action| action.binding).collect(),
            portrait: false,
            touch_scale: 1.0,
            wants_wheel: false,
            has_gripped: false,
            is_keyboard_apart: false,
            pad_turns: [0; MAX_PADS],
            touch,
            touch_buttons: touch_buttons.to_vec(),
            players,
            keys: 0,
            is_mouse_down: false,
            pads: Default::default(),
            fingers: Default::default(),
            sent: Default::default(),
        }
    }

    /// Takes an event whose positions are on the logical screen. `claimed` are the areas that are for taps.
    pub fn handle(&mut self, event: DeviceEvent, claimed: &[Rect], queue: &mut Queue) {
        match event {
            DeviceEvent::Key { key, down } => {
                self.send_wheel(key, down, queue);
                self.press_again(0, self.bound_to(u128::from(down) << key as u32 & !self.keys, 0), queue);
                self.keys = self.keys & !(1 << key as u32) | u128::from(down) << key as u32;
            }
            DeviceEvent::Pad { slot, pad } => {
                let slot = slot % MAX_PADS;
                if self.pad_turns[slot] == 0 && !pad.is_idle() {
                    self.pad_turns[slot] = self.pad_turns.iter().filter(|&&turn| turn > 0).count() + 1;
                }
                let before = std::mem::replace(&mut self.pads[slot], pad);
                let actions = self.bound_to(0, pad.buttons & !before.buttons);
                self.press_again(self.owner(slot), actions, queue);
            }
            DeviceEvent::Pointer { finger: None, phase, at } => {
                if phase != PointerPhase::Move {
                    self.is_mouse_down = phase == PointerPhase::Down;
                }
                self.send_pointer(Event::pointer(0, phase, at), self.is_mouse_down, queue);
            }
            DeviceEvent::Pointer { finger: Some(id), phase, at } => {
                let is_claimed = claimed.iter().any(|area| area.contains(at));
                self.touch(id, phase, at, is_claimed, queue);
            }
            DeviceEvent::ReleaseAll => {
                (self.keys, self.is_mouse_down, self.fingers) = Default::default();
                self.cancel_pointers(queue);
            }
        }
        for player in 0..self.players {
            self.send_changes(player, queue, |player, action| Event::Press { player, action });
        }
    }

    /// Tells a run that was not listening what is down now. None of it is a press.
    pub fn resend(&mut self, queue: &mut Queue) {
        self.cancel_pointers(queue);
        for player in 0..self.players {
            let Sent { held, tilt_direction, .. } = self.sent[player];
            self.sent[player] = Sent { tilt_direction, ..Sent::default() };
            for action in (0..self.actions.len() as u8).filter(|action| held >> action & 1 == 0) {
                queue.push(Event::Release { player: player as u8, action });
            }
            self.send_changes(player, queue, |player, action| Event::Hold { player, action });
        }
    }

    pub fn is_down(&self, key: Key) -> bool {
        self.keys >> key as u32 & 1 == 1
    }

    /// Whether a key or button of a menu's `shortcut` is down, and is bound to one of these actions too.
    pub fn has_taken(&self, shortcut: Action) -> bool {
        let (wanted, buttons) = (shortcut.binding, self.pads.iter().fold(0, |all, pad| all | pad.buttons));
        let has_key = |&key: &Key| self.is_down(key) && wanted.keys.contains(&Some(key));
        let has_button =
            |&button: &Button| buttons >> button as u32 & 1 == 1 && wanted.buttons.contains(&Some(button));
        self.bindings
            .iter()
            .any(|own| own.keys.iter().flatten().any(has_key) || own.buttons.iter().flatten().any(has_button))
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.sent[0].held >> action.index_in(&self.actions) & 1 == 1
    }

    /// The base and knob of the on-screen stick, while a finger holds it.
    pub fn touch_stick(&self) -> Option<(Vec2, Vec2)> {
        self.fingers.iter().flatten().find_map(|finger| match finger.role {
            Role::Stick { origin } => Some((origin, finger.at)),
            _ => None,
        })
    }

    fn touch(&mut self, id: u64, phase: PointerPhase, at: Vec2, is_claimed: bool, queue: &mut Queue) {
        let known = self.fingers.iter().position(|finger| finger.is_some_and(|finger| finger.id == id));
        let vacant = self.fingers.iter().position(Option::is_none).filter(|_| phase == PointerPhase::Down);
        let Some(slot) = known.or(vacant) else { return };
        let mut finger = self.fingers[slot].unwrap_or_else(|| Finger {
            id,
            at,
            start: at,
            has_dragged: false,
            role: self.role_at(at, is_claimed),
            scale: self.touch_scale,
        });
        let has_swiped = phase != PointerPhase::Cancel && finger.move_to(at);
        match finger.role {
            Role::Button { action } => self.press_again(0, u32::from(known.is_none()) << action, queue),
            _ => {
                if let Some(phase) = if is_claimed { finger.phase_over_claim(phase) } else { Some(phase) } {
                    self.send_pointer(Event::pointer(slot as u8 + 1, phase, at), true, queue);
                }
            }
        }
        if has_swiped {
            // The newest swipe wins over a thumb still at rest, and counts even if it ends as the finger lifts.
            self.fingers.iter_mut().flatten().for_each(Finger::end_swipe);
            self.fingers[slot] = Some(finger);
            self.send_changes(0, queue, |player, action| Event::Press { player, action });
        }
        self.fingers[slot] = matches!(phase, PointerPhase::Down | PointerPhase::Move).then_some(finger);
    }

    fn owner(&self, pad_slot: usize) -> usize {
        (if self.is_keyboard_apart { self.pad_turns[pad_slot] } else { pad_slot }) % self.players
    }

    fn send_wheel(&mut self, key: Key, down: bool, queue: &mut Queue) {
        match key {
            Key::WheelUp | Key::WheelDown if down && self.wants_wheel => {
                queue.push(Event::Wheel { player: 0, notches: if key == Key::WheelUp { -1 } else { 1 } });
            }
            Key::MouseMiddle if self.wants_wheel || self.has_gripped => {
                self.has_gripped = true;
                queue.push(Event::Grip { player: 0, is_down: down });
            }
            _ => {}
        }
    }

    fn cancel_pointers(&mut self, queue: &mut Queue) {
        for slot in 0..MAX_POINTERS as u8 {
            queue.push(Event::pointer(slot, PointerPhase::Cancel, Vec2::ZERO));
        }
        self.send_wheel(Key::MouseMiddle, false, queue);
    }

    fn send_pointer(&self, event: Event, is_down: bool, queue: &mut Queue) {
        if is_down && self.touch == Touch::Write { queue.push_every(event) } else { _ = queue.push(event) }
    }

    fn role_at(&self, at: Vec2, is_claimed: bool) -> Role {
        if let Some(action) = TouchButton::under(&self.touch_buttons, at, self.portrait, self.touch_scale) {
            return Role::Button { action: action.index_in(&self.actions) };
        }
        match self.touch {
            _ if is_claimed => Role::Tap,
            Touch::Stick if self.touch_stick().is_none() => Role::Stick { origin: at },
            Touch::Swipe => Role::Swipe { origin: at, direction: Vec2::ZERO },
            _ => Role::Plain,
        }
    }

    /// The actions that any of these keys and buttons is bound to.
    fn bound_to(&self, keys: u128, buttons: u32) -> u32 {
        let mut actions = 0;
        for (action, binding) in self.bindings.iter().enumerate() {
            let key = binding.keys.iter().flatten().any(|&key| keys >> key as u32 & 1 == 1);
            let button = binding.buttons.iter().flatten().any(|&button| buttons >> button as u32 & 1 == 1);
            actions |= u32::from(key || button) << action;
        }
        actions
    }

    /// A second key of an action that is already held is a press too, as when two fingers take turns.
    fn press_again(&self, player: usize, actions: u32, queue: &mut Queue) {
        let again = actions & self.sent[player].held;
        for action in (0..self.actions.len() as u8).filter(|action| again >> action & 1 == 1) {
            queue.push(Event::Press { player: player as u8, action });
        }
    }

    /// The actions that a player's keys and buttons hold down, and the strongest tilt of their sticks.
    fn read(&self, player: usize) -> (u32, Vec2) {
        let pads = || (0..MAX_PADS).filter(|&slot| self.owner(slot) == player).map(|slot| self.pads[slot]);
        let buttons = pads().fold(0, |all, pad| all | pad.buttons);
        let (keys, fingers) = if player == 0 { (self.keys, &self.fingers[..]) } else { (0, &[][..]) };
        let mut held = self.bound_to(keys, buttons);
        for finger in fingers.iter().flatten() {
            if let Role::Button { action } = finger.role {
                held |= 1 << action;
            }
        }
        let tilts = pads().map(|pad| pad.stick).chain(fingers.iter().flatten().map(Finger::tilt));
        let tilt =
            tilts.fold(Vec2::ZERO, |best, tilt| if tilt.length() > best.length() { tilt } else { best });
        (held, tilt)
    }

    fn send_changes(&mut self, player: usize, queue: &mut Queue, down: fn(u8, u8) -> Event) {
        let (mut held, tilt) = self.read(player);
        let sent = &mut self.sent[player];
        // One direction at a time, and the old one wins a near tie: a diagonal must not press two.
        let pull = |direction: usize| tilt.dot(DIRECTIONS[direction]);
        let strongest =
            (0..4).fold(0, |best, direction| if pull(direction) > pull(best) { direction } else { best });
        let kept = sent.tilt_direction.filter(|&old| pull(old) > TILT_RELEASE.max(0.8 * pull(strongest)));
        sent.tilt_direction = kept.or((pull(strongest) > TILT_PRESS).then_some(strongest));
        held |= sent.tilt_direction.map_or(0, |direction| 1 << direction);

        let strength = ((tilt.length() - DEAD_ZONE) / (0.9 - DEAD_ZONE)).clamp(0.0, 1.0);
        let stick = Event::stick(player as u8, tilt.normalize_or_zero() * strength);
        if sent.tilt != Some(stick) && queue.push(stick) {
            sent.tilt = Some(stick);
        }
        for action in 0..self.actions.len() as u8 {
            let change = match held >> action & 1 {
                1 => down(player as u8, action),
                _ => Event::Release { player: player as u8, action },
            };
            if (held ^ sent.held) >> action & 1 == 1 && queue.push(change) {
                sent.held ^= 1 << action;
            }
        }
    }
}
