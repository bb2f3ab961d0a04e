//! The menus' own input, and which screen each press is meant for.

use crate::devices::{Controls, DRAG_LENGTH, DeviceEvent, Hands, MAX_PADS, Presses, Source};
use crate::host::Screen;
use crate::ui::menu;
use hotarubi_core::host::{PointerPhase, Queue};
use hotarubi_core::{Input, Key, Rect, Touch, Vec2};

/// On the engine's menus, a drag is no tap anywhere.
const WHOLE_MENU: [Rect; 1] = [Rect::new(Vec2::ZERO, Vec2::splat(f32::INFINITY))];

/// A pointer that is down, and whose press was not meant for this screen.
#[derive(Clone, Copy)]
struct StrayPointer {
    finger: Option<u64>,
    /// In the menus' pixels.
    start: Vec2,
}

pub struct Router {
    pub presses: Presses,
    pub controls: Controls,
    pub input: Input,
    pub queue: Queue,
    stray_pointer: Option<StrayPointer>,
    /// The screen that presses are now meant for.
    pub shown: Screen,
    pub shown_depth: usize,
    pub was_capturing: bool,
}

impl Router {
    pub fn new() -> Self {
        let actions = menu::actions();
        Self {
            presses: Presses::default(),
            controls: Controls::new(&actions, Touch::Pointer, &[], 1),
            input: Input::new(&actions, &[], [Vec2::ONE; 2]),
            queue: Queue::default(),
            stray_pointer: None,
            shown: Screen::Title,
            shown_depth: 1,
            was_capturing: false,
        }
    }

    /// A pixel of a screen 540 high is `scale` long where the event's positions are.
    pub fn handle(&mut self, event: DeviceEvent, scale: f32) {
        self.controls.touch_scale = scale;
        self.controls.wants_wheel = true;
        self.controls.handle(event, &WHOLE_MENU, &mut self.queue);
    }

    /// Makes `input` the next tick's worth of what was handled. False if there is none.
    pub fn next_input(&mut self) -> bool {
        if self.queue.is_empty() {
            return false;
        }
        self.queue.feed(&mut self.input);
        true
    }

    /// The event to go on with, if any, and whether the menus may act on it. Positions are in the menus' pixels.
    pub fn vet(&mut self, event: DeviceEvent, hands: &Hands) -> Option<(DeviceEvent, bool)> {
        let mut is_meant = true;
        match event {
            DeviceEvent::Pointer { finger, phase, at } => {
                let phase = self.vet_pointer(finger, phase, at)?;
                return Some((DeviceEvent::Pointer { finger, phase, at }, true));
            }
            // It follows the mouse's own press, and shares its fate.
            DeviceEvent::Key { key: Key::MouseLeft, down } => {
                if down && self.stray_pointer.is_some_and(|stray| stray.finger.is_none()) {
                    return None;
                }
            }
            DeviceEvent::Key { key, down: true } if self.controls.is_down(key) => is_meant = false,
            DeviceEvent::Key { key, down: true } => {
                is_meant = self.presses.begin(Source::Key(key), Vec2::ZERO)
            }
            DeviceEvent::Key { key, down: false } => self.presses.end(Source::Key(key), Vec2::ZERO),
            DeviceEvent::Pad { slot, pad } => {
                let changed = pad.buttons ^ hands.pad_buttons[slot % MAX_PADS];
                for bit in (0..u32::BITS).filter(|bit| changed >> bit & 1 == 1) {
                    if pad.buttons >> bit & 1 == 1 {
                        is_meant &= self.presses.begin(Source::Button(bit), Vec2::ZERO);
                    } else {
                        self.presses.end(Source::Button(bit), Vec2::ZERO);
                    }
                }
            }
            DeviceEvent::ReleaseAll => self.presses.forget(),
        }
        Some((event, is_meant))
    }

    fn vet_pointer(&mut self, finger: Option<u64>, phase: PointerPhase, at: Vec2) -> Option<PointerPhase> {
        let source = Source::Pointer(finger);
        let stray = self.stray_pointer.filter(|stray| stray.finger == finger);
        match (phase, stray) {
            (PointerPhase::Down, _) if !self.presses.begin(source, at) => {
                self.stray_pointer = Some(StrayPointer { finger, start: at });
                return None;
            }
            // It was no second click after all, but the start of a drag in the game.
            (PointerPhase::Move, Some(stray))
                if self.shown == Screen::Playing && stray.start.distance(at) > DRAG_LENGTH =>
            {
                self.stray_pointer = None;
                return Some(PointerPhase::Down);
            }
            (PointerPhase::Move, _) => return Some(phase),
            (PointerPhase::Up | PointerPhase::Cancel, _) => self.presses.end(source, at),
            (PointerPhase::Down, _) => {}
        }
        if stray.is_some() {
            self.stray_pointer = None;
        }
        Some(phase)
    }
}
