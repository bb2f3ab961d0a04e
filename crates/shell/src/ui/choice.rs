//! What a button does, and where a screen can lead.

/// A change of screen, which the shell carries out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Go {
    Lobby,
    /// To the title of the game at this index.
    Game(usize),
    /// The game's files have come.
    Loaded,
    Title,
    /// A new run, in the mode at this index.
    Play(usize),
    WatchBest,
    Pause,
    Resume,
    /// The run has ended.
    Finish,
    Settings,
    Controls,
    CloseOnline,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Go(Go),
    Mute,
    FullScreen,
    Pick,
    Unpick,
    DownloadBest,
    /// An index into the screen's own list.
    Row(usize),
    ResetControls,
}
