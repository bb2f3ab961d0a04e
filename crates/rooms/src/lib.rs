//! Online play, as state machines: events and the time go in, and messages come out.
//!
//! For a duel, a game implements [`Rules`] and keeps a [`Replica`] of the match, which runs ahead on a guess and is put right as the
//! other side's moves come. The engine carries its messages to a room. Co-op and boards ask nothing of a game
//! but its `Config`. The feature `host` adds what a server keeps: the rooms, the waiting room, the ranking and the
//! boards. None of it opens a socket or reads a clock. `docs/protocol.md` gives the messages.

mod clock;
mod code;
#[cfg(feature = "host")]
mod games;
#[cfg(feature = "host")]
#[doc(hidden)]
pub mod host;
mod log;
#[doc(hidden)]
pub mod party;
#[doc(hidden)]
pub mod protocol;
mod replica;
mod rules;
mod session;

#[cfg(feature = "host")]
pub use games::Games;
pub use replica::{Outgoing, Replica, Step};
pub use rules::{Ending, MAX_LATE_TICKS, Rules};
// For the engine's platform layer. They are no part of the stable interface.
#[doc(hidden)]
pub use {
    code::Code,
    session::{Bout, Session},
};
