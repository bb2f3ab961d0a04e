//! The run that `--replay` or `--resume` names.

use super::flags::Flags;
use super::storage::read_up_to;
use hotarubi_core::host::Suspended;
use hotarubi_core::{Recording, RecordingError};

pub enum Played {
    Nothing,
    Recorded(Recording),
    Suspended(Suspended),
}

impl Played {
    pub fn read(flags: &Flags) -> Result<Self, String> {
        let read = |path, most| read_up_to(path, most).map_err(|why| flags.refusal(why));
        if let Some(path) = &flags.replay {
            let bytes = read(path, Recording::MAX_BYTES)?;
            return Recording::from_bytes(&bytes).map(Self::Recorded).map_err(|why| match why {
                RecordingError::NotARecording if Suspended::from_bytes(&bytes).is_ok() => {
                    flags.refusal(format_args!("{why}, but a suspended run, which --resume continues"))
                }
                _ => flags.refusal(why),
            });
        }
        let Some(path) = &flags.resume else { return Ok(Self::Nothing) };
        let bytes = read(path, Suspended::MAX_BYTES)?;
        Suspended::from_bytes(&bytes).map(Self::Suspended).map_err(|why| {
            match Recording::from_bytes(&bytes) {
                Ok(_) => flags.refusal(format_args!("{why}, but a recording, which --replay plays")),
                Err(_) => flags.refusal(why),
            }
        })
    }

    pub fn recording(&self) -> Option<&Recording> {
        match self {
            Self::Nothing => None,
            Self::Recorded(recording) | Self::Suspended(Suspended { recording, .. }) => Some(recording),
        }
    }
}
