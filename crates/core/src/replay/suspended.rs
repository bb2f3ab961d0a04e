//! A run that has been left, to be continued. Its recording is the truth, and its snapshot only saves time.

use super::journal::inputs;
use super::playback::Playback;
use super::recording::{Recording, RecordingError, few};
use super::run::Run;
use super::start::Driver;
use crate::save::{Blob, MAX_SAVE_BYTES, MAX_SLOTS, Saves};
use crate::state::{Bytes, Envelope, Fault, Snapshot, word_sum};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::atomic::Ordering::Relaxed;

const FORMAT: Envelope = Envelope { version: 1, name: b"HOTARUBI-KEPT", sum: word_sum };

#[doc(hidden)]
pub struct Suspended {
    pub marks: Marks,
    pub recording: Recording,
    /// As `Snapshot::to_bytes` makes them, or none.
    snapshot: Vec<u8>,
}

/// What is known of it beyond its recording. The fields' order is the file's.
#[derive(Clone, Default, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Marks {
    /// Tells it from other runs.
    pub id: u64,
    /// Goes up each time that it is kept.
    pub serial: u32,
    pub is_bot: bool,
    pub was_slowed: bool,
    /// The score with which it was last stored as the best.
    pub best_score: Option<u64>,
    /// The game's own save as the run last loaded or stored it.
    pub saved: Vec<u8>,
}

/// The marks, the recording without its slots' contents, those contents, and the snapshot.
#[derive(Deserialize)]
struct Body<'a>(
    Marks,
    &'a [u8],
    #[serde(borrow, deserialize_with = "few::<_, _, MAX_SLOTS>")] Vec<&'a [u8]>,
    &'a [u8],
);

/// Why a suspended run was refused.
#[derive(Debug, PartialEq)]
#[doc(hidden)]
pub enum ResumeError {
    File(Fault),
    TooLarge,
    Recording(RecordingError),
}

impl fmt::Display for ResumeError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::File(Fault::Foreign) => "it is not a suspended Hotarubi run",
            Self::File(Fault::Newer) => "the run was suspended by a newer version of Hotarubi",
            Self::File(Fault::CutOff) => "the suspended run is cut off",
            Self::File(Fault::Damaged) => "the suspended run is damaged",
            Self::TooLarge => "a suspended run holds at most 256 MiB",
            Self::Recording(why) => return why.fmt(out),
        })
    }
}

impl Suspended {
    pub const MAX_BYTES: usize = 256 << 20;

    /// Without a snapshot.
    pub fn journal_of(run: &Run, marks: Marks) -> Self {
        let marks = Marks { is_bot: run.driver == Driver::Bot, ..marks };
        Self { marks, recording: run.recording(), snapshot: Vec::new() }
    }

    /// With one, if the game can be restored. `scratch` lends its memory.
    pub fn of(run: &Run, marks: Marks, scratch: &mut Snapshot) -> Self {
        let mut suspended = Self::journal_of(run, marks);
        if run.snapshot(scratch).is_ok() && scratch.len() < Self::MAX_BYTES - Recording::MAX_BYTES - (1 << 20)
        {
            suspended.snapshot = scratch.to_bytes();
        }
        suspended
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.seal(self.recording.blobs().map(|blob| Bytes(&blob.bytes)).collect(), &self.snapshot)
    }

    /// Small enough to store at once: it has no snapshot, and names the contents of its slots only by their sums.
    pub fn to_journal(&self) -> Vec<u8> {
        self.seal(Vec::new(), &[])
    }

    fn seal(&self, blobs: Vec<Bytes>, snapshot: &[u8]) -> Vec<u8> {
        let recording = self.recording.to_lean_bytes();
        let size = recording.len() + snapshot.len() + blobs.iter().map(|blob| blob.0.len()).sum::<usize>();
        FORMAT.seal_within(
            size + self.marks.saved.len(),
            &(&self.marks, Bytes(&recording), blobs, Bytes(snapshot)),
        )
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ResumeError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(ResumeError::TooLarge);
        }
        let Body(marks, recording, blobs, snapshot) = FORMAT.open(bytes).map_err(ResumeError::File)?;
        if marks.saved.len() > MAX_SAVE_BYTES {
            return Err(ResumeError::File(Fault::Damaged));
        }
        let recording = Recording::from_bytes(recording).map_err(ResumeError::Recording)?;
        let mut suspended = Self { marks, recording, snapshot: snapshot.to_vec() };
        blobs.into_iter().for_each(|bytes| suspended.recording.offer(&Blob::new(bytes)));
        Ok(suspended)
    }

    /// Takes the slots of an earlier keeping, and if it then has them all, the snapshot.
    pub fn borrow_from(&mut self, earlier: &mut Self) {
        earlier.recording.blobs().for_each(|blob| self.recording.offer(blob));
        if self.recording.is_whole() {
            self.snapshot = std::mem::take(&mut earlier.snapshot);
        }
    }
}

#[doc(hidden)]
impl Run {
    /// Goes as near to the end of a suspended run as its snapshot allows, and no further than the tick `limit`. Steps
    /// then play the rest of its input, after which the bot or the player goes on. `stored` fills the slots that it has
    /// yet to read.
    pub fn resume(
        &mut self,
        suspended: Suspended,
        is_bot: bool,
        stored: &Saves,
        limit: u32,
    ) -> Result<(), RecordingError> {
        let Suspended { marks, mut recording, snapshot } = suspended;
        let read: Vec<bool> = recording.slots.iter().map(|slot| slot.1).collect();
        for (slot, _) in recording.slots.iter_mut().filter(|slot| !slot.1) {
            slot.blob = stored.named.blob(&slot.name);
        }
        let (mut playback, saves) = Playback::new(recording, self.spec())?;
        let driver = |is_bot| if is_bot { Driver::Bot } else { Driver::Person };
        playback.heir = Some(driver(is_bot));
        self.play_back(playback, &saves);
        self.driver = driver(marks.is_bot);
        for ((_, is_read), was_read) in self.state.ledger.first_slots.iter().zip(read) {
            is_read.fetch_or(was_read, Relaxed);
        }
        let is_restored =
            Snapshot::from_bytes(&snapshot).and_then(|snapshot| self.restore(&snapshot)).is_ok();
        if is_restored && (self.ticks() > limit || !self.is_on_its_playback()) {
            self.start_over();
        }
        self.hand_over_if_due();
        Ok(())
    }

    /// Whether it has had just the input that its playback has up to here. Two tabs may continue one run differently.
    fn is_on_its_playback(&self) -> bool {
        let Some(Playback { recording, .. }) = &self.playback else { return false };
        let wanted = inputs(&recording.journal, 0).take_while(|&(tick, _)| tick <= self.ticks());
        self.ticks() <= recording.ticks && inputs(self.black_box.tape().journal.written(), 0).eq(wanted)
    }
}
