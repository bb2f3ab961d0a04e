//! A synthesiser and composer for games: effects and music with no sound files.
//!
//! The game sends plain-data [`Command`]s to a [`Synth`], which lives on the audio thread. It
//! allocates only when made or given a [`Clip`], never clips, and survives any parameter. It opens no device.
//!
//! ```
//! use hotarubi_synth::{Command, Scale, Sound, Genre, Synth, Track, Wave};
//!
//! const PEW: Sound = Sound::new(Wave::Square, 900.0).sweep_to(200.0).length(0.1).echo(0.2);
//! const THEME: Track = Track::new(7, Genre::Edm, Scale::Yonanuki, 128.0);
//!
//! let mut synth = Synth::new(48_000.0);
//! synth.apply(Command::Music { track: Some(THEME), fade: 1.0 });
//! synth.apply(Command::Play(PEW.pan(-0.5)));
//!
//! let mut frames = [[0.0; 2]; 512];
//! synth.render(&mut frames);
//! assert!(frames.iter().any(|[left, right]| left.abs() > right.abs()));
//! ```
#![allow(unexpected_cfgs, reason = "the web build passes `--cfg hotarubi_worklet`")]

mod bus;
mod clip;
mod command;
mod compose;
mod effects;
mod limiter;
#[cfg(feature = "mp3")]
mod mp3;
mod music;
mod oscillator;
mod players;
mod presets;
mod sound;
mod space;
mod speech;
mod synth;
mod track;
mod voice;
mod voices;
#[cfg(hotarubi_worklet)]
mod worklet;

pub use clip::Clip;
pub use command::Command;
#[cfg(feature = "mp3")]
#[doc(hidden)]
pub use mp3::Mp3;
pub use sound::{Filter, Sound, Wave};
pub use synth::Synth;
pub use track::{Genre, Scale, Track};
