//! WAV, Ogg Vorbis and MP3, told apart by their contents.

#[cfg(feature = "ogg")]
mod codebooks;
#[cfg(feature = "mp3")]
mod mp3;
#[cfg(feature = "ogg")]
mod vorbis;
#[cfg(feature = "wav")]
mod wav;

use crate::files::mistaken_for;
use crate::{AssetError, Decode, Files};
use hotarubi_core::Clip;

const WANTED: &str = "WAV, Ogg Vorbis or MP3";

impl Decode for Clip {
    fn decode(path: &str, files: &Files) -> Result<Self, AssetError> {
        let bytes = files.read(path)?;
        let decoded = match (bytes.get(..4), bytes.get(8..12)) {
            #[cfg(feature = "wav")]
            (Some(b"RIFF"), Some(b"WAVE") | None) => wav::decode(path, bytes),
            #[cfg(not(feature = "wav"))]
            (Some(b"RIFF"), Some(b"WAVE")) => {
                Err("it is a WAV, and the game was built without the feature \"wav\"".into())
            }
            #[cfg(feature = "ogg")]
            (Some(b"OggS"), _) => vorbis::decode(path, bytes),
            #[cfg(not(feature = "ogg"))]
            (Some(b"OggS"), _) => {
                Err("it is an Ogg, and the game was built without the feature \"ogg\"".into())
            }
            #[cfg(feature = "mp3")]
            _ if mp3::is_one(bytes) => mp3::decode(path, bytes),
            #[cfg(not(feature = "mp3"))]
            (Some([b'I', b'D', b'3', _] | [0xff, 0xe0..=0xfd, ..]), _) => {
                Err("it is an MP3, and the game was built without the feature \"mp3\"".into())
            }
            _ => Err(mistaken_for(WANTED, bytes)),
        };
        decoded.map_err(|cause| AssetError::new(path, cause))
    }
}

/// Is asked before any memory is taken for the samples.
#[cfg(any(feature = "wav", feature = "ogg", feature = "mp3"))]
fn admit(channels: usize, rate: u32, frames: u64) -> Result<(), String> {
    match () {
        () if !(1..=2).contains(&channels) => {
            Err(format!("it has {channels} channels: save it as mono or stereo"))
        }
        () if !(1_000..=384_000).contains(&rate) => {
            Err(format!("its rate is {rate} Hz, and may be 1,000 to 384,000"))
        }
        () if frames.saturating_mul(channels as u64) > 128_000_000 => {
            Err("it has over 128 million samples, which is 22 minutes of stereo at 48 kHz".into())
        }
        () => Ok(()),
    }
}
