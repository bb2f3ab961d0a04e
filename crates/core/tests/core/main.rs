//! The engine's heart, tested as games and hosts use it.

mod checksum;
mod clock;
mod drawing;
mod effects;
mod formats;
mod geometry;
mod ink;
mod input;
mod inspector;
mod menus;
mod online;
mod pool;
mod presses;
mod probe;
mod recordings;
mod rig;
mod rng;
mod saves;
mod settings;
mod sound;
mod space;
mod tabs;
mod tile_grid;
mod time;
mod touch;
