//! The engine's screens. None imports another.

mod controls;
mod loading;
mod lobby;
mod online;
mod page;
mod paused;
mod playing;
mod result;
mod resuming;
mod saves;
mod settings;
mod starting;
mod title;
mod watching;

pub use controls::ControlsPage;
pub use loading::{Loading, NOT_LOADED};
pub use lobby::Lobby;
pub use online::Online;
pub use page::Page;
pub use paused::Paused;
pub use playing::Playing;
pub use result::{RESULT_DELAY, ResultPage};
pub use resuming::Resuming;
pub use saves::SavesPage;
pub use settings::Dialog;
pub use starting::Starting;
pub use title::Title;
pub use watching::Watching;
