//! A run's seed and inputs, as a file. `docs/formats.md` gives the layout.

use crate::envelope::{Envelope, Fault};
use crate::input::{Event, MAX_ACTIONS};
use crate::reuse::reuse;
use crate::save::MAX_SAVE_BYTES;
use crate::{Config, TICK_RATE};
use serde::{Deserialize, Deserializer, Serialize, de};
use std::fmt;

const FORMAT: Envelope = Envelope { version: 1, name: b"HOTARUBI-RUN" };
/// Stands for the bits of the RNG, the checksum and the crowd's solver.
pub(crate) const SIMULATION_VERSION: u32 = 1;
/// A day of play.
const MAX_TICKS: u32 = 24 * 3600 * TICK_RATE;
/// The journal is given this much at set-up: over half an hour of a stick that never rests.
const USUAL_JOURNAL_BYTES: usize = 1 << 20;
/// Room is left for the header, the save and the end.
const MAX_JOURNAL_BYTES: usize = Recording::MAX_BYTES - (1 << 20);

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
    /// It was made under this other [`Config::rules_version`].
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

/// The journal is these, end to end. Add variants only at the end.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Entry {
    /// What follows belongs to a tick this many later.
    Skip(u32),
    /// Applied before the tick.
    Input(Event),
    /// The checksum after the tick.
    Check(u64),
}

#[derive(Clone)]
pub(crate) struct Journal {
    pub bytes: Vec<u8>,
    tick: u32,
    /// The first tick that did not fit.
    pub full_on: Option<u32>,
}

impl Journal {
    pub fn new(mut old: Vec<u8>) -> Self {
        Self { bytes: reuse(&mut old, USUAL_JOURNAL_BYTES), tick: 0, full_on: None }
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        (self.tick, self.full_on) = (0, None);
    }

    pub fn input(&mut self, tick: u32, event: Event) {
        self.write(tick, Entry::Input(event));
    }

    pub fn check(&mut self, tick: u32, checksum: u64) {
        self.write(tick, Entry::Check(checksum));
    }

    fn write(&mut self, tick: u32, entry: Entry) {
        if self.bytes.len() > MAX_JOURNAL_BYTES || tick > MAX_TICKS {
            self.full_on.get_or_insert(tick.min(MAX_TICKS + 1));
            return;
        }
        let skip = (tick > self.tick).then_some(Entry::Skip(tick - self.tick));
        for entry in skip.into_iter().chain([entry]) {
            self.bytes
                .extend_from_slice(postcard::to_slice(&entry, &mut [0; 32]).expect("an entry is short"));
        }
        self.tick = tick;
    }
}

/// A recording that has been checked against a game, and a place in it.
pub(crate) struct Playback {
    pub recording: Contents,
    pub mode: usize,
    actions: Vec<u8>,
    dials: Vec<u8>,
    offset: usize,
    tick: u32,
}

impl Playback {
    pub fn new(Recording(recording): Recording, config: &Config) -> Result<Self, RecordingError> {
        if recording.game != config.id {
            return Err(RecordingError::OtherGame(recording.game));
        }
        if recording.rules_version != config.rules_version {
            return Err(RecordingError::OtherRules(recording.rules_version));
        }
        // The game would start from its default save instead, and misplay.
        if !recording.saved.is_empty()
            && config.save_type.is_some_and(|own| (own.check)(&recording.saved).is_err())
        {
            return Err(RecordingError::OtherSave);
        }
        let loaded = config.loads.rules_hashes();
        if !recording.file_hashes.chunks(8).all(|hash| loaded.chunks(8).any(|known| known == hash)) {
            return Err(RecordingError::OtherFiles);
        }
        let unknown = |name: &String| RecordingError::Unknown(name.clone());
        let numbered = |names: &[String], find: &dyn Fn(&str) -> Option<usize>| {
            let number = |name: &String| find(name).map(|index| index as u8).ok_or_else(|| unknown(name));
            names.iter().map(number).collect::<Result<Vec<u8>, _>>()
        };
        let mode = config.mode_index(&recording.mode).ok_or_else(|| unknown(&recording.mode))?;
        let actions =
            numbered(&recording.actions, &|name| config.actions.iter().position(|each| each.name == name))?;
        let dials =
            numbered(&recording.dials, &|name| config.dials.iter().position(|each| each.name == name))?;
        let mut rest = &recording.journal[..];
        while !rest.is_empty() {
            let entry;
            (entry, rest) = postcard::take_from_bytes(rest).map_err(|_| RecordingError::Damaged)?;
            if matches!(entry, Entry::Input(event) if event.renumbered(&actions, &dials).is_none()) {
                return Err(RecordingError::Damaged);
            }
        }
        Ok(Self { recording, mode, actions, dials, offset: 0, tick: 0 })
    }

    /// The next input of `tick`.
    pub fn input(&mut self, tick: u32) -> Option<Event> {
        match self.next(tick, |entry| matches!(entry, Entry::Input(_)))? {
            Entry::Input(event) => event.renumbered(&self.actions, &self.dials),
            _ => None,
        }
    }

    /// The checksum after `tick`, if one was recorded.
    pub fn check(&mut self, tick: u32) -> Option<u64> {
        match self.next(tick, |entry| matches!(entry, Entry::Check(_)))? {
            Entry::Check(checksum) => Some(checksum),
            _ => None,
        }
    }

    fn next(&mut self, tick: u32, is_wanted: fn(Entry) -> bool) -> Option<Entry> {
        let journal = &self.recording.journal;
        while self.tick <= tick {
            let (entry, rest) = postcard::take_from_bytes(&journal[self.offset..]).ok()?;
            if self.tick == tick && !matches!(entry, Entry::Skip(_)) && !is_wanted(entry) {
                return None;
            }
            self.offset = journal.len() - rest.len();
            match entry {
                Entry::Skip(ticks) => self.tick = self.tick.saturating_add(ticks),
                _ if self.tick == tick => return Some(entry),
                _ => {}
            }
        }
        None
    }
}
