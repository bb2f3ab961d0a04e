//! Hands what devices do to the game, the menus or neither.

use super::cabinet::is_live;
use super::page::{Layout, Screen};
use super::presses::Source;
use super::{Device, Shell, Viewport, inspector};
use crate::input::{Binding, DRAG_LENGTH, DeviceEvent, Key, MAX_PADS, PointerPhase};
use crate::math::Rect;
use crate::sim::Menu;
use glam::Vec2;

/// On the engine's menus, a drag is no tap anywhere.
const WHOLE_MENU: [Rect; 1] = [Rect::new(Vec2::ZERO, Vec2::splat(f32::INFINITY))];

/// A pointer that is down, and whose press was not meant for this screen.
#[derive(Clone, Copy)]
pub(super) struct StrayPointer {
    finger: Option<u64>,
    /// In the menus' pixels.
    start: Vec2,
}

/// The same event, with any position moved by `convert`.
fn moved(mut event: DeviceEvent, convert: impl FnOnce(Vec2) -> Vec2) -> DeviceEvent {
    if let DeviceEvent::Pointer { at, .. } = &mut event {
        *at = convert(*at);
    }
    event
}

impl Shell {
    /// Takes something that a device did. Positions are in canvas pixels.
    pub fn handle(&mut self, event: DeviceEvent) {
        // The host may have changed screens since the last frame.
        self.refocus(true);
        if self.inspect(event) {
            return;
        }
        let Some((event, is_meant)) = self.vet(event) else { return };
        let on_menu = moved(event, |at| self.to_menu(at));
        let is_capturing = self.capturing().is_some();
        if is_capturing && is_meant {
            self.capture(on_menu);
        }
        // The button that brings up the engine's list of games chooses nothing from it.
        let is_deaf = !is_meant || is_capturing || self.is_left_to_page();
        self.note_device(event);
        if let DeviceEvent::Pointer { phase: PointerPhase::Down, at, .. } = on_menu
            && Layout::PAUSE_BUTTON.contains(at)
        {
            self.interrupt();
        }
        let in_game = moved(event, |at| self.to_logical(at));
        self.cabinet.handle(in_game);
        self.menu_controls.handle(on_menu, &WHOLE_MENU, &mut self.menu_queue);
        self.refocus(false);
        while !self.menu_queue.is_empty() {
            self.menu_input.begin_tick();
            while let Some(event) = self.menu_queue.pop_for(&self.menu_input) {
                self.menu_input.apply(event);
            }
            if !is_deaf {
                self.read_menu();
                self.refocus(false);
            }
        }
    }

    /// Takes a pointer's press or release on the host's own screens, at a pixel of the canvas behind them. A press
    /// that was not meant for the screen on show gives false.
    pub fn vet_host_pointer(&mut self, finger: Option<u64>, is_down: bool, at: Vec2) -> bool {
        self.refocus(true);
        let (source, at) = (Source::Pointer(finger), self.to_menu(at));
        if is_down {
            return self.presses.begin(source, at);
        }
        self.presses.end(source, at);
        true
    }

    /// Likewise for a key that would press one of the host's buttons. Its release comes as any key's does.
    pub fn vet_host_key(&mut self, key: Key) -> bool {
        self.refocus(true);
        self.presses.begin(Source::Key(key), Vec2::ZERO)
    }

    /// The host shows another of its own screens.
    pub fn note_host_screen(&mut self, came_unasked: bool) {
        self.presses.change_screen(came_unasked);
    }

    fn to_logical(&self, on_canvas: Vec2) -> Vec2 {
        Viewport::new(self.canvas, self.cabinet.screen(), self.cabinet.config.is_pixel_perfect)
            .to_logical(on_canvas)
    }

    fn to_menu(&self, on_canvas: Vec2) -> Vec2 {
        self.layout().camera.to_world(self.to_logical(on_canvas), self.cabinet.screen())
    }

    /// True if the event was the F3 panel's.
    fn inspect(&mut self, event: DeviceEvent) -> bool {
        match event {
            DeviceEvent::Key { key, down } if inspector::KEYS.contains(&key) => {
                if down && !self.refuse_key() {
                    self.inspector.press(key);
                }
                return true;
            }
            _ if self.inspector.is_on => {}
            DeviceEvent::Key { down: true, .. } | DeviceEvent::Pointer { phase: PointerPhase::Down, .. } => {
                self.inspector.is_frozen = false;
            }
            DeviceEvent::Pad { pad, .. } if !pad.is_idle() => self.inspector.is_frozen = false,
            _ => {}
        }
        false
    }

    /// The event to go on with, if any, and whether the menus may act on it.
    fn vet(&mut self, event: DeviceEvent) -> Option<(DeviceEvent, bool)> {
        let mut is_meant = true;
        match event {
            DeviceEvent::Pointer { finger, phase, at } => {
                let phase = self.vet_pointer(finger, phase, self.to_menu(at))?;
                return Some((DeviceEvent::Pointer { finger, phase, at }, true));
            }
            // It follows the mouse's own press, and shares its fate.
            DeviceEvent::Key { key: Key::MouseLeft, down } => {
                if down && self.stray_pointer.is_some_and(|stray| stray.finger.is_none()) {
                    return None;
                }
            }
            DeviceEvent::Key { key, down: true } if self.menu_controls.is_down(key) => is_meant = false,
            DeviceEvent::Key { key, down: true } => {
                is_meant = self.presses.begin(Source::Key(key), Vec2::ZERO)
            }
            DeviceEvent::Key { key, down: false } => self.presses.end(Source::Key(key), Vec2::ZERO),
            DeviceEvent::Pad { slot, pad } => {
                let changed = pad.buttons ^ self.pad_buttons[slot % MAX_PADS];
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
                if self.screen() == Screen::Playing && stray.start.distance(at) > DRAG_LENGTH =>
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

    pub(super) fn interrupt(&mut self) {
        if self.is_in_match() { self.open_online() } else { self.pause() }
    }

    /// The window lost the keyboard or was hidden, and may never come back: all is released, what the player has
    /// earned is stored, and their run pauses.
    pub fn lose_focus(&mut self) {
        self.handle(DeviceEvent::ReleaseAll);
        if self.editing.is_some() && self.screen() == Screen::Playing {
            self.cabinet.keep_progress(&mut self.store);
            self.inspector.is_frozen = true;
        } else if is_live(self.run()) {
            self.pause();
        }
        self.clock.suspend();
    }

    /// Whether a key does something now, so that the page should not act on it too.
    pub fn uses_key(&self, key: Key) -> bool {
        let binds = |binding: &Binding| binding.keys.contains(&Some(key));
        !self.is_left_to_page()
            && (self.screen() != Screen::Online || key == Key::Escape)
            && (key == Key::F3
                || self.capturing().is_some()
                || (self.inspector.is_on && inspector::KEYS.contains(&key))
                || self.cabinet.controls.bindings.iter().any(binds)
                || self.menu_controls.bindings.iter().any(binds))
    }

    fn note_device(&mut self, event: DeviceEvent) {
        match event {
            DeviceEvent::Key { key: Key::MouseLeft, down: true } => self.device = Device::Keyboard,
            DeviceEvent::Key { down: true, .. } => {
                self.device = Device::Keyboard;
                self.has_finger_layout = false;
            }
            DeviceEvent::Pointer { finger: Some(_), .. } => self.device = Device::Touch,
            DeviceEvent::Pad { slot, pad } => {
                self.pad_buttons[slot % MAX_PADS] = pad.buttons;
                if !pad.is_idle() {
                    self.device = Device::Gamepad;
                    self.has_finger_layout = false;
                }
            }
            _ => {}
        }
    }

    /// Notices a change of screen. Each opens with the focus on its first choice.
    pub(super) fn refocus(&mut self, came_unasked: bool) {
        let (screen, is_capturing) = (self.screen(), self.capturing().is_some());
        let before = std::mem::replace(&mut self.shown, screen);
        if std::mem::replace(&mut self.was_capturing, is_capturing) != is_capturing || before != screen {
            self.presses.change_screen(came_unasked && screen != Screen::Playing);
        }
        if before != screen {
            self.menu = Menu::default();
            self.screen_age = 0.0;
            self.has_finger_layout = self.device == Device::Touch;
            // A notice waits for a screen that shows it.
            if !matches!(before, Screen::Playing | Screen::Loading) {
                self.store.notice.take_if(|notice| notice.is_passing());
            }
        }
    }
}
