//! The sound that a run wants.

use hotarubi_synth::{Sound, Track};

#[doc(hidden)]
pub const LOOP_CHANNELS: usize = 8;
/// Sounds kept from one tick. The synthesiser has far fewer voices.
const MAX_SOUNDS: usize = 256;

pub struct AudioWishes {
    pub sounds: Vec<Sound>,
    pub loops: [Option<Sound>; LOOP_CHANNELS],
    /// The track, and the seconds to crossfade to it.
    pub music: (Option<Track>, f32),
}

impl AudioWishes {
    pub(crate) fn new() -> Self {
        Self { sounds: Vec::with_capacity(MAX_SOUNDS), loops: [None; LOOP_CHANNELS], music: (None, 0.0) }
    }

    pub fn begin_tick(&mut self) {
        self.sounds.clear();
        self.loops = [None; LOOP_CHANNELS];
    }

    pub fn play(&mut self, sound: Sound) {
        if self.sounds.len() < MAX_SOUNDS {
            self.sounds.push(sound);
        } else if !self.sounds.contains(&sound)
            && let Some(repeat) = (1..MAX_SOUNDS).find(|&at| self.sounds[..at].contains(&self.sounds[at]))
        {
            // A flood of a few sounds gives way, so that it cannot crowd out the rest.
            self.sounds[repeat] = sound;
        }
    }

    pub fn sustain(&mut self, channel: usize, sound: Sound) {
        assert!(channel < LOOP_CHANNELS, "Tick::sustain takes a channel from 0 to 7");
        self.loops[channel] = Some(sound);
    }
}
