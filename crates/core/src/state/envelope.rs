//! The wrapping that every stored file has: a version byte, a name, a postcard body and a checksum.

use super::checksum::Checksum;
use serde::{Deserialize, Serialize};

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
    pub version: u8,
    pub name: &'static [u8],
}

impl Envelope {
    pub fn seal(&self, body: &impl Serialize) -> Vec<u8> {
        let head = [&[self.version], self.name].concat();
        let mut bytes = postcard::to_extend(body, head).expect("plain data serialises into a Vec");
        bytes.extend(bytes.checksum(0).to_le_bytes());
        bytes
    }

    pub fn open<'a, T: Deserialize<'a>>(&self, bytes: &'a [u8]) -> Result<T, Fault> {
        let (&version, named) = bytes.split_first().ok_or(Fault::CutOff)?;
        let stub = version == self.version && self.name.starts_with(named);
        let body = named.strip_prefix(self.name).ok_or(if stub { Fault::CutOff } else { Fault::Foreign })?;
        if version > self.version {
            return Err(Fault::Newer);
        }
        let (value, sum) = postcard::take_from_bytes(body).map_err(|error| match error {
            postcard::Error::DeserializeUnexpectedEnd => Fault::CutOff,
            _ => Fault::Damaged,
        })?;
        if sum.len() < size_of::<u64>() {
            return Err(Fault::CutOff);
        }
        let is_whole = sum == bytes[..bytes.len() - sum.len()].checksum(0).to_le_bytes();
        if is_whole { Ok(value) } else { Err(Fault::Damaged) }
    }
}
