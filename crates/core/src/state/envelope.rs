//! The wrapping that every stored file has: a version byte, a name, a postcard body and a checksum.

use super::checksum::Checksum;
use serde::{Deserialize, Serialize, Serializer};

/// Why bytes could not be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Fault {
    Foreign,
    Newer,
    CutOff,
    Damaged,
}

#[doc(hidden)]
pub struct Envelope {
    /// The one that is written. Any earlier one is opened too.
    pub version: u8,
    pub name: &'static [u8],
    /// [`byte_sum`] or [`word_sum`].
    pub sum: fn(&[u8]) -> u64,
}

/// The checksum of small files.
pub fn byte_sum(bytes: &[u8]) -> u64 {
    bytes.checksum(0)
}

/// That of files which may be megabytes long: eight bytes at a time, and then the rest as a slice.
pub fn word_sum(bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks();
    rest.checksum(words.iter().fold(0, |sum, &word| u64::from_le_bytes(word).checksum(sum)))
}

/// Is stored as a list of bytes is, but in one copy.
pub struct Bytes<'a>(pub &'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(self.0)
    }
}

impl Envelope {
    pub fn seal(&self, body: &impl Serialize) -> Vec<u8> {
        self.seal_within(0, body)
    }

    /// Takes its memory once, if the body is about `size` bytes long.
    pub fn seal_within(&self, size: usize, body: &impl Serialize) -> Vec<u8> {
        let mut head = Vec::with_capacity(size + 1024);
        head.push(self.version);
        head.extend_from_slice(self.name);
        let mut bytes = postcard::to_extend(body, head).expect("plain data serialises into a Vec");
        bytes.extend((self.sum)(&bytes).to_le_bytes());
        bytes
    }

    pub fn open<'a, T: Deserialize<'a>>(&self, bytes: &'a [u8]) -> Result<T, Fault> {
        let (value, sum) = postcard::take_from_bytes(self.body_of(bytes)?).map_err(|error| match error {
            postcard::Error::DeserializeUnexpectedEnd => Fault::CutOff,
            _ => Fault::Damaged,
        })?;
        if sum.len() < size_of::<u64>() {
            return Err(Fault::CutOff);
        }
        let is_whole = sum == (self.sum)(&bytes[..bytes.len() - sum.len()]).to_le_bytes();
        if is_whole { Ok(value) } else { Err(Fault::Damaged) }
    }

    fn body_of<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], Fault> {
        let (&version, named) = bytes.split_first().ok_or(Fault::CutOff)?;
        let is_stub = (1..=self.version).contains(&version) && self.name.starts_with(named);
        let body =
            named.strip_prefix(self.name).ok_or(if is_stub { Fault::CutOff } else { Fault::Foreign })?;
        if version > self.version { Err(Fault::Newer) } else { Ok(body) }
    }
}
