//! The [`Shell`]: it keeps the stack of screens, and is all that a host calls.

mod advance;
mod boards;
mod editing;
mod events;
mod files;
mod online;
mod queries;
mod router;
mod stack;
mod state;
mod typing;

pub use state::Shell;
