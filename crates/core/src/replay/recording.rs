//! A run's seed and inputs, as a file. `docs/formats.md` gives the layout.

use crate::input::MAX_ACTIONS;
use crate::math::TICK_RATE;
use crate::save::MAX_SAVE_BYTES;
use crate::state::{Envelope, Fault};
use serde::{Deserialize, Deserializer, Serialize, de};
use std::fmt;

const FORMAT: Envelope = Envelope { version: 1, name: b"HOTARUBI-RUN" };
/// Stands for the bits of the RNG, the checksum and the crowd's solver.
pub(crate) const SIMULATION_VERSION: u32 = 1;
/// A day of play.
pub(super) const MAX_TICKS: u32 = 24 * 3600 * TICK_RATE;
/// Everything needed to play a run again.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording(pub(crate) Contents);

/// The fields' order is the file's. It is a type apart, so that the layout is no part of the interface.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub(crate) game: String,
    pub(crate) rules_version: u32,
    pub(crate) simulation_version: u32,
    pub(crate) seed: u64,
    pub(crate) mode: String,
    pub(crate) unattended: bool,
    /// The names behind the journal's indices, so that a game may reorder or add to its own.
    #[serde(deserialize_with = "few_names")]
    pub(crate) actions: Vec<String>,
    #[serde(deserialize_with = "few_names")]
    pub(crate) dials: Vec<String>,
    pub(crate) saved: Vec<u8>,
    pub(crate) ticks: u32,
    pub(crate) journal: Vec<u8>,
    /// Eight bytes for each file that the rules could read.
    pub(crate) file_hashes: Vec<u8>,
}

/// An empty name is one byte in a file and 24 in memory, so a long list is refused before it is read.
fn few_names<'a, D: Deserializer<'a>>(file: D) -> Result<Vec<String>, D::Error> {
    struct Names;
    impl<'a> de::Visitor<'a> for Names {
        type Value = Vec<String>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("a short list of names")
        }

        fn visit_seq<A: de::SeqAccess<'a>>(self, mut list: A) -> Result<Vec<String>, A::Error> {
            let names = std::iter::from_fn(|| list.next_element().transpose()).take(MAX_ACTIONS + 1);
            let names = names.collect::<Result<Vec<_>, _>>()?;
            if names.len() > MAX_ACTIONS {
                Err(de::Error::invalid_length(names.len(), &self))
            } else {
                Ok(names)
            }
        }
    }
    file.deserialize_seq(Names)
}

/// Why a recording was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordingError {
    /// It is some other kind of file.
    NotARecording,
    /// It ends early.
    CutOff,
    /// It does not match its own checksum, or holds impossible input.
    Damaged,
    /// It is past 32 MiB or 24 hours.
    TooLong,
    /// A newer engine made it.
    Newer,
    /// It is of the game with this id.
    OtherGame(String),
    /// It was made under this other [`Config::rules_version`](crate::Config::rules_version).
    OtherRules(u32),
    /// It uses a mode, action or dial of this name, which the game does not have.
    Unknown(String),
    /// It starts from a version of the game's save that the game cannot read.
    OtherSave,
    /// It was made with a map or data file that has since changed.
    OtherFiles,
}

impl fmt::Display for RecordingError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotARecording => out.write_str("it is not a Hotarubi recording"),
            Self::CutOff => out.write_str("the recording is cut off"),
            Self::Damaged => out.write_str("the recording is damaged"),
            Self::TooLong => out.write_str("a recording holds at most 32 MiB and 24 hours"),
            Self::Newer => out.write_str("the recording was made by a newer version of Hotarubi"),
            Self::OtherGame(id) => write!(out, "it is a recording of another game, {id:?}"),
            Self::OtherRules(version) => write!(out, "it was recorded under other rules (version {version})"),
            Self::Unknown(name) => write!(out, "the recording uses {name:?}, which this game does not have"),
            Self::OtherSave => out.write_str("the recording starts from a save that this game cannot read"),
            Self::OtherFiles => {
                out.write_str("it was recorded with a map or data file that has since changed")
            }
        }
    }
}

impl std::error::Error for RecordingError {}

impl Recording {
    /// The largest file that is read.
    /// This is not a stable interface.
    #[doc(hidden)]
    pub const MAX_BYTES: usize = 32 << 20;

    /// Reads a file's contents.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordingError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(RecordingError::TooLong);
        }
        let contents: Contents = FORMAT.open(bytes).map_err(|fault| match fault {
            Fault::Foreign => RecordingError::NotARecording,
            Fault::Newer => RecordingError::Newer,
            Fault::CutOff => RecordingError::CutOff,
            Fault::Damaged => RecordingError::Damaged,
        })?;
        match () {
            () if contents.simulation_version > SIMULATION_VERSION => Err(RecordingError::Newer),
            () if contents.ticks > MAX_TICKS => Err(RecordingError::TooLong),
            () if contents.saved.len() > MAX_SAVE_BYTES => Err(RecordingError::Damaged),
            () => Ok(Self(contents)),
        }
    }

    /// A file's contents.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(&self.0)
    }

    /// The id of the game that it is of.
    pub fn game(&self) -> &str {
        &self.0.game
    }

    /// Its length in ticks.
    pub fn ticks(&self) -> u32 {
        self.0.ticks
    }
}
