//! The browser's part in online play: it carries out the effects of [`Online`], and shows its view.

mod addresses;
mod api;
mod panel;
mod socket;

use super::{App, Page, route, storage, window};
use crate::online::{Effect, Event, Online, View};
use hotarubi_shell::Shell;
use socket::Socket;
use wasm_bindgen::prelude::*;

/// A hidden tab gets no frames, so a timer keeps its socket going.
const POLL_MS: i32 = 250;
const SEAT: &str = "hotarubi/seat";

pub struct Host {
    machine: Online,
    socket: Option<Socket>,
    shown: View,
    /// Whether the player has pressed anything since that was shown.
    was_pressed: bool,
}

impl Host {
    pub fn new() -> Self {
        let random = || {
            // Not in our own memory, which a browser refuses to fill if it is shared.
            let (mut bytes, array) = ([0; 16], js_sys::Uint8Array::new_with_length(16));
            window()
                .crypto()
                .and_then(|crypto| crypto.get_random_values_with_array_buffer_view(&array))
                .unwrap_throw();
            array.copy_to(&mut bytes);
            bytes
        };
        Self { machine: Online::new(random), socket: None, shown: View::default(), was_pressed: false }
    }

    pub fn advance(&mut self, shell: &mut Shell, seconds: f64) {
        self.machine.advance(shell, seconds, now());
    }
}

fn tab_storage() -> Option<web_sys::Storage> {
    window().session_storage().ok()?
}

pub fn attach(page: &Page) {
    panel::attach(page);
    let polled = page.clone();
    let poll = Closure::<dyn FnMut()>::new(move || tell(&polled, Event::Timer)).into_js_value();
    let _ = window().set_interval_with_callback_and_timeout_and_arguments_0(poll.unchecked_ref(), POLL_MS);
    page.on(&window(), "storage", |page, _: web_sys::Event| tell(page, Event::Stored));
    // The browser then asks whether the player means to leave. A party plays on, and loses nothing by it.
    page.on(&window(), "beforeunload", |page, event: web_sys::Event| {
        if page.with(|app| app.shell.is_in_match() && app.shell.run().shared().is_none()) == Some(true) {
            event.prevent_default();
        }
    });
    let seat = tab_storage().and_then(|storage| storage.get_item(SEAT).ok()?).unwrap_or_default();
    page.with(|app| app.shell.use_local_server(addresses::local_server()));
    let [invitation, run] = ["room", "run"].map(route::parameter);
    tell(page, Event::Loaded { seat: &seat, invitation: invitation.as_deref(), run: run.as_deref() });
}

fn tell(page: &Page, event: Event) {
    page.with(|app| handle(app, page, event));
}

pub fn before_ticks(app: &mut App, page: &Page) {
    handle(app, page, Event::BeforeTicks);
}

fn now() -> u64 {
    window().performance().unwrap_throw().now() as u64
}

pub fn after_ticks(app: &mut App, page: &Page) {
    handle(app, page, Event::AfterTicks);
    let view = app.online.machine.view(&app.shell);
    if view != app.online.shown {
        panel::translate(app.shell.locale());
        if panel::show(&view, &app.online.shown, app.shell.spec()) {
            app.shell.note_host_screen(!app.online.was_pressed);
        }
        app.online.was_pressed &= view.has("busy");
        app.online.shown = view;
    }
}

pub fn move_focus(is_forward: bool) {
    panel::move_focus(is_forward);
}

pub fn press_focused(app: &mut App, page: &Page) {
    if let Some(action) = panel::focused_action() {
        press(app, page, &action);
    }
}

fn press(app: &mut App, page: &Page, action: &str) {
    app.online.was_pressed = true;
    handle(app, page, Event::Pressed(action, panel::form()));
}

fn handle(app: &mut App, page: &Page, event: Event) {
    for effect in app.online.machine.handle(event, &mut app.shell, now()) {
        match effect {
            Effect::Call(number, call) => {
                let (page, api) = (page.clone(), addresses::api(&app.shell));
                wasm_bindgen_futures::spawn_local(async move {
                    tell(&page, Event::Replied(number, api::make(&api, call).await));
                });
            }
            Effect::Connect(room) => {
                // Or a reload would take the player back to an invitation that they have done with.
                route::forget("room");
                app.online.socket = Socket::open(&addresses::api(&app.shell), room, page.clone());
            }
            Effect::Send(bytes) => app.online.socket.iter().for_each(|socket| socket.send(&bytes)),
            Effect::Disconnect => app.online.socket = None,
            Effect::Remember(seat) => _ = tab_storage().map(|storage| storage.set_item(SEAT, &seat)),
            Effect::Fill(field, text) => panel::fill(field, &text),
            Effect::Download(name, bytes) => _ = storage::download(&name, &bytes),
            Effect::Copy => {
                if panel::copy() {
                    press(app, page, "copied");
                }
            }
        }
    }
}
