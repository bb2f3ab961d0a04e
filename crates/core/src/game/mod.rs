//! A [`Game`], its [`Config`], and the [`Cartridge`] that holds both.

mod cartridge;
mod config;
mod load;
mod mode;
mod rules;
mod setup;

pub use cartridge::Cartridge;
pub use config::Config;
pub use load::{Load, MAX_FILE_BYTES, Pick, Status, TOO_LARGE};
pub use mode::Mode;
pub use rules::{Game, Outcome, Report};
pub use setup::Setup;

pub(crate) use cartridge::Loaded;
pub(crate) use mode::Sequel;
pub(crate) use rules::Figure;
