//! Holds clicks on the page's own elements to the rule that the engine's screens keep: the second half of a double
//! click does nothing on the screen that the first brought up.

use super::input::canvas_pixel;
use super::{Page, window};
use std::cell::Cell;
use std::rc::Rc;
use web_sys::{MouseEvent, PointerEvent};

pub fn listen(page: &Page) {
    let is_stray = Rc::new(Cell::new(false));
    for (name, is_down) in [("pointerdown", true), ("pointerup", false), ("pointercancel", false)] {
        let is_stray = is_stray.clone();
        page.on(&window(), name, move |page, event: PointerEvent| {
            let finger = (event.pointer_type() != "mouse").then_some(event.pointer_id() as u64);
            let is_meant = event.target().as_ref() == Some(page.canvas().as_ref())
                || page.with(|app| app.shell.vet_host_pointer(finger, is_down, canvas_pixel(app, &event)))
                    != Some(false);
            if is_down {
                is_stray.set(!is_meant);
            }
        });
    }
    page.intercept(&window(), "click", move |_, event: MouseEvent| {
        // A click that a key made has no count.
        if event.detail() > 0 && is_stray.take() {
            event.prevent_default();
            event.stop_propagation();
        }
    });
}
