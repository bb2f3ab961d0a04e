//! The HTTP interface, which is the same on every host.

use crate::Code;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub const MAX_BODY_BYTES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route<'a> {
    Status,
    Register,
    Ranking,
    NewRoom,
    /// A WebSocket. `None` if what was given cannot be a code.
    Room(Option<Code>),
    /// A WebSocket.
    Lobby,
    Upload,
    Board {
        game: &'a str,
        mode: &'a str,
    },
    /// Each has a run's id.
    Recording(u64),
    Remove(u64),
    /// A browser asks what another origin may send.
    Preflight,
}

impl<'a> Route<'a> {
    /// `path` is what follows `/api/`, percent-decoded.
    pub fn parse(method: &str, path: &'a str) -> Result<Self, Reply> {
        let no_route = || Reply::error(404, "route", "there is no such route");
        let (allowed, route) =
            match path.split_once('/').map_or((path, None), |(first, rest)| (first, Some(rest))) {
                _ if method == "OPTIONS" => return Ok(Self::Preflight),
                ("status", None) => ("GET", Self::Status),
                ("players", None) => ("POST", Self::Register),
                ("ranking", None) => ("GET", Self::Ranking),
                ("rooms", None) => ("POST", Self::NewRoom),
                ("rooms", Some(code)) => ("GET", Self::Room(Code::parse(code))),
                ("lobby", None) => ("GET", Self::Lobby),
                ("boards", None) => ("POST", Self::Upload),
                ("boards", Some(board)) => {
                    let (game, mode) = board.split_once('/').ok_or_else(no_route)?;
                    ("GET", Self::Board { game, mode })
                }
                ("runs", Some(id)) if method == "DELETE" => {
                    (method, Self::Remove(id.parse().map_err(|_| no_route())?))
                }
                ("runs", Some(id)) => ("GET", Self::Recording(id.parse().map_err(|_| no_route())?)),
                _ => return Err(no_route()),
            };
        match method == allowed {
            true => Ok(route),
            false => Err(Reply::error(405, "method", &format!("this route takes {allowed}"))),
        }
    }
}

/// A value in a query. None of ours needs escapes.
pub fn parameter<'a>(query: &'a str, name: &str) -> Option<&'a str> {
    query.split('&').find_map(|part| part.strip_prefix(name)?.strip_prefix('='))
}

/// An HTTP status and a JSON body.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reply {
    pub status: u16,
    pub body: String,
}

impl Reply {
    pub(crate) fn new(status: u16, body: Value) -> Self {
        Self { status, body: body.to_string() }
    }

    pub(crate) fn error(status: u16, error: &str, reason: &str) -> Self {
        Self::new(status, json!({ "error": error, "reason": reason }))
    }

    pub fn room(code: Code) -> Self {
        Self::new(201, json!({ "code": code.to_string() }))
    }

    pub fn foreign_origin() -> Self {
        Self::error(403, "origin", "pages from that origin may not use this server")
    }

    pub fn too_large(most: usize) -> Self {
        Self::error(413, "too-large", &format!("a body has at most {most} bytes"))
    }

    pub fn too_slow() -> Self {
        Self::error(408, "slow", "the body did not come in time")
    }

    pub fn cut_off() -> Self {
        Self::error(400, "cut-off", "the body ended before its length")
    }

    pub fn not_a_socket() -> Self {
        Self::error(426, "upgrade", "this route is a WebSocket")
    }

    pub fn too_many_tries() -> Self {
        Self::error(429, "limit", "too many tries from this address: wait for the next hour")
    }

    pub fn no_key() -> Self {
        Self::error(401, "key", "this takes `Authorization: Bearer KEY`, with the key of a registered name")
    }

    pub fn game_failed() -> Self {
        Self::error(422, "panic", "the game panicked or crashed when the recording was played")
    }

    pub fn too_costly() -> Self {
        Self::error(422, "too-costly", "the recording takes longer to play than this server allows")
    }

    /// To a preflight.
    pub fn nothing() -> Self {
        Self::new(200, json!({}))
    }

    pub fn busy() -> Self {
        Self::error(503, "busy", "the server is busy or its database failed: try again")
    }
}
