//! The crowd, through its public API.

mod bad_input;
mod horde;
mod motion;
mod population;
mod queries;
mod scene;
