//! The crowd, through its public API.

mod bad_input;
mod flow;
mod horde;
mod motion;
mod overlaps;
mod population;
mod queries;
mod scene;
mod threads;
mod walls;
