//! From devices to the one value that `update` reads.
//!
//! [`Controls`] turns device events into [`Event`]s by the player's bindings. Events wait in a queue, are
//! recorded, and are applied to an [`Input`] tick by tick. A [`Bot`] or a recording makes the same events.

mod action;
mod bot;
mod controls;
mod ink;
mod keys;
mod message;
mod queue;
mod state;
mod touch;

pub use action::{Action, Dial};
pub use bot::Bot;
pub use controls::{DeviceEvent, Pad, PointerPhase};
pub use ink::Ink;
pub use keys::{Button, Key};
pub use state::{Input, Player, Pointer};
pub use touch::Touch;

pub(crate) use action::{BUILT_IN, Binding, MAX_ACTIONS, MAX_DIALS};
pub(crate) use controls::{Controls, MAX_PADS};
pub(crate) use message::{MAX_MESSAGES, Message};
pub(crate) use queue::{Event, Queue};
pub(crate) use state::MAX_PLAYERS;
pub(crate) use touch::{DRAG_LENGTH, STICK_RADIUS, TouchButton};
