//! Keys, pointers, the wheel, gamepads and focus.

use super::{App, Page, document, window};
use hotarubi_core::{Key, Vec2, vec2};
use hotarubi_shell::{DeviceEvent, Pad, PointerPhase};
use wasm_bindgen::prelude::*;
use web_sys::{Event, Gamepad, GamepadButton, KeyboardEvent, PointerEvent, WheelEvent};

/// A trackpad scrolls this many pixels for one notch of a wheel.
const NOTCH_PIXELS: f64 = 50.0;

pub fn listen(page: &Page) {
    let (window, canvas) = (window(), page.canvas());
    page.on(&window, "keydown", |page, event| _ = page.with(|app| key(app, page, &event, true)));
    page.on(&window, "keyup", |page, event| _ = page.with(|app| key(app, page, &event, false)));
    let phases = [
        ("pointerdown", PointerPhase::Down),
        ("pointermove", PointerPhase::Move),
        ("pointerup", PointerPhase::Up),
        ("pointercancel", PointerPhase::Cancel),
    ];
    for (name, phase) in phases {
        page.on(&canvas, name, move |page, event| {
            page.with(|app| {
                pointers(app, &event, phase);
                app.serve_requests(page);
            });
        });
    }
    page.on(&canvas, "wheel", |page, event| _ = page.with(|app| wheel(app, &event)));
    // The middle button would start to scroll the page, and a press would take the focus from an open entry.
    page.on(&canvas, "mousedown", |page, event: web_sys::MouseEvent| {
        if event.button() == 1 || page.with(|app| app.shell.typing().is_some()) == Some(true) {
            event.prevent_default();
        }
    });
    page.on(&canvas, "contextmenu", |_, event: Event| event.prevent_default());
    // A tap would be followed by a click, on whatever the tap has brought up under the finger.
    page.on(&canvas, "touchend", |_, event: Event| _ = event.cancelable().then(|| event.prevent_default()));
    // These count as gestures, which sound waits for.
    for name in ["keydown", "pointerup", "touchend", "click"] {
        page.on(&window, name, |page, _: Event| _ = page.with(|app| app.audio.unlock()));
    }
    for name in ["blur", "pagehide"] {
        page.on(&window, name, |page, _: Event| _ = page.with(|app| app.shell.lose_focus()));
    }
    page.on(&document(), "visibilitychange", |page, _: Event| {
        page.with(|app| {
            app.shell.lose_focus();
            app.audio.set_audible(!document().hidden());
        });
    });
}

fn key(app: &mut App, page: &Page, event: &KeyboardEvent, down: bool) {
    let code = event.code();
    let known = Key::from_code(&code);
    if down && known.is_none() {
        app.shell.refuse_key();
    }
    // macOS sends no keyup for a key that is let go while Cmd is down.
    if code.starts_with("Meta") {
        return app.shell.handle(DeviceEvent::ReleaseAll);
    }
    let Some(key) = known else { return };
    if down {
        let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
        let is_on = |selector| target.as_ref().is_some_and(|target| target.matches(selector) == Ok(true));
        if matches!(key, Key::Enter | Key::NumpadEnter | Key::Space)
            && is_on("a, button")
            && (event.repeat() || !app.shell.vet_host_key(key))
        {
            event.prevent_default();
        }
        let is_for_page = is_on("input, textarea, select, a, button");
        // With Ctrl or Alt, a key is the browser's, unless the game has a use for that one.
        let is_used = |keys: [Key; 2]| keys.into_iter().any(|key| app.shell.uses_key(key));
        let is_shortcut = event.ctrl_key() && !is_used([Key::ControlLeft, Key::ControlRight])
            || event.alt_key() && !is_used([Key::AltLeft, Key::AltRight]);
        if is_for_page || is_shortcut || event.is_composing() || event.meta_key() {
            return;
        }
        if app.shell.uses_key(key) {
            event.prevent_default();
        }
    }
    if !event.repeat() {
        app.shell.handle(DeviceEvent::Key { key, down });
        // Full screen is granted only during the gesture itself.
        app.serve_requests(page);
    }
}

/// A browser sends one move a frame, and keeps the others inside it. Pages on plain HTTP do not get those.
fn pointers(app: &mut App, event: &PointerEvent, phase: PointerPhase) {
    if phase == PointerPhase::Move && js_sys::Reflect::has(event, &"getCoalescedEvents".into()) == Ok(true) {
        let moves = event.get_coalesced_events();
        for earlier in 0..moves.length().saturating_sub(1) {
            pointer(app, moves.get(earlier).unchecked_ref(), phase);
        }
    }
    pointer(app, event, phase);
}

pub fn canvas_pixel(app: &App, event: &PointerEvent) -> Vec2 {
    // web-sys rounds these to whole CSS pixels, which on a phone are three device pixels.
    let exact = |name: &str| {
        js_sys::Reflect::get(event, &name.into()).ok().and_then(|value| value.as_f64()).unwrap_or(0.0)
    };
    let bounds = app.canvas.get_bounding_client_rect();
    vec2(
        ((exact("clientX") - bounds.left()) * f64::from(app.canvas.width()) / bounds.width()) as f32,
        ((exact("clientY") - bounds.top()) * f64::from(app.canvas.height()) / bounds.height()) as f32,
    )
}

fn pointer(app: &mut App, event: &PointerEvent, phase: PointerPhase) {
    let at = canvas_pixel(app, event);
    if phase == PointerPhase::Down {
        let _ = app.canvas.set_pointer_capture(event.pointer_id());
    }
    if event.pointer_type() != "mouse" {
        app.shell.handle(DeviceEvent::Pointer { finger: Some(event.pointer_id() as u64), phase, at });
    } else {
        // A second button changes only `buttons`, on a move, so the presses are read from there.
        let (buttons, before) = (event.buttons(), std::mem::replace(&mut app.mouse_buttons, event.buttons()));
        // No button was down before a `pointerdown`, even if its release went to another window.
        let changed = buttons ^ if phase == PointerPhase::Down { 0 } else { before };
        let phase = match (changed & 1, buttons & 1) {
            _ if phase == PointerPhase::Cancel => phase,
            (0, _) => PointerPhase::Move,
            (_, 0) => PointerPhase::Up,
            _ => PointerPhase::Down,
        };
        app.shell.handle(DeviceEvent::Pointer { finger: None, phase, at });
        for (bit, key) in [(1, Key::MouseLeft), (2, Key::MouseRight), (4, Key::MouseMiddle)] {
            if changed & bit != 0 {
                app.shell.handle(DeviceEvent::Key { key, down: buttons & bit != 0 });
            }
        }
    }
}

fn wheel(app: &mut App, event: &WheelEvent) {
    let key = if event.delta_y() < 0.0 { Key::WheelUp } else { Key::WheelDown };
    if app.shell.uses_key(key) {
        event.prevent_default();
    }
    app.scrolled +=
        event.delta_y() * if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { NOTCH_PIXELS };
    if app.scrolled.abs() >= NOTCH_PIXELS {
        app.scrolled = 0.0;
        app.shell.handle(DeviceEvent::Key { key, down: true });
        app.shell.handle(DeviceEvent::Key { key, down: false });
    }
}

/// Where the API is absent or forbidden, every pad is at rest.
pub fn poll_pads(app: &mut App) {
    let connected = window().navigator().get_gamepads().ok();
    for slot in 0..app.pads.len() {
        let found = connected.as_ref().map(|pads| pads.get(slot as u32)).filter(JsValue::is_object);
        let pad = found
            .map(Gamepad::unchecked_from_js)
            .filter(Gamepad::connected)
            .map_or(Pad::default(), |pad| read_pad(&pad));
        if std::mem::replace(&mut app.pads[slot], pad) != pad {
            app.shell.handle(DeviceEvent::Pad { slot, pad });
            if pad.buttons != 0 {
                app.audio.unlock();
            }
        }
    }
}

fn read_pad(pad: &Gamepad) -> Pad {
    let (axes, buttons) = (pad.axes(), pad.buttons());
    let is_down = |bit: &u32| buttons.get(*bit).unchecked_into::<GamepadButton>().pressed();
    // Of a pad that the browser does not know, only the first stick and four buttons are where they can be guessed.
    let is_unknown = js_sys::Reflect::get(pad, &"mapping".into()).is_ok_and(|mapping| mapping == "");
    Pad {
        buttons: (0..buttons.length().min(if is_unknown { 4 } else { 16 }))
            .filter(is_down)
            .map(|bit| 1 << bit)
            .sum(),
        stick: Vec2::from([0, 1].map(|axis| axes.get(axis).as_f64().unwrap_or(0.0) as f32)),
    }
}
