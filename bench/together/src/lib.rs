//! Real co-op clients and a real room, over the simulated network of the duel's lag test. Times are milliseconds.
#![allow(missing_docs, reason = "only the benchmark and the tests use it")]

mod client;
pub mod link;
mod outing;
pub mod small;
mod venue;

pub use client::{Client, Machine};
pub use outing::{Plan, Tally, play};
pub use venue::Venue;
