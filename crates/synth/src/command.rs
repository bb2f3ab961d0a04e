//! What a game asks of the synthesiser, and its form on the way to another thread.

use crate::sound::Recipe;
use crate::{Genre, Scale, Sound, Track};

/// One request to a [`Synth`](crate::Synth).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Plays a sound once.
    Play(Sound),
    /// Holds a sound at full gain until it is stopped.
    StartLoop {
        /// Any number. If that loop is playing, it changes to this sound without restarting.
        id: u32,
        /// Its sweeps run once, and then stay at their ends.
        sound: Sound,
    },
    /// Fades a loop out, in 60 ms.
    StopLoop {
        /// The number that it was started with.
        id: u32,
    },
    /// Stops every loop.
    StopLoops,
    /// Changes the music. Asking for the track that is playing lets it carry on.
    Music {
        /// `None` is silence.
        track: Option<Track>,
        /// The length of the crossfade, in seconds. 0 cuts.
        fade: f32,
    },
    /// Sets both levels, each from 0 to 1. They start at 1.
    Volume {
        /// Sounds and loops.
        effects: f32,
        /// The track.
        music: f32,
    },
}

const PLAY: u32 = 1;
const START_LOOP: u32 = 2;
const STOP_LOOP: u32 = 3;
const STOP_LOOPS: u32 = 4;
const MUSIC: u32 = 5;
const NO_MUSIC: u32 = 6;
const VOLUME: u32 = 7;

/// A tag and one argument come before a sound.
const HEADER: usize = 2;

impl Command {
    /// The length of every encoded command.
    /// This is not a stable interface.
    #[doc(hidden)]
    pub const WORDS: usize = HEADER + size_of::<Recipe>() / 4;

    /// The id of the clip that it plays. This is not a stable interface.
    #[doc(hidden)]
    pub fn clip(&self) -> Option<u32> {
        match *self {
            Self::Play(sound) | Self::StartLoop { sound, .. } => Some(sound.0.clip),
            Self::Music { track, .. } => track.map(|track| track.clip),
            _ => None,
        }
        .filter(|&id| id != 0)
    }

    /// Encodes the command. A snapshot holds a sound or a track as these words, so a change needs a new version of that.
    /// This is not a stable interface.
    #[doc(hidden)]
    pub fn to_words(&self) -> [u32; Self::WORDS] {
        let mut words = [0; Self::WORDS];
        let head: &[u32] = match *self {
            Self::Play(_) => &[PLAY],
            Self::StartLoop { id, .. } => &[START_LOOP, id],
            Self::StopLoop { id } => &[STOP_LOOP, id],
            Self::StopLoops => &[STOP_LOOPS],
            Self::Music { track: None, fade } => &[NO_MUSIC, fade.to_bits()],
            Self::Music { track: Some(Track { seed, genre, scale, tempo_bpm, clip }), fade } => {
                &[MUSIC, fade.to_bits(), seed, genre as u32, scale as u32, tempo_bpm.to_bits(), clip]
            }
            Self::Volume { effects, music } => &[VOLUME, effects.to_bits(), music.to_bits()],
        };
        words[..head.len()].copy_from_slice(head);
        if let Self::Play(sound) | Self::StartLoop { sound, .. } = self {
            words[HEADER..].copy_from_slice(bytemuck::cast_slice(&[sound.0]));
        }
        words
    }

    /// Decodes any words without panicking; `None` if they are no command.
    /// This is not a stable interface.
    #[doc(hidden)]
    pub fn from_words(words: &[u32; Self::WORDS]) -> Option<Self> {
        let sound = || Sound(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[HEADER..])));
        let float = |index: usize| f32::from_bits(words[index]);
        Some(match words[0] {
            PLAY => Self::Play(sound()),
            START_LOOP => Self::StartLoop { id: words[1], sound: sound() },
            STOP_LOOP => Self::StopLoop { id: words[1] },
            STOP_LOOPS => Self::StopLoops,
            NO_MUSIC => Self::Music { track: None, fade: float(1) },
            MUSIC => {
                let (genre, scale) =
                    (*Genre::ALL.get(words[3] as usize)?, *Scale::ALL.get(words[4] as usize)?);
                Self::Music {
                    track: Some(Track { clip: words[6], ..Track::new(words[2], genre, scale, float(5)) }),
                    fade: float(1),
                }
            }
            VOLUME => Self::Volume { effects: float(1), music: float(2) },
            _ => return None,
        })
    }
}
