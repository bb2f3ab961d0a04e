//! A few bytes between a game and its online room.

use serde::{Deserialize, Serialize};

const MAX_BYTES: usize = 16;
/// A tick reads and sends at most this many. Any more that have come wait for the next.
pub const MAX_MESSAGES: usize = 64;

/// The fields' order is a recording's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Message {
    len: u8,
    bytes: [u8; MAX_BYTES],
}

impl Message {
    pub fn new(contents: &[u8]) -> Option<Self> {
        let mut bytes = [0; MAX_BYTES];
        bytes.get_mut(..contents.len())?.copy_from_slice(contents);
        Some(Self { len: contents.len() as u8, bytes })
    }

    /// `None` only for one from a damaged recording.
    pub fn bytes(&self) -> Option<&[u8]> {
        self.bytes.get(..self.len.into())
    }
}
