//! Shake, flashes, hit-stop, particles and sound: everything that `update` asks for and cannot read back.

mod all;
mod audio;
mod echoes;
mod particles;
mod particles3d;

pub use particles::Burst;

pub use all::Effects;
pub use audio::LOOP_CHANNELS;

pub(crate) use echoes::Echoes;
