//! The one value that `update` reads, and the events that it is made from.
//!
//! [`Event`]s wait in a [`Queue`], are recorded, and are applied to an [`Input`] tick by tick. A player's devices, a
//! [`Bot`] and a recording all make the same events.

mod action;
mod bot;
mod event;
mod ink;
mod keys;
mod line;
mod message;
mod player;
mod pointer;
mod queue;
mod state;
mod touch;

pub use action::{Action, BUILT_IN, Binding, Dial};
pub use bot::Bot;
pub use event::{Event, MAX_PLAYERS, MAX_POINTERS, PointerPhase, owned};
pub use ink::Ink;
pub use keys::{Button, Key};
pub use line::{Line, Typing};
pub use message::{MAX_MESSAGES, Message};
pub use player::Player;
pub use pointer::{Drag, Pinch, Pointer};
pub use queue::Queue;
pub use state::Input;
pub use touch::{Touch, TouchButton};

pub(crate) use action::{MAX_ACTIONS, MAX_DIALS};
pub(crate) use pointer::Track;
