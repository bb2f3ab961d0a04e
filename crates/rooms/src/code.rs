//! The four characters that name a room.

use serde::{Deserialize, Serialize};
use std::fmt;

/// One of each look-alike group is not enough, since a reader cannot know which was kept. So none of
/// 0 O Q D, 1 I L, 2 Z, 5 S, 6 G, 8 B or U V is here.
const ALPHABET: &[u8; 18] = b"ACEFHJKMNPRTWXY347";

/// A room's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Code([u8; 4]);

impl Code {
    /// The code that some random bits stand for.
    pub fn from_bits(bits: u32) -> Self {
        let base = ALPHABET.len() as u32;
        Self([0, 1, 2, 3].map(|place| ALPHABET[(bits / base.pow(place) % base) as usize]))
    }

    /// Reads a code as it was typed, whatever its case, width and spaces.
    pub fn parse(typed: &str) -> Option<Self> {
        let narrow = |letter: char| match u32::from(letter) {
            wide @ 0xff01..=0xff5e => u8::try_from(wide - 0xfee0).ok(),
            other => u8::try_from(other).ok(),
        };
        let mut letters = typed.chars().filter(|letter| !letter.is_whitespace()).map(|letter| {
            narrow(letter).map(|byte| byte.to_ascii_uppercase()).filter(|it| ALPHABET.contains(it))
        });
        let code = [letters.next()??, letters.next()??, letters.next()??, letters.next()??];
        letters.next().is_none().then_some(Self(code))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|&byte| write!(out, "{}", char::from(byte)))
    }
}
