//! Online play for two, as state machines: events and the time go in, and messages come out.
//!
//! A game implements [`Rules`] and keeps a [`Replica`] of the match. The engine and the servers do the rest.
//! `docs/online.md` gives the protocol.

mod clock;
mod code;
#[cfg(feature = "host")]
#[doc(hidden)]
pub mod host;
mod log;
#[doc(hidden)]
pub mod protocol;
mod replica;
mod rules;
mod session;

pub use replica::{Outgoing, Replica, Step};
pub use rules::{Ending, MAX_LATE_TICKS, Rules};
// For the engine's platform layer. They are no part of the stable interface.
#[doc(hidden)]
pub use {
    code::Code,
    session::{Bout, Session},
};
