//! Games in the shell, tested as a host drives them.

#[path = "../../../core/tests/core/checks.rs"]
mod checks;
#[path = "../../../core/tests/core/probe.rs"]
mod probe;

mod clock;
mod continuing;
mod drawing;
mod effects;
mod formats;
mod ink;
mod input;
mod inspector;
mod keep;
mod menus;
mod online;
mod own_screens;
mod presses;
mod recordings;
mod rig;
mod saves;
mod settings;
mod slots;
mod sound;
mod space;
mod strategy;
mod tabs;
mod touch;
mod watching;
mod words;
