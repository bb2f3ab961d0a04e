//! The engine's heart, tested as games use it. What needs a host is tested with the shell.

mod checks;
mod checksum;
mod drawing_twice;
mod geometry;
mod languages;
mod layout;
mod players;
mod pool;
#[allow(dead_code, reason = "the shell's tests use the rest")]
mod probe;
mod restore;
mod restore_crowds;
mod restore_runs;
mod rng;
mod tile_grid;
mod time;
mod widgets;
mod world;
