//! A seat in a room, or a place in the waiting room, over as many sockets as it takes.

use super::{address, now};
use crate::web::{Page, window};
use hotarubi_rooms::protocol::Reason;
use hotarubi_rooms::{Code, Session};
use wasm_bindgen::prelude::*;
use web_sys::{BinaryType, CloseEvent, Event, MessageEvent, WebSocket};

/// In milliseconds: the wait for a socket to open, and the first and the longest pause before another.
const OPEN_TIME: u64 = 4_000;
const PAUSES: [u64; 2] = [250, 4_000];
/// About a minute of trying.
const MAX_FAILURES: u32 = 16;
const SEAT: &str = "hotarubi/seat";

pub struct Link {
    pub session: Session,
    /// `None` is the waiting room.
    pub room: Option<Code>,
    socket: Option<Socket>,
    /// When to give up on a socket that has not opened, or to try another.
    retry_at: u64,
    failures: u32,
    /// Set once no socket will help. It holds `None` if the server could not be reached.
    pub ended: Option<Option<Reason>>,
}

struct Socket(WebSocket, Closure<dyn FnMut(Event)>);

impl Socket {
    fn listen(&self, is_on: bool) {
        let listener = is_on.then(|| self.1.as_ref().unchecked_ref());
        self.0.set_onopen(listener);
        self.0.set_onmessage(listener);
        self.0.set_onclose(listener);
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.listen(false);
        let _ = self.0.close();
    }
}

/// The tab remembers its room and token, so that a reload finds the same seat.
pub fn remembered_seat() -> Option<(Code, u128)> {
    let seat = window().session_storage().ok()??.get_item(SEAT).ok()??;
    let (code, token) = seat.split_once(' ')?;
    Code::parse(code).zip(token.parse().ok())
}

fn remember_seat(seat: &str) {
    let _ = window().session_storage().ok().flatten().map(|storage| storage.set_item(SEAT, seat));
}

impl Link {
    pub fn new(room: Option<Code>, (game, version): (&str, u32), key: Option<String>) -> Self {
        let mut token = [0; 16];
        window()
            .crypto()
            .and_then(|crypto| crypto.get_random_values_with_u8_array(&mut token))
            .unwrap_throw();
        if let Some(code) = room {
            token =
                remembered_seat().filter(|seat| seat.0 == code).map_or(token, |seat| seat.1.to_le_bytes());
            remember_seat(&format!("{code} {}", u128::from_le_bytes(token)));
        }
        let session = Session::new(game, version, token, key);
        Self { session, room, socket: None, retry_at: 0, failures: 0, ended: None }
    }

    /// Gives up the seat for good.
    pub fn leave(mut self) {
        self.session.leave();
        self.flush();
        remember_seat("");
    }

    /// Keeps a socket open, and sends what is due.
    pub fn poll(&mut self, page: &Page) {
        let is_due = !self.session.is_open() && now() >= self.retry_at;
        if !self.session.poll(now()) || (is_due && self.socket.is_some()) {
            self.lose_socket(None);
        } else if is_due && self.ended.is_none() {
            self.connect(page.clone());
        }
        self.flush();
    }

    fn connect(&mut self, page: Page) {
        let path = self.room.map_or("api/lobby".into(), |code| format!("api/rooms/{code}"));
        let Ok(socket) = WebSocket::new(&address(&path).replacen("http", "ws", 1)) else {
            return self.ended = Some(None);
        };
        socket.set_binary_type(BinaryType::Arraybuffer);
        let listener = move |event| {
            page.with(|app| {
                app.online.link.iter_mut().for_each(|link| link.hear(&event));
                app.online.keep_up(&mut app.shell, &page);
            });
        };
        self.socket.insert(Socket(socket, Closure::new(listener))).listen(true);
        self.retry_at = now() + OPEN_TIME;
    }

    fn hear(&mut self, event: &Event) {
        if let Some(message) = event.dyn_ref::<MessageEvent>() {
            self.failures = 0;
            self.session.receive(&js_sys::Uint8Array::new(&message.data()).to_vec(), now());
        } else if let Some(close) = event.dyn_ref::<CloseEvent>() {
            self.lose_socket(Reason::from_code(close.code()));
        } else {
            self.session.opened(now());
        }
    }

    fn lose_socket(&mut self, reason: Option<Reason>) {
        use Reason::{Done, Silent, Stalled, TooFast};
        self.session.closed();
        self.socket = None;
        self.retry_at = now() + (PAUSES[0] << self.failures).min(PAUSES[1]);
        self.failures += 1;
        if self.failures > MAX_FAILURES || !matches!(reason, None | Some(Done | Silent | Stalled | TooFast)) {
            self.ended = Some(reason);
        }
    }

    pub fn flush(&mut self) {
        for message in self.session.outgoing() {
            let _ = self.socket.as_ref().map(|socket| socket.0.send_with_u8_array(&message));
        }
    }
}
