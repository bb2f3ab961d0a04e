//! A [`Game`], its [`Config`], and the [`Cartridge`] that holds both.

mod cartridge;
mod config;
mod load;
mod menu_item;
mod menus;
mod mode;
mod online;
mod own_look;
mod rules;
mod setup;
mod spec;

pub use cartridge::Cartridge;
pub use config::Config;
pub use load::{Load, MAX_FILE_BYTES, Pick, Status, TOO_LARGE};
pub use menu_item::{MenuItem, Purpose, Screen};
pub use menus::{MenuFacts, MenuHost, Menus, OwnScreen};
pub use mode::{Mode, Sequel};
pub use rules::{Figure, Game, Outcome, Report};
pub use setup::Setup;
pub use spec::Spec;

pub(crate) use cartridge::{Loaded, no_game};
pub(crate) use spec::Restorer;
