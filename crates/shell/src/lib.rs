//! All that surrounds a Hotarubi game and needs no operating system: its clock, screens, settings and saves.
//!
//! A host makes a [`Shell`] from a [`Catalog`] of games and a [`Storage`]. It hands that each [`DeviceEvent`], calls
//! [`Shell::advance`] for each frame, and takes from it a picture, sound commands and [`Request`]s.
//!
//! Inside is a stack of screens. Each is a file in `screens` with its own state, and asks for another by returning
//! a `Go`, so none knows of any other. What they share is a `Context`.
//!
//! This crate is a part of `hotarubi`, and has no stable interface of its own.

// Each imports only from those above it, so rustfmt must not sort them.
mod host;

mod devices;

mod pace;

mod stored;

mod play;

mod ui;

mod screens;

mod shell;

pub use devices::{DeviceEvent, Pad};
pub use host::{Answer, Catalog, Errand, Launch, Pending, Request, Screen, Storage, StorageError, System};
pub use hotarubi_core::host::PointerPhase;
pub use shell::Shell;
