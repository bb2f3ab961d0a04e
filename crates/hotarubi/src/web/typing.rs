//! An open entry is edited in an unseen `<input>` that lies on it, since a canvas gets no input method, caret keys,
//! clipboard or on-screen keyboard.

use super::{App, Page, document, focus, window};
use hotarubi_core::Key;
use hotarubi_shell::DeviceEvent;
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlInputElement, KeyboardEvent};

pub struct Field {
    input: HtmlInputElement,
    is_open: bool,
    /// Where the input method began, in bytes, while it is at work.
    unsettled_from: Option<usize>,
}

impl Field {
    pub fn new() -> Self {
        let input: HtmlInputElement = document().create_element("input").unwrap_throw().unchecked_into();
        input.set_id("hotarubi-entry");
        Self { input, is_open: false, unsettled_from: None }
    }

    /// The text, and the caret in bytes.
    fn read(&self) -> (String, usize) {
        let (text, mut units) =
            (self.input.value(), self.input.selection_end().ok().flatten().unwrap_or(0) as usize);
        let is_before =
            |letter: &char| units.checked_sub(letter.len_utf16()).map(|left| units = left).is_some();
        let caret = text.chars().take_while(is_before).map(char::len_utf8).sum();
        (text, caret)
    }
}

pub fn listen(page: &Page) {
    let Some(input) = page.with(|app| app.field.input.clone()) else { return };
    page.on(&input, "input", |page, _: Event| _ = page.with(tell));
    page.on(&input, "compositionstart", |page, _: Event| {
        page.with(|app| app.field.unsettled_from = Some(app.field.read().1));
    });
    page.on(&input, "compositionend", |page, _: Event| _ = page.with(|app| app.field.unsettled_from = None));
    page.on(&input, "keydown", |page, event: KeyboardEvent| {
        // Safari has ended the composition by the Enter that settles it, and tells that only by this code.
        let is_composing = event.is_composing() || event.key_code() == 229;
        if matches!(&*event.key(), "Enter" | "Escape") && !is_composing && !event.repeat() {
            for down in [true, false] {
                page.with(|app| app.shell.handle(DeviceEvent::Key { key: Key::Enter, down }));
            }
        }
    });
    // A phone shows its keyboard only for a focus that is given during a gesture.
    page.on(&window(), "pointerup", |page, _: Event| {
        if let Some(Some(input)) = page.with(|app| app.field.is_open.then(|| app.field.input.clone())) {
            let _ = input.blur();
            focus(&input);
        }
    });
}

fn tell(app: &mut App) {
    let (text, caret) = app.field.read();
    app.shell.set_typed(&text, caret, app.field.unsettled_from.unwrap_or(caret)..caret);
}

/// Opens and closes with the entry, and takes any text that the game has put there.
pub fn follow(app: &mut App) {
    let (typing, field) = (app.shell.typing(), &mut app.field);
    let was_open = std::mem::replace(&mut field.is_open, typing.is_some());
    let Some(typing) = typing else {
        if was_open {
            field.input.remove();
            field.unsettled_from = None;
            focus(&app.canvas);
        }
        return;
    };
    if field.unsettled_from.is_none() && field.input.value() != *typing.line {
        field.input.set_value(&typing.line);
    }
    if !was_open {
        // An input method's list opens beside it. Under 16 px, an iPhone would zoom in.
        let [left, top] =
            (typing.area.center / window().device_pixel_ratio() as f32).to_array().map(|at| at as i32);
        let style = format!(
            "position:fixed;left:{left}px;top:{top}px;width:1px;font-size:16px;opacity:0;pointer-events:none"
        );
        let _ = field.input.set_attribute("style", &style);
        let _ = field.input.set_attribute("autocomplete", "off");
        let _ = app.canvas.after_with_node_1(&field.input);
        focus(&field.input);
    }
    // For the caret, whose moves have no event in every browser.
    tell(app);
}
