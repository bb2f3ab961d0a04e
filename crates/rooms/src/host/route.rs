//! The HTTP interface, which is the same on every host.

use crate::{Code, Rules, protocol};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub const MAX_BODY_BYTES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Status,
    Register,
    Ranking,
    NewRoom,
    /// A WebSocket. `None` if what was given cannot be a code.
    Room(Option<Code>),
    /// A WebSocket.
    Lobby,
}

impl Route {
    /// `path` is what follows `/api/`, percent-decoded.
    pub fn parse(method: &str, path: &str) -> Result<Self, Reply> {
        let (allowed, route) = match (path, path.strip_prefix("rooms/")) {
            ("status", _) => ("GET", Self::Status),
            ("players", _) => ("POST", Self::Register),
            ("ranking", _) => ("GET", Self::Ranking),
            ("rooms", _) => ("POST", Self::NewRoom),
            ("lobby", _) => ("GET", Self::Lobby),
            (_, Some(code)) => ("GET", Self::Room(Code::parse(code))),
            _ => return Err(Reply::error(404, "route", "there is no such route")),
        };
        match method == allowed {
            true => Ok(route),
            false => Err(Reply::error(405, "method", &format!("this route takes {allowed}"))),
        }
    }
}

/// An HTTP status and a JSON body.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reply {
    pub status: u16,
    pub body: String,
}

impl Reply {
    pub(super) fn new(status: u16, body: Value) -> Self {
        Self { status, body: body.to_string() }
    }

    pub(super) fn error(status: u16, error: &str, reason: &str) -> Self {
        Self::new(status, json!({ "error": error, "reason": reason }))
    }

    pub fn status<R: Rules>() -> Self {
        Self::new(200, json!({ "game": R::GAME, "version": R::VERSION, "protocol": protocol::VERSION }))
    }

    pub fn room(code: Code) -> Self {
        Self::new(201, json!({ "code": code.to_string() }))
    }

    pub fn foreign_origin() -> Self {
        Self::error(403, "origin", "pages from that origin may not use this server")
    }

    pub fn too_large() -> Self {
        Self::error(413, "too-large", &format!("a body has at most {MAX_BODY_BYTES} bytes"))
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

    pub fn busy() -> Self {
        Self::error(503, "busy", "the server is busy or its database failed: try again")
    }
}
