//! The messages. Each is a version byte and then postcard, so add variants only at the end.
//! They are no part of the stable interface.
#![allow(missing_docs)]

use crate::party::messages::{Ask, News};
use crate::{Code, Ending};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub const VERSION: u8 = 1;
/// The largest message that a client may send, but for a part of a snapshot.
pub const MAX_MESSAGE_BYTES: usize = 256;
/// The longest [`Word`] or [`Play`].
pub const MAX_WORD_BYTES: usize = 16;
/// Each side makes at most this many moves in a match.
pub const MAX_MOVES: usize = 1000;

/// A client's own random claim to its seat.
pub type Token = [u8; 16];

/// From a client.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Up {
    /// Always first. `key` is a registered player's.
    Hello {
        game: String,
        version: u32,
        token: Token,
        key: Option<String>,
    },
    /// `heard` counts the messages received on this socket.
    Ping {
        sent: u32,
        heard: u32,
    },
    /// For the first match, or a rematch.
    Ready,
    Leave,
    /// The answer to [`Down::Call`].
    Here,
    Play {
        number: u32,
        play: Play,
    },
    Party(Ask),
}

/// From a game to its room.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Play {
    Move {
        tick: u32,
        code: u32,
    },
    /// The client will make no move on this tick or before.
    Passed(u32),
}

/// To a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Down {
    /// `now` is the host's clock, in milliseconds.
    Pong {
        sent: u32,
        now: u64,
    },
    /// The client's own seat, then the other.
    Seats([Option<Seat>; 2]),
    /// Tick 0 of match `number` is at `at` on the host's clock.
    Start {
        number: u32,
        side: u8,
        at: u64,
    },
    Words(Vec<Word>),
    /// What the ranking made of the last match. It is stored before this is sent.
    Ranked(Ranked),
    /// The waiting room asks whether the client is still there.
    Call,
    Matched(Code),
    Party(News),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub name: Option<String>,
    pub is_here: bool,
    pub is_ready: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ranked {
    Counted,
    /// It takes two registered players.
    Unregistered,
    /// This pair has had its matches for the day.
    DailyLimit,
}

/// To a game. Recordings hold these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Word {
    Moved {
        side: u8,
        tick: u32,
        code: u32,
    },
    Refused {
        tick: u32,
    },
    /// Each side's moves up to this tick have all been told.
    Closed([u32; 2]),
    Ended {
        tick: u32,
        ending: Ending,
        is_forfeit: bool,
    },
    /// From the client's own session: its side, and the tick that the room has reached.
    Clock {
        side: u8,
        tick: i32,
    },
}

/// Why a socket was closed. Its WebSocket close code is 4000 plus its place here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Reload,
    NoSuchRoom,
    Full,
    Malformed,
    TooLarge,
    OutOfTurn,
    TooFast,
    Stalled,
    Silent,
    Replaced,
    Idle,
    TooManyTries,
    Busy,
    Done,
}

const REASONS: [(Reason, &str); 14] = [
    (Reason::Reload, "this client is out of date: reload"),
    (Reason::NoSuchRoom, "there is no such room"),
    (Reason::Full, "the room is full"),
    (Reason::Malformed, "a message was malformed"),
    (Reason::TooLarge, "a message was too large"),
    (Reason::OutOfTurn, "a message was out of turn"),
    (Reason::TooFast, "messages came too fast"),
    (Reason::Stalled, "messages were not being read"),
    (Reason::Silent, "no answer came in time"),
    (Reason::Replaced, "another connection took this seat"),
    (Reason::Idle, "the room was idle"),
    (Reason::TooManyTries, "too many tries from this address"),
    (Reason::Busy, "the server is busy"),
    (Reason::Done, "done"),
];

impl Reason {
    pub fn code(self) -> u16 {
        4000 + self as u16
    }

    pub fn text(self) -> &'static str {
        REASONS[self as usize].1
    }

    pub fn from_code(code: u16) -> Option<Self> {
        Some(REASONS.get(usize::from(code.checked_sub(4000)?))?.0)
    }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(message, vec![VERSION]).expect("a message can be written")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Reason> {
    match bytes.split_first() {
        Some((&VERSION, body)) => match postcard::take_from_bytes(body) {
            Ok((message, [])) => Ok(message),
            _ => Err(Reason::Malformed),
        },
        Some(_) => Err(Reason::Reload),
        None => Err(Reason::Malformed),
    }
}

/// Hands `deliver` a word or a play as bytes, without allocating.
pub fn with_bytes(word: &impl Serialize, deliver: impl FnOnce(&[u8])) {
    deliver(postcard::to_slice(word, &mut [0; MAX_WORD_BYTES]).expect("a word is short"));
}
