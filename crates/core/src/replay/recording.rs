//! A run's seed and inputs, as a file. `docs/formats.md` gives the layout.

use crate::input::MAX_ACTIONS;
use crate::math::TICK_RATE;
use crate::save::{Blob, MAX_SAVE_BYTES, MAX_SLOTS, MAX_SLOTS_BYTES, Slot, is_name};
use crate::state::{Bytes, Envelope, Fault, byte_sum};
use serde::{Deserialize, Deserializer, Serialize, de};
use std::fmt;
use std::marker::PhantomData;

const FORMAT: Envelope = Envelope { version: 2, name: b"HOTARUBI-RUN", sum: byte_sum };
/// Stands for the bits of the RNG, the checksum and the crowd's solver.
pub(crate) const SIMULATION_VERSION: u32 = 1;
/// A day of play.
pub(super) const MAX_TICKS: u32 = 24 * 3600 * TICK_RATE;
/// Beyond its slots.
pub(super) const MAX_OWN_BYTES: usize = 32 << 20;

/// Everything needed to play a run again.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub(crate) contents: Contents,
    /// Every slot that the run began with, and whether it read that. Only those have their contents.
    pub(crate) slots: Vec<(Slot, bool)>,
}

/// A slot as a file has it: its name, its size, and if it was read, the sum of its contents and those.
type Embedded<'a, B> = (&'a str, u32, Option<(u64, B)>);

/// All that version 1 had, in the file's order. It is a type apart, so that the layout is no part of the interface.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub(crate) game: String,
    pub(crate) rules_version: u32,
    pub(crate) simulation_version: u32,
    pub(crate) seed: u64,
    pub(crate) mode: String,
    pub(crate) unattended: bool,
    /// The names behind the journal's indices, so that a game may reorder or add to its own.
    #[serde(deserialize_with = "few::<_, _, MAX_ACTIONS>")]
    pub(crate) actions: Vec<String>,
    #[serde(deserialize_with = "few::<_, _, MAX_ACTIONS>")]
    pub(crate) dials: Vec<String>,
    pub(crate) saved: Vec<u8>,
    pub(crate) ticks: u32,
    pub(crate) journal: Vec<u8>,
    /// Eight bytes for each file that the rules could read.
    pub(crate) file_hashes: Vec<u8>,
}

#[derive(Deserialize)]
struct SlotList<'a>(
    #[serde(borrow, deserialize_with = "few::<_, _, MAX_SLOTS>")] Vec<Embedded<'a, &'a [u8]>>,
);

/// An empty item is one byte in a file and dozens in memory, so a long list is refused before it is read.
pub(super) fn few<'a, D: Deserializer<'a>, T: Deserialize<'a>, const MOST: usize>(
    file: D,
) -> Result<Vec<T>, D::Error> {
    struct Items<T>(usize, PhantomData<T>);
    impl<'a, T: Deserialize<'a>> de::Visitor<'a> for Items<T> {
        type Value = Vec<T>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("a short list")
        }

        fn visit_seq<A: de::SeqAccess<'a>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
            let mut items = Vec::new();
            while let Some(item) = list.next_element()? {
                if items.len() == self.0 {
                    return Err(de::Error::invalid_length(items.len(), &self));
                }
                items.push(item);
            }
            Ok(items)
        }
    }
    file.deserialize_seq(Items(MOST, PhantomData))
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
    /// It is past 24 hours, or 32 MiB beyond its slots.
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
            Self::TooLong => out.write_str("a recording holds at most 24 hours, and 32 MiB beyond its slots"),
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
    pub const MAX_BYTES: usize = MAX_OWN_BYTES + MAX_SLOTS_BYTES;

    /// Reads a file's contents.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordingError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(RecordingError::TooLong);
        }
        let opened = match bytes.first() {
            Some(..=1) => FORMAT.open(bytes).map(|contents| (contents, SlotList(Vec::new()))),
            _ => FORMAT.open(bytes),
        };
        let (contents, SlotList(embedded)): (Contents, _) = opened.map_err(|fault| match fault {
            Fault::Foreign => RecordingError::NotARecording,
            Fault::Newer => RecordingError::Newer,
            Fault::CutOff => RecordingError::CutOff,
            Fault::Damaged => RecordingError::Damaged,
        })?;
        if contents.simulation_version > SIMULATION_VERSION {
            return Err(RecordingError::Newer);
        }
        if contents.ticks > MAX_TICKS || contents.journal.len() > MAX_OWN_BYTES {
            return Err(RecordingError::TooLong);
        }
        let are_names =
            embedded.iter().all(|slot| is_name(slot.0)) && embedded.is_sorted_by(|a, b| a.0 < b.0);
        if contents.saved.len() > MAX_SAVE_BYTES || !are_names {
            return Err(RecordingError::Damaged);
        }
        let mut slots = Vec::new();
        for (name, size, read) in embedded {
            let blob = read.map(|(sum, bytes)| Blob { sum, bytes: bytes.into() });
            let is_read = blob.is_some();
            slots.push((Slot { name: name.into(), size, blob: blob.unwrap_or_default() }, is_read));
        }
        Ok(Self { contents, slots })
    }

    /// A file's contents.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.seal(|blob| &blob.bytes)
    }

    /// `kept` gives as much of each slot's contents as the file is to have.
    pub(super) fn seal(&self, kept: fn(&Blob) -> &[u8]) -> Vec<u8> {
        let mut embedded: Vec<Embedded<Bytes>> = Vec::new();
        for (Slot { name, size, blob }, is_read) in &self.slots {
            embedded.push((name, *size, is_read.then(|| (blob.sum, Bytes(kept(blob))))));
        }
        FORMAT.seal(&(&self.contents, embedded))
    }

    /// The id of the game that it is of.
    pub fn game(&self) -> &str {
        &self.contents.game
    }

    /// Its length in ticks.
    pub fn ticks(&self) -> u32 {
        self.contents.ticks
    }
}
