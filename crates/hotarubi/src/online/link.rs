//! A seat in a room, or a place in the waiting room, over as many sockets as it takes. Times are milliseconds.

use super::{Effect, Event};
use hotarubi_rooms::protocol::{Reason, Token};
use hotarubi_rooms::{Code, Session};

/// The wait for a socket to open.
const OPEN_TIME: u64 = 4_000;
/// A socket that is late has this much longer, once that is noticed.
const LAST_CHANCE: u64 = 250;
/// Between one socket and the next.
const FIRST_PAUSE: u64 = 250;
const LONGEST_PAUSE: u64 = 2_000;
/// How long sockets are tried for: before the server has been heard at all, then for the queue and for a room.
const PATIENCE_AT_FIRST: u64 = 3_000;
const PATIENCE_IN_QUEUE: u64 = 6_000;
const PATIENCE_IN_ROOM: u64 = 30_000;

/// Why no socket will help.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Unreachable,
    Refused(Reason),
}

pub struct Link {
    pub session: Session,
    pub token: Token,
    pub has_key: bool,
    pub end: Option<End>,
    /// `None` is the waiting room.
    room: Option<Code>,
    has_socket: bool,
    /// When to give up on a socket that has not opened, or to try another.
    retry_at: u64,
    pause: u64,
    /// When the socket was first found to be late in opening or answering.
    overdue_at: Option<u64>,
    /// While the server is not being heard, when to stop trying.
    give_up_at: Option<u64>,
}

impl Link {
    pub fn new(
        room: Option<Code>,
        (game, version): (&str, u32),
        token: Token,
        key: Option<String>,
        now: u64,
    ) -> Self {
        Self {
            has_key: key.is_some(),
            session: Session::new(game, version, token, key),
            token,
            end: None,
            room,
            has_socket: false,
            retry_at: now,
            pause: FIRST_PAUSE,
            overdue_at: None,
            give_up_at: Some(now + PATIENCE_AT_FIRST),
        }
    }

    /// For a seat that is held already, and is worth waiting for.
    pub fn patient(self) -> Self {
        Self { give_up_at: Some(self.retry_at + PATIENCE_IN_ROOM), ..self }
    }

    pub fn is_cut(&self) -> bool {
        self.give_up_at.is_some()
    }

    /// Gives up the seat for good.
    pub fn leave(mut self, effects: &mut Vec<Effect>) {
        self.session.leave();
        effects.extend(self.session.outgoing().map(Effect::Send));
        effects.push(Effect::Disconnect);
    }

    /// Keeps a socket open, and sends what is due.
    pub fn poll(&mut self, now: u64, effects: &mut Vec<Effect>) {
        let is_due = !self.session.is_open() && now >= self.retry_at;
        let is_overdue = !self.session.poll(now) || (is_due && self.has_socket);
        if is_overdue {
            // After a stall of the page's own, the answer may be waiting behind this timer.
            let overdue_at = *self.overdue_at.get_or_insert(now);
            if now >= overdue_at + LAST_CHANCE {
                self.lose_socket(None, now, effects);
            }
        } else if is_due && self.end.is_none() {
            effects.push(Effect::Connect(self.room));
            self.has_socket = true;
            self.retry_at = now + OPEN_TIME;
        }
        effects.extend(self.session.outgoing().map(Effect::Send));
    }

    pub fn hear(&mut self, event: &Event, now: u64, effects: &mut Vec<Effect>) {
        self.overdue_at = None;
        match *event {
            Event::SocketOpened => self.session.opened(now),
            Event::SocketMessage(bytes) => {
                self.pause = FIRST_PAUSE;
                self.give_up_at = None;
                self.session.receive(bytes, now);
            }
            Event::SocketClosed(reason) => self.lose_socket(reason, now, effects),
            _ => {}
        }
    }

    /// It gives up only here, so that a hidden tab, whose timers are a minute apart, still gets another try.
    fn lose_socket(&mut self, reason: Option<Reason>, now: u64, effects: &mut Vec<Effect>) {
        effects.push(Effect::Disconnect);
        self.session.closed();
        self.has_socket = false;
        self.overdue_at = None;
        self.retry_at = now + self.pause;
        self.pause = LONGEST_PAUSE.min(2 * self.pause);
        let patience = if self.room.is_some() { PATIENCE_IN_ROOM } else { PATIENCE_IN_QUEUE };
        let give_up_at = *self.give_up_at.get_or_insert(now + patience);
        self.end = match reason {
            None | Some(Reason::Done | Reason::Silent | Reason::Stalled | Reason::TooFast) => {
                (now >= give_up_at).then_some(End::Unreachable)
            }
            Some(reason) => Some(End::Refused(reason)),
        };
    }
}
