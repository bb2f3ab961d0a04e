//! What rooms and the waiting room both ask of a socket: a greeting, and messages of sane size and pace.

use super::{Effect, Socket};
use crate::party::messages::{Ask, PART_BYTES};
use crate::protocol::{Down, MAX_MESSAGE_BYTES, Reason, Up, decode, encode};
use serde::{Deserialize, Serialize};

const HELLO_MS: u64 = 10_000;
/// Past this many sockets that have not said hello, the oldest is closed, so none can keep a player out.
const MAX_UNGREETED: usize = 64;
/// A socket may send 40 messages a second, after a burst of 80.
const MESSAGE_MS: u64 = 25;
const BURST: u64 = 80;
/// What a part of a snapshot counts as.
const PART_MS: u64 = 2;
/// A party's room sends up to 140 messages a second.
const MAX_UNHEARD: u32 = 256;
const MAX_UNHEARD_IN_PARTY: u32 = 1_024;

/// What a client must say that it plays.
#[derive(Clone, Copy)]
pub(super) struct Greeting<'a> {
    pub game: &'a str,
    pub version: u32,
    pub is_party: bool,
}

impl Greeting<'_> {
    pub const fn of<R: crate::Rules>() -> Self {
        Self { game: R::GAME, version: R::VERSION, is_party: false }
    }
}

#[derive(Serialize, Deserialize)]
struct Line {
    socket: Socket,
    hello_by: Option<u64>,
    /// The time until which its allowance of messages is used up.
    #[serde(skip)]
    busy_until: u64,
    #[serde(skip)]
    sent: u32,
    #[serde(skip)]
    heard: u32,
    #[serde(skip)]
    is_party: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Lines {
    lines: Vec<Line>,
    #[serde(skip)]
    pub effects: Vec<Effect>,
}

impl Lines {
    pub fn open(&mut self, socket: Socket, now: u64) {
        self.lines.push(Line {
            socket,
            hello_by: Some(now + HELLO_MS),
            busy_until: 0,
            sent: 0,
            heard: 0,
            is_party: false,
        });
        let mut ungreeted = self.lines.iter().filter(|line| line.hello_by.is_some());
        if let Some(oldest) = ungreeted.nth_back(MAX_UNGREETED) {
            self.close(oldest.socket, Reason::Silent);
        }
    }

    pub fn is_open(&self, socket: Socket) -> bool {
        self.lines.iter().any(|line| line.socket == socket)
    }

    pub fn sockets(&self) -> Vec<Socket> {
        self.lines.iter().map(|line| line.socket).collect()
    }

    pub fn forget(&mut self, socket: Socket) {
        self.lines.retain(|line| line.socket != socket);
    }

    pub fn close(&mut self, socket: Socket, reason: Reason) {
        if self.is_open(socket) {
            self.forget(socket);
            self.effects.push(Effect::Close(socket, reason));
        }
    }

    pub fn send(&mut self, socket: Socket, message: &Down) {
        let Some(line) = self.lines.iter_mut().find(|line| line.socket == socket) else { return };
        line.sent = line.sent.saturating_add(1);
        // Buffers would hide a reader that has stalled for hours, and on some hosts for ever.
        if line.sent - line.heard > if line.is_party { MAX_UNHEARD_IN_PARTY } else { MAX_UNHEARD } {
            return self.close(socket, Reason::Stalled);
        }
        self.effects.push(Effect::Send(socket, encode(message)));
    }

    /// Checks a message, and answers it if it is a ping. A bad one closes its socket.
    pub fn read(&mut self, socket: Socket, bytes: &[u8], greeting: Greeting, now: u64) -> Option<Up> {
        let line = self.lines.iter_mut().find(|line| line.socket == socket)?;
        let message = line.read(bytes, greeting, now).map_err(|reason| self.close(socket, reason)).ok()?;
        if let Up::Ping { sent, .. } = message {
            self.send(socket, &Down::Pong { sent, now });
        }
        Some(message)
    }

    pub fn expire(&mut self, now: u64) {
        while let Some(line) = self.lines.iter().find(|line| line.hello_by.is_some_and(|by| by <= now)) {
            self.close(line.socket, Reason::Silent);
        }
    }

    pub fn wake_at(&self) -> Option<u64> {
        self.lines.iter().filter_map(|line| line.hello_by).min()
    }
}

impl Line {
    fn read(&mut self, bytes: &[u8], greeting: Greeting, now: u64) -> Result<Up, Reason> {
        self.is_party = greeting.is_party;
        if bytes.len() > MAX_MESSAGE_BYTES + if greeting.is_party { PART_BYTES } else { 0 } {
            return Err(Reason::TooLarge);
        }
        let message = decode(bytes);
        let is_part = matches!(message, Ok(Up::Party(Ask::Part(_))));
        if bytes.len() > MAX_MESSAGE_BYTES && !is_part {
            return Err(Reason::TooLarge);
        }
        self.busy_until = self.busy_until.max(now) + if is_part { PART_MS } else { MESSAGE_MS };
        if self.busy_until > now + BURST * MESSAGE_MS {
            return Err(Reason::TooFast);
        }
        let message = message?;
        match (&message, self.hello_by.take()) {
            (Up::Hello { game, version, .. }, Some(_))
                if (&**game, *version) != (greeting.game, greeting.version) =>
            {
                return Err(Reason::Reload);
            }
            (Up::Hello { .. }, Some(_)) => {}
            (Up::Hello { .. }, None) | (_, Some(_)) => return Err(Reason::OutOfTurn),
            // The counts start again from zero when a room is restored.
            (&Up::Ping { heard, .. }, None) => (self.sent, self.heard) = (self.sent.max(heard), heard),
            _ => {}
        }
        Ok(message)
    }
}
