//! What the shell tells its host.

/// The screen that the engine is showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Screen {
    /// The scene behind the list of games.
    Lobby,
    Title,
    Playing,
    Paused,
    Finished,
    Settings,
    Controls,
    /// A game waits for its files.
    Loading,
    /// A run is about to start or go on, once storage has answered and it has caught up.
    Waiting,
    /// The game's slots.
    Saves,
    /// One of the game's own, such as its credits.
    Own,
    /// The host shows its own screens for online play.
    Online,
}

/// What the player has opened the host's online screens for. Each has the index of a mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    /// To meet others, and play it.
    Meet(usize),
    /// To see its boards.
    Boards(usize),
}

/// Something that only the host can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Enter or leave full screen.
    ToggleFullScreen,
    /// Ask the player for the file that [`Shell::pick`](crate::Shell::pick) describes.
    Pick,
    /// Ask the player for a file, and hand it to [`Shell::import`](crate::Shell::import).
    Import,
    /// Hand the player a file.
    #[allow(missing_docs)]
    Download { name: String, bytes: Vec<u8> },
    /// Tell the game's maker something, on the console.
    Warn(String),
    /// Move the focus on the host's screen for online play.
    #[allow(missing_docs)]
    MoveFocus { is_forward: bool },
    /// Press what has the focus there.
    PressFocused,
}
