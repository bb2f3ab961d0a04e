//! The server's side. A host owns the sockets, the clock and the database, and drives these.
//! It is no part of the stable interface.
#![allow(missing_docs)]

mod address;
mod allowances;
mod boards;
mod bout;
mod lines;
mod lobby;
mod name;
mod party;
mod registry;
mod room;
mod route;
mod sql;

pub use crate::games::{AnyMachine, Purpose};
pub use address::{client_address, is_allowed_origin, sharing_headers};
pub use allowances::{Allowance, Allowances, Limits};
pub use boards::{Check, Finding, MAX_RECORDING_BYTES, USUAL_MINUTES, Waiting};
pub use lobby::Lobby;
pub use name::{Name, NameError};
pub use party::PartyRoom;
pub use registry::{Registration, Registry};
pub use room::Room;
pub use route::{MAX_BODY_BYTES, Reply, Route, parameter};
pub use sql::{Sql, SqlError};

use crate::Code;
use crate::protocol::{Ranked, Reason};
use serde::{Deserialize, Serialize};

/// A room goes away this long after its last arrival, match or run.
const IDLE_MS: u64 = 20 * 60_000;

/// The host's name for a socket. No two that a machine sees may share one.
pub type Socket = u64;
/// The SHA-256 of a player's key.
pub type KeyHash = [u8; 32];

#[derive(Debug)]
pub enum Event<'a> {
    Opened(Socket),
    Message(Socket, &'a [u8]),
    Closed(Socket),
    /// The machine's `wake_at` has come, or may have.
    Wake,
    Answered(Answer),
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    Send(Socket, Vec<u8>),
    Close(Socket, Reason),
    /// For the [`Registry`]. If that fails, no answer need be given: what matters is asked again.
    Ask(Question),
    /// The waiting room needs a new room for these two.
    Pair([Socket; 2]),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    Name(KeyHash),
    Record(Win),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Name(KeyHash, Option<String>),
    Recorded(String, Ranked),
    /// `None` if no room could be made.
    Paired([Socket; 2], Option<Code>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Win {
    /// Unique to the match, so that it counts once however often it is reported.
    pub id: String,
    pub winner: KeyHash,
    pub loser: KeyHash,
    pub at: u64,
}

/// A room or the waiting room. Times are milliseconds since 1970.
pub trait Machine {
    fn handle(&mut self, event: Event, now: u64) -> Vec<Effect>;

    /// When it next needs [`Event::Wake`].
    fn wake_at(&self) -> Option<u64>;

    /// Likewise, while it is a run's clock. This must be met within milliseconds, and the machine kept in memory.
    fn beat_at(&self) -> Option<u64> {
        None
    }

    /// The sockets that it believes are open.
    fn sockets(&self) -> Vec<Socket>;

    /// Whether it can be deleted.
    fn is_gone(&self) -> bool;

    /// All that must outlast the host's memory, after a version byte. Pings and passed ticks do not change it.
    fn snapshot(&self) -> Vec<u8>;
}

pub fn hash_key(key: &str) -> KeyHash {
    <sha2::Sha256 as sha2::Digest>::digest(key.trim()).into()
}

/// The key in an `Authorization` header.
pub fn bearer(header: &str) -> Option<KeyHash> {
    let (scheme, key) = header.trim().split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| hash_key(key))
}

const SNAPSHOT_VERSION: u8 = 1;

fn snapshot(machine: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(machine, vec![SNAPSHOT_VERSION]).expect("a machine can be written")
}

fn restore<T: serde::de::DeserializeOwned>(snapshot: &[u8]) -> Option<T> {
    postcard::from_bytes(snapshot.strip_prefix(&[SNAPSHOT_VERSION])?).ok()
}
