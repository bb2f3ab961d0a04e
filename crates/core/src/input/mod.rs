//! The one value that `update` reads, and the events that it is made from.
//!
//! [`Event`]s wait in a [`Queue`], are recorded, and are applied to an [`Input`] tick by tick. A player's devices, a
//! [`Bot`] and a recording all make the same events.

mod action;
mod bot;
mod controls;
mod event;
mod ink;
mod keys;
mod message;
mod queue;
mod state;
mod touch;

pub use action::{Action, Dial};
pub use bot::Bot;
pub use controls::{DeviceEvent, Pad};
pub use event::PointerPhase;
pub use ink::Ink;
pub use keys::{Button, Key};
pub use state::{Input, Player, Pointer};
pub use touch::Touch;

pub(crate) use action::{BUILT_IN, Binding, MAX_ACTIONS, MAX_DIALS};
pub(crate) use controls::{Controls, MAX_PADS};
pub(crate) use event::{Event, MAX_PLAYERS};
pub(crate) use message::{MAX_MESSAGES, Message};
pub(crate) use queue::Queue;
pub(crate) use touch::{DRAG_LENGTH, STICK_RADIUS, TouchButton};
