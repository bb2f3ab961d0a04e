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
    /// The run that was left.
    Continue,
    /// It has caught up, and is the player's again.
    CaughtUp,
    /// The replay that the run now is, from its start.
    Watch,
    Pause,
    Resume,
    /// The run has ended.
    Finish,
    Settings,
    Controls,
    Saves,
    Boards,
    /// A screen of the game's own.
    Open(&'static str),
    CloseOnline,
    Back,
}

impl Go {
    /// Whether it leaves the screen under the dialogs.
    pub fn leaves_dialogs(self) -> bool {
        matches!(self, Self::Title | Self::Play(_) | Self::Continue | Self::Resume | Self::Finish)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Effects,
    Music,
    Shake,
    Flashes,
    Language,
    Dial(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Go(Go),
    /// With a level, or so many steps.
    Set(Setting, i32),
    Mute,
    FullScreen,
    Pick,
    Unpick,
    WatchBest,
    DownloadBest,
    /// An index into the screen's own list.
    Row(usize),
    ResetControls,
    /// Each has an index into the game's slots.
    Export(usize),
    Delete(usize),
    Import,
}
