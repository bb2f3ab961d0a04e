//! The engine's screens. None imports another.

mod controls;
mod loading;
mod lobby;
mod online;
mod page;
mod paused;
mod playing;
mod result;
mod settings;
mod title;

pub use controls::ControlsPage;
pub use loading::{Loading, NOT_LOADED};
pub use lobby::Lobby;
pub use online::Online;
pub use page::Page;
pub use paused::Paused;
pub use playing::Playing;
pub use result::{RESULT_DELAY, ResultPage};
pub use settings::SettingsPage;
pub use title::Title;
