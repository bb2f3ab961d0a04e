//! A line of text that a player has entered.

use crate::state::{Checksum, Restore};
use std::fmt;
use std::ops::Deref;

/// Enough for 32 characters of any script.
const MAX_BYTES: usize = 128;

/// Up to 128 bytes of text, which reads as a `&str` and needs no allocation. See [`Ui::entry`](crate::Ui::entry).
#[derive(Clone, Copy, PartialEq, Eq, Checksum, Restore)]
#[restore(check = Self::is_sound)]
pub struct Line {
    /// Zeros follow the text.
    bytes: [u8; MAX_BYTES],
    length: u8,
}

impl Line {
    /// `text`, as far as it fits, without any control characters.
    pub fn new(text: &str) -> Self {
        let mut line = Self { bytes: [0; MAX_BYTES], length: 0 };
        for letter in text.chars() {
            if !line.push(letter) {
                break;
            }
        }
        line
    }

    /// False if it is full.
    pub(crate) fn push(&mut self, letter: char) -> bool {
        let room = &mut self.bytes[self.length.into()..];
        let fits = letter.len_utf8() <= room.len();
        if fits && !letter.is_control() {
            self.length += letter.encode_utf8(room).len() as u8;
        }
        fits
    }

    pub(crate) fn keep(&mut self, bytes: usize) {
        self.length = self.floor_char_boundary(bytes) as u8;
        self.bytes[self.length.into()..].fill(0);
    }

    fn is_sound(&self) -> bool {
        usize::from(self.length) <= MAX_BYTES && Self::new(self) == *self
    }
}

impl Default for Line {
    fn default() -> Self {
        Self::new("")
    }
}

impl Deref for Line {
    type Target = str;

    fn deref(&self) -> &str {
        std::str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self)
    }
}

impl fmt::Debug for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(out)
    }
}

/// An entry that is waiting for text.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Typing {
    pub player: u8,
    pub area: crate::math::Rect,
    pub line: Line,
    /// In characters.
    pub most: usize,
}
