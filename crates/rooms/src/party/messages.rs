//! What a party's room and its clients say, within `Up::Party` and `Down::Party`. Add variants only at the end.

use crate::protocol::Seat;
use serde::{Deserialize, Serialize};

/// A room that has had no input for this many ticks says that they are closed.
pub const BEAT_TICKS: u32 = 3;
/// Or for this many, if nobody's picture waits for that. It spares the host a third of its messages.
pub const SLOW_BEAT_TICKS: u32 = 6;
/// The events of one [`Ask::Input`].
pub const MAX_INPUT_BYTES: usize = 224;
/// A snapshot goes in parts of this size, with at most a window of them unacknowledged.
pub const PART_BYTES: usize = 16_000;
pub const WINDOW_PARTS: u32 = 32;
pub const MAX_SNAPSHOT_BYTES: u32 = 64 << 20;

/// From a client. Runs are numbered from 1 in each room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ask {
    /// Once on each socket, after `Hello`: the client has `heard` bytes of the log of this run.
    Enter {
        run: u32,
        heard: u32,
    },
    /// Begins the run after this one, for all who are in the room.
    Start {
        after: u32,
        seed: Option<u64>,
    },
    /// The client has caught up, and its player can be let in.
    Here {
        run: u32,
    },
    /// Events as a recording has the first player's, for this tick or the first that is still open.
    Input {
        tick: u32,
        events: Vec<u8>,
    },
    Reached(Report),
    WantSnapshot,
    Part(Part),
    /// This many parts have come.
    Took {
        transfer: u32,
        parts: u32,
    },
}

/// The checksum after a confirmed tick: one each second, and the run's last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub run: u32,
    pub tick: u32,
    pub checksum: u64,
    pub is_last: bool,
    /// Whether the client shows ticks before they are closed.
    pub foresees: bool,
}

/// The next piece of a snapshot, `total` bytes long, of the run after `tick`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub transfer: u32,
    pub tick: u32,
    pub total: u32,
    pub bytes: Vec<u8>,
}

/// To a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    Roster(Roster),
    /// Tick 0 is `at` this time on the host's clock. With `None` the run stands still, since nobody is playing.
    Run {
        number: u32,
        seed: u64,
        at: Option<u64>,
    },
    /// More of the log, which is [`Entry`]s end to end. No later one is for a tick up to `closed`.
    Ticks {
        closed: u32,
        log: Vec<u8>,
    },
    GiveSnapshot {
        transfer: u32,
    },
    Part(Part),
    Took {
        transfer: u32,
        parts: u32,
    },
    Ended {
        run: u32,
        end: End,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub mode: String,
    /// The client's own.
    pub seat: u8,
    /// One is ready while its player is in the run.
    pub seats: Vec<Option<Seat>>,
    /// How many runs the room has begun.
    pub runs: u32,
}

/// Each seat's entries are in order of tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry<'a> {
    pub seat: u8,
    pub tick: u32,
    #[serde(borrow)]
    pub deed: Deed<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed<'a> {
    Came,
    Went,
    Input(&'a [u8]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    /// The game reached its outcome.
    Over,
    /// Two players had different checksums after this tick.
    Split(u32),
    /// Nobody had played for minutes.
    Abandoned,
    TooLong,
    /// The host has restarted, and kept only the seats.
    Lost,
}
