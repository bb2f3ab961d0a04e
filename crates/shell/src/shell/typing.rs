//! Text for an entry. The host edits it, with the system's input method, and hands it over whole at each change.

use super::state::Shell;
use crate::devices::DeviceEvent;
use crate::host::Screen;
use hotarubi_core::host::{Event, Queue, Typing, Viewport};
use hotarubi_core::{Key, Line, Rect};
use std::ops::Range;

impl Shell {
    /// The entry that is open, with its area in canvas pixels.
    pub fn typing(&self) -> Option<Typing> {
        let (run, is_playing) = (self.run(), self.screen() == Screen::Playing);
        let mut typing = if is_playing { run.typing().filter(|_| run.is_live()) } else { self.cx.typing }?;
        // The run has yet to hear of the last keys.
        if let (Some(typed), true) = (self.typed, is_playing && run.has_queued_input()) {
            typing.line = typed;
        }
        let view =
            Viewport::new(self.canvas, self.cx.session.screen(), self.cx.session.spec.is_pixel_perfect);
        typing.area = Rect::new(view.origin + typing.area.center * view.scale, typing.area.size * view.scale);
        Some(typing)
    }

    /// Gives it a new text. The caret, and what the input method has yet to settle, are in bytes.
    pub fn set_typed(&mut self, text: &str, caret: usize, unsettled: Range<usize>) {
        let (Some(Typing { line: before, .. }), after) = (self.typing(), Line::new(text)) else { return };
        self.frame.caret = Some((caret, unsettled));
        if before != after {
            self.typed = Some(after);
            self.entry_queue().push_typed(0, &before, &after);
            self.read_menus(false);
        }
    }

    fn entry_queue(&mut self) -> &mut Queue {
        if self.screen() == Screen::Playing { self.cx.session.run.inlet().0 } else { &mut self.router.queue }
    }

    /// While an entry is open, the keyboard presses nothing, and Enter or Escape closes it.
    pub(super) fn is_for_entry(&mut self, event: DeviceEvent) -> bool {
        let DeviceEvent::Key { key, down: true } = event else { return false };
        let is_mouse = matches!(
            key,
            Key::MouseLeft | Key::MouseRight | Key::MouseMiddle | Key::WheelUp | Key::WheelDown
        );
        if is_mouse || self.typing().is_none() {
            return false;
        }
        if matches!(key, Key::Enter | Key::NumpadEnter | Key::Escape) {
            self.entry_queue().push(Event::Typed { player: 0, keep: u8::MAX, letter: Some('\n') });
            self.read_menus(false);
        }
        true
    }

    /// Once the run has caught up, its own text counts.
    pub(super) fn forget_typed(&mut self) {
        if !self.run().has_queued_input() {
            self.typed = None;
        }
        if self.typing().is_none() {
            self.frame.caret = None;
        }
    }
}
