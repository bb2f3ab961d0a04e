//! Tables of scores that the server has found for itself, by playing recordings.

mod check;
mod tables;
mod waiting;

pub use check::{Check, Finding, MAX_RECORDING_BYTES, USUAL_MINUTES};
pub use waiting::Waiting;
