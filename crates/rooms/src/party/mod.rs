//! One run for two to four players, who send only their input. It is no part of the stable interface.
//!
//! The room puts each input on a tick, and says which ticks are closed. A [`Party`] is what one client has been told,
//! and a [`Lockstep`] plays a `Run` by that.
#![allow(missing_docs)]

mod course;
mod lockstep;
mod member;
pub mod messages;
mod pace;
mod transfer;

pub use course::Course;
pub use lockstep::{FrameTime, Lockstep};
pub use member::Party;
