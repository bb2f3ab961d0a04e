//! State that can be stored, and put back in place.

use std::any::type_name;
use std::fmt;

/// State that a [`Snapshot`](crate::Snapshot) can keep, and put back into a value that set-up has built. Derive it.
///
/// ```
/// use hotarubi_core::{Restore, prelude::*};
///
/// #[derive(Restore)]
/// struct Siege {
///     horde: Crowd<u32>,
///     night: Timer,
///     #[restore(skip)]
///     names: &'static [&'static str],
/// }
/// ```
///
/// Art, fonts, maps and models count as skipped. Where there is no value to restore into, as in an `Option` that is
/// `None`, a new item of a list or another variant, one is built from the bytes alone. A type with a skipped field, a
/// crowd or a timeline cannot be, unless `#[restore(from = ..)]` says how.
///
/// To write one by hand, call these methods on its parts, in the same order in each.
pub trait Restore: Tools + Sized {
    /// Writes all of it.
    fn store(&self, out: &mut StateWriter);

    /// Becomes what was stored, in the memory that it has. Once `from` has refused anything, reading changes nothing.
    fn restore(&mut self, from: &mut StateReader);

    /// Builds what was stored. By default it refuses.
    fn rebuild(from: &mut StateReader) -> Option<Self> {
        from.cannot_build(type_name::<Self>())
    }
}

/// Lets the derive name two types without knowing which crate the game has them from.
#[doc(hidden)]
pub trait Tools {
    type RestoreWriter;
    type RestoreReader<'a>;
}

impl<T> Tools for T {
    type RestoreWriter = StateWriter;
    type RestoreReader<'a> = StateReader<'a>;
}

/// Why state was not restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RestoreError {
    /// The bytes are some other kind of file.
    NotASnapshot,
    /// They end early.
    CutOff,
    /// They do not match their own checksum.
    Damaged,
    /// A newer engine made them.
    Newer,
    /// They do not fit this part of the value: its fields, capacity or table are other than those that were stored.
    Mismatch(&'static str),
    /// There was no value of this type to restore into, and it cannot be built from bytes.
    Unbuilt(&'static str),
    /// The snapshot is of a run with another game, seed, mode or save.
    OtherRun,
    /// The game has not called [`Config::restore`](crate::Config::restore).
    NotRestorable,
}

impl fmt::Display for RestoreError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotASnapshot => out.write_str("it is not a Hotarubi snapshot"),
            Self::CutOff => out.write_str("the snapshot is cut off"),
            Self::Damaged => out.write_str("the snapshot is damaged"),
            Self::Newer => out.write_str("the snapshot was made by a newer version of Hotarubi"),
            Self::Mismatch(part) => write!(out, "the snapshot does not fit {part}"),
            Self::Unbuilt(name) => {
                write!(
                    out,
                    "there is no {name} to restore into, and none can be built without #[restore(from = ..)]"
                )
            }
            Self::OtherRun => out.write_str("the snapshot is of another game, seed, mode or save"),
            Self::NotRestorable => out.write_str("the game has not called Config::restore"),
        }
    }
}

impl std::error::Error for RestoreError {}

/// What [`Restore::store`] writes to.
pub struct StateWriter {
    pub(crate) bytes: Vec<u8>,
    /// The sum, over every derived value, of a hash of its fields' names. It tells a changed type from the one stored.
    pub(super) shape: u32,
}

impl StateWriter {
    #[doc(hidden)]
    #[inline]
    pub fn note_shape(&mut self, shape: u32) {
        self.shape = self.shape.wrapping_add(shape);
    }

    pub(crate) fn put_count(&mut self, count: usize) {
        self.bytes.extend_from_slice(&(count as u32).to_le_bytes());
    }

    pub(crate) fn put_bytes(&mut self, bytes: &[u8]) {
        self.put_count(bytes.len());
        self.bytes.extend_from_slice(bytes);
    }
}

/// What [`Restore::restore`] reads from. It keeps the first thing that was wrong.
pub struct StateReader<'a> {
    pub(crate) rest: &'a [u8],
    pub(super) shape: u32,
    pub(crate) fault: Option<RestoreError>,
}

/// A list may be this long though its items take no bytes.
const EMPTY_ITEMS: usize = 1 << 16;

impl<'a> StateReader<'a> {
    /// Refuses the snapshot, since what was read makes no `part`. It gives `None`.
    pub fn refuse<T>(&mut self, part: &'static str) -> Option<T> {
        self.fail(RestoreError::Mismatch(part));
        None
    }

    #[cold]
    pub(crate) fn fail(&mut self, fault: RestoreError) {
        self.fault.get_or_insert(fault);
        self.rest = &[];
    }

    #[doc(hidden)]
    pub fn cannot_build<T>(&mut self, name: &'static str) -> Option<T> {
        self.fail(RestoreError::Unbuilt(name));
        None
    }

    #[doc(hidden)]
    pub fn require<T>(&mut self, value: Option<T>, part: &'static str) -> Option<T> {
        value.or_else(|| self.refuse(part))
    }

    #[doc(hidden)]
    #[inline]
    pub fn note_shape(&mut self, shape: u32) {
        self.shape = self.shape.wrapping_add(shape);
    }

    /// Passes over a variant's number, if it is this one.
    #[doc(hidden)]
    #[inline]
    pub fn enter_variant(&mut self, index: u8) -> bool {
        self.rest.strip_prefix(&[index]).map(|rest| self.rest = rest).is_some()
    }

    #[doc(hidden)]
    #[inline]
    pub fn replace<T: Restore>(&mut self, value: &mut T) {
        if let Some(new) = T::rebuild(self) {
            *value = new;
        }
    }

    #[inline]
    pub(crate) fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        let Some((&head, rest)) = self.rest.split_first_chunk() else { return self.refuse(TYPES) };
        self.rest = rest;
        Some(head)
    }

    /// The length of a list.
    pub(crate) fn count(&mut self) -> Option<usize> {
        let count = u32::from_le_bytes(self.array()?) as usize;
        if count <= self.rest.len().max(EMPTY_ITEMS) { Some(count) } else { self.refuse(TYPES) }
    }

    pub(crate) fn bytes(&mut self) -> Option<&'a [u8]> {
        let count = self.count()?;
        self.rest.split_off(..count).or_else(|| self.refuse(TYPES))
    }
}

/// What does not fit, where no more can be said.
pub(super) const TYPES: &str = "the fields of its types";
