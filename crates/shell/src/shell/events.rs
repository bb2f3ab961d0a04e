//! Hands what devices do to the game, the menus or neither.

use super::state::Shell;
use crate::devices::{DeviceEvent, Source};
use crate::host::Screen;
use crate::pace;
use crate::ui::{Go, Layout};
use hotarubi_core::host::{Binding, PointerPhase, Viewport};
use hotarubi_core::{Key, Vec2};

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
        self.note_unasked_screen();
        if self.inspect(event) || self.is_for_entry(event) {
            return;
        }
        let on_menu = moved(event, |at| self.to_menu(at));
        let Some((on_menu, is_meant)) = self.router.vet(on_menu, &self.cx.hands) else { return };
        let in_game = match (on_menu, event) {
            (DeviceEvent::Pointer { finger, phase, .. }, DeviceEvent::Pointer { at, .. }) => {
                DeviceEvent::Pointer { finger, phase, at: self.to_logical(at) }
            }
            _ => event,
        };
        let is_capturing = self.stack.top().is_capturing();
        if is_capturing && is_meant {
            self.stack.top_mut().capture(&mut self.cx, Some(on_menu));
        }
        // The button that brings up the engine's list of games chooses nothing from it.
        let is_deaf = !is_meant || is_capturing || self.is_left_to_page();
        self.cx.hands.note(event);
        if let DeviceEvent::Pointer { phase: PointerPhase::Down, at, .. } = on_menu
            && Layout::PAUSE_BUTTON.contains(at)
        {
            self.go(Go::Pause);
        }
        self.cx.session.handle(in_game, self.stack.stage().is_listening());
        if self.stack.top().menu().is_some_and(|menu| menu.is_own(&self.cx)) {
            self.router.handle(in_game, self.cx.session.controls.touch_scale);
        } else {
            self.router.handle(on_menu, 1.0);
        }
        self.read_menus(is_deaf);
    }

    pub(super) fn read_menus(&mut self, is_deaf: bool) {
        self.note_chosen_screen();
        while self.router.next_input() {
            if !is_deaf && let Some(go) = self.stack.top_mut().read(&mut self.cx, &self.router.input) {
                if go.leaves_dialogs() {
                    self.stack.close_dialogs(&mut self.cx);
                }
                self.go(go);
            }
            self.note_chosen_screen();
        }
    }

    /// Takes a pointer's press or release on the host's own screens, at a pixel of the canvas behind them. A press
    /// that was not meant for the screen on show gives false.
    pub fn vet_host_pointer(&mut self, finger: Option<u64>, is_down: bool, at: Vec2) -> bool {
        self.note_unasked_screen();
        let (source, at) = (Source::Pointer(finger), self.to_menu(at));
        if is_down {
            return self.router.presses.begin(source, at);
        }
        self.router.presses.end(source, at);
        true
    }

    /// Likewise for a key that would press one of the host's buttons. Its release comes as any key's does.
    pub fn vet_host_key(&mut self, key: Key) -> bool {
        self.note_unasked_screen();
        self.router.presses.begin(Source::Key(key), Vec2::ZERO)
    }

    /// The host shows another of its own screens.
    pub fn note_host_screen(&mut self, came_unasked: bool) {
        self.router.presses.change_screen(came_unasked);
    }

    /// A key was pressed that no game can have, such as Cmd. True if the player was asked for one, and is told.
    pub fn refuse_key(&mut self) -> bool {
        self.stack.top_mut().capture(&mut self.cx, None);
        self.stack.top().is_capturing()
    }

    fn to_logical(&self, on_canvas: Vec2) -> Vec2 {
        let session = &self.cx.session;
        Viewport::new(self.canvas, session.screen(), session.spec.is_pixel_perfect).to_logical(on_canvas)
    }

    fn to_menu(&self, on_canvas: Vec2) -> Vec2 {
        Layout::of(&self.cx).camera.to_world(self.to_logical(on_canvas), self.cx.session.screen())
    }

    /// True if the event was the F3 panel's.
    fn inspect(&mut self, event: DeviceEvent) -> bool {
        match event {
            DeviceEvent::Key { key, down } if pace::KEYS.contains(&key) => {
                if down && !self.refuse_key() {
                    self.cx.inspector.press(key);
                }
                return true;
            }
            _ if self.cx.inspector.is_on => {}
            DeviceEvent::Key { down: true, .. } | DeviceEvent::Pointer { phase: PointerPhase::Down, .. } => {
                self.cx.inspector.is_frozen = false;
            }
            DeviceEvent::Pad { pad, .. } if !pad.is_idle() => self.cx.inspector.is_frozen = false,
            _ => {}
        }
        false
    }

    /// The window lost the keyboard or was hidden, and may never come back: all is released, what the player has
    /// earned is stored, and their run pauses.
    pub fn lose_focus(&mut self) {
        self.handle(DeviceEvent::ReleaseAll);
        if self.editing.is_some() && self.screen() == Screen::Playing {
            self.cx.keep_progress();
            self.cx.inspector.is_frozen = true;
        } else if self.run().is_live() {
            self.pause();
        }
        self.has_looked_away = self.stage() == Screen::Waiting;
        self.cx.write_slots(true);
        self.cx.clock.suspend();
    }

    /// Whether a key does something now, so that the page should not act on it too.
    pub fn uses_key(&self, key: Key) -> bool {
        let binds = |binding: &Binding| binding.keys.contains(&Some(key));
        let is_playing = self.screen() == Screen::Playing;
        let wants_wheel = if is_playing { self.run().wants_wheel() } else { self.router.input.wants_wheel() };
        !self.is_left_to_page()
            && (self.screen() != Screen::Online || key == Key::Escape)
            && (key == Key::F3
                || wants_wheel && matches!(key, Key::WheelUp | Key::WheelDown | Key::MouseMiddle)
                || self.stack.top().is_capturing()
                || (self.cx.inspector.is_on && pace::KEYS.contains(&key))
                || self.cx.session.controls.bindings.iter().any(binds)
                || self.router.controls.bindings.iter().any(binds))
    }
}
