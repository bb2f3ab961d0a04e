//! One WebSocket. It closes when it is dropped, and nothing more is heard of it.

use super::tell;
use crate::online::Event;
use crate::web::Page;
use hotarubi_rooms::Code;
use hotarubi_rooms::protocol::Reason;
use wasm_bindgen::prelude::*;
use web_sys::{BinaryType, CloseEvent, MessageEvent, WebSocket};

pub struct Socket(WebSocket, Closure<dyn FnMut(web_sys::Event)>);

impl Socket {
    /// To a room, or to the waiting room.
    pub fn open(api: &str, room: Option<Code>, page: Page) -> Option<Self> {
        let path = room.map_or(format!("{api}lobby"), |code| format!("{api}rooms/{code}"));
        let socket = WebSocket::new(&path.replacen("http", "ws", 1)).ok()?;
        socket.set_binary_type(BinaryType::Arraybuffer);
        let listener = move |event: web_sys::Event| {
            if let Some(message) = event.dyn_ref::<MessageEvent>() {
                tell(&page, Event::SocketMessage(&js_sys::Uint8Array::new(&message.data()).to_vec()));
            } else if let Some(close) = event.dyn_ref::<CloseEvent>() {
                tell(&page, Event::SocketClosed(Reason::from_code(close.code())));
            } else {
                tell(&page, Event::SocketOpened);
            }
        };
        let socket = Self(socket, Closure::new(listener));
        socket.set_listener(Some(socket.1.as_ref().unchecked_ref()));
        Some(socket)
    }

    pub fn send(&self, bytes: &[u8]) {
        // A copy, since a browser refuses to send from shared memory.
        let _ = self.0.send_with_array_buffer_view(&js_sys::Uint8Array::from(bytes));
    }

    fn set_listener(&self, listener: Option<&js_sys::Function>) {
        self.0.set_onopen(listener);
        self.0.set_onmessage(listener);
        self.0.set_onclose(listener);
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.set_listener(None);
        let _ = self.0.close();
    }
}
