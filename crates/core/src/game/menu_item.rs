//! The engine's screens and their items, as a game names them.

use crate::input::Action;
use crate::language::Phrase;

/// A screen that a game can give [its own items](crate::Config::items), or [draw itself](crate::Config::own_screen).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Screen {
    /// Over the demo. Its items are `CONTINUE`, `MODES`, `PICK`, `BOARDS`, `SETTINGS` and `ALL_GAMES`.
    Title,
    /// `RESUME`, `RETRY`, `SETTINGS`, `TITLE` and `ALL_GAMES`.
    Pause,
    /// `NEXT`, `RETRY`, `WATCH`, `DOWNLOAD`, `BOARDS`, `TITLE` and `ALL_GAMES`.
    Result,
    /// `EFFECTS`, `MUSIC`, `SHAKE`, `FLASHES`, `LANGUAGE`, `DIALS`, `CONTROLS`, `SAVES` and `BACK`.
    Settings,
    /// One of the game's own, such as credits, which [`MenuItem::open`] leads to. Its one item is `BACK`.
    Own(&'static str),
}

/// Something that the engine's menus can do. One that makes no sense at the moment, such as `CONTINUE` with no run to
/// continue, is not shown.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct MenuItem {
    #[doc(hidden)]
    pub purpose: Purpose,
    #[doc(hidden)]
    pub label: Option<Phrase>,
    #[doc(hidden)]
    pub action: Option<Action>,
}

macro_rules! purposes {
    ($($name:ident $purpose:ident $doc:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[doc(hidden)]
        pub enum Purpose {
            $($purpose,)*
            Mode(&'static str),
            Open(&'static str),
        }

        impl MenuItem {
            $(#[doc = $doc] pub const $name: Self = Self::of(Purpose::$purpose);)*
        }
    };
}

purposes! {
    CONTINUE Continue "Goes on with the run that was left."
    MODES Modes "A button for each mode."
    PICK Pick "Asks for the file of [`Config::pick`](crate::Config::pick), or removes it."
    RESUME Resume "Ends the pause."
    RETRY Retry "Starts the same mode again."
    NEXT Next "Starts the mode that a win leads to."
    WATCH Watch "Plays the best run, or the replay that has just ended."
    DOWNLOAD Download "Hands the player the best run's recording."
    BOARDS Boards "Opens the [tables of scores](crate::Config::boards)."
    TITLE Title "Leaves for the title. A run that is left can be continued."
    ALL_GAMES AllGames "Leaves for an arcade's list of games."
    SETTINGS Settings "Opens the settings."
    CONTROLS Controls "Opens the keys and buttons."
    SAVES Saves "Opens the game's slots."
    BACK Back "Closes the settings, or a screen of the game's own."
    EFFECTS Effects "The volume of sounds."
    MUSIC Music "The volume of music."
    SHAKE Shake "The strength of the screen's shake."
    FLASHES Flashes "Whether the screen flashes."
    LANGUAGE Language "The language."
    DIALS Dials "A row for each of the game's dials."
    MUTE Mute "A button with a sign, which turns all sound off and on."
    FULL_SCREEN FullScreen "Likewise for full screen."
}

impl MenuItem {
    #[doc(hidden)]
    pub const fn of(purpose: Purpose) -> Self {
        Self { purpose, label: None, action: None }
    }

    /// Starts the mode of this name.
    pub const fn mode(name: &'static str) -> Self {
        Self::of(Purpose::Mode(name))
    }

    /// Opens the [`Screen::Own`] of this name.
    pub const fn open(name: &'static str, label: Phrase) -> Self {
        Self::of(Purpose::Open(name)).label(label)
    }

    /// The same item under another label.
    pub const fn label(self, label: Phrase) -> Self {
        Self { label: Some(label), ..self }
    }

    /// First gives the paused run one tick in which `action` is pressed. So "Save and quit" is
    /// `MenuItem::TITLE.label(..).press(SAVE)`, with rules that save at that press. It is shown only in a player's pause.
    pub const fn press(self, action: Action) -> Self {
        Self { action: Some(action), ..self }
    }
}
