//! Maths that gives the same bits on every platform. `f32::sin` and its kin do not, so rules use these.

// This module is public, so the crate's root takes the rest from their own files.
pub(crate) mod collide;
pub(crate) mod ease;
mod exact;
pub(crate) mod rng;
pub(crate) mod tile_grid;
pub(crate) mod time;

pub use exact::{Blend, PI, TAU, atan2, cos, exp, pow, sin};

pub(crate) use collide::{Circle, Rect};
pub(crate) use ease::Ease;
pub(crate) use rng::Rng;
pub(crate) use time::{Animated, DT, Moment, TICK_RATE, ticks};
