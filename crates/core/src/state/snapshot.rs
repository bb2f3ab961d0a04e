//! State as bytes, in memory that can be used again.

use super::envelope::{Bytes, Envelope, Fault, word_sum};
use super::restore::{Restore, RestoreError, StateReader, StateWriter, TYPES};
use super::restore_plain::filled;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::any::type_name;
use std::fmt;

const FORMAT: Envelope = Envelope { version: 1, name: b"HOTARUBI-STATE", sum: word_sum };

/// A copy of any state that derives [`Restore`]. Once it has grown to fit, neither taking nor restoring one allocates.
/// It can be a field of a [`Save`](crate::Save), which is how a battle is saved.
///
/// ```
/// use hotarubi_core::{Snapshot, prelude::*};
///
/// let mut crowd = Crowd::new(100);
/// let runner = crowd.spawn(Agent::at([0.0, 0.0]), 7_u32)?;
/// let before = Snapshot::of(&crowd);
/// crowd.despawn(runner);
/// before.restore(&mut crowd)?;
/// assert_eq!(crowd.get(runner).map(|agent| *agent.data()), Some(7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Snapshot {
    /// The values, and then their shape.
    bytes: Vec<u8>,
    /// The name of the type that this program took it from, if it did.
    taken_from: &'static str,
}

impl Snapshot {
    /// An empty one, with room for this many bytes. An agent takes about 60, and its own data.
    pub fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), taken_from: "" }
    }

    /// A copy of `value`.
    pub fn of(value: &impl Restore) -> Self {
        let mut snapshot = Self::default();
        snapshot.take(value);
        snapshot
    }

    /// Becomes a copy of `value`.
    pub fn take<T: Restore>(&mut self, value: &T) {
        self.write(|out| value.store(out));
        self.taken_from = type_name::<T>();
    }

    /// Makes `value` what was copied, so that it goes on with the same bits.
    ///
    /// If one that was read from bytes is refused, `value` is put back as it was. One that this program took from the
    /// same type is spared that second copy: it is refused only for another capacity or table, or a part that cannot be
    /// built, and then leaves `value` restored in part.
    pub fn restore<T: Restore>(&self, value: &mut T) -> Result<(), RestoreError> {
        let backup = (self.taken_from != type_name::<T>()).then(|| Self::of(value));
        let result = self.read(|from| value.restore(from));
        if let (Err(_), Some(backup)) = (result, backup) {
            backup.read(|from| value.restore(from))?;
        }
        result
    }

    /// How many bytes it holds.
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Whether nothing has been taken.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// A file's contents.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal_within(self.len(), &Bytes(&self.bytes))
    }

    /// Reads a file's contents.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RestoreError> {
        match FORMAT.open::<&[u8]>(bytes) {
            Ok(body) => Ok(Self { bytes: body.to_vec(), taken_from: "" }),
            Err(Fault::Foreign) => Err(RestoreError::NotASnapshot),
            Err(Fault::Newer) => Err(RestoreError::Newer),
            Err(Fault::CutOff) => Err(RestoreError::CutOff),
            Err(Fault::Damaged) => Err(RestoreError::Damaged),
        }
    }

    pub(crate) fn write(&mut self, fill: impl FnOnce(&mut StateWriter)) {
        let mut out = StateWriter { bytes: std::mem::take(&mut self.bytes), shape: 0 };
        out.bytes.clear();
        fill(&mut out);
        out.bytes.extend_from_slice(&out.shape.to_le_bytes());
        *self = Self { bytes: out.bytes, taken_from: "" };
    }

    pub(crate) fn read(&self, empty: impl FnOnce(&mut StateReader)) -> Result<(), RestoreError> {
        let mut from = StateReader { rest: &self.bytes, shape: 0, fault: None };
        empty(&mut from);
        match from.fault {
            Some(fault) => Err(fault),
            None if from.rest == from.shape.to_le_bytes() => Ok(()),
            None => Err(RestoreError::Mismatch(TYPES)),
        }
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Snapshot").field("len", &self.len()).finish()
    }
}

/// So that a game can keep one among its state, for an undo.
impl Restore for Snapshot {
    fn store(&self, out: &mut StateWriter) {
        out.put_bytes(&self.bytes);
    }

    fn restore(&mut self, from: &mut StateReader) {
        if let Some(bytes) = from.bytes() {
            bytes.clone_into(&mut self.bytes);
            self.taken_from = "";
        }
    }

    fn rebuild(from: &mut StateReader) -> Option<Self> {
        filled(Self::default(), from)
    }
}

impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(&self.to_bytes())
    }
}

impl<'a> Deserialize<'a> for Snapshot {
    fn deserialize<D: Deserializer<'a>>(file: D) -> Result<Self, D::Error> {
        Self::from_bytes(&Vec::deserialize(file)?).map_err(de::Error::custom)
    }
}
