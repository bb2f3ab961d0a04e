//! Keeps a signal under a ceiling by turning it down just in time, which does not distort as clipping does.

use crate::bus::{BLOCK, SILENCE, Stereo, mix};

/// Seconds to recover. Much faster, and the gain would follow the waves of a bass note.
const RECOVERY: f32 = 0.15;

pub(crate) struct Limiter {
    ceiling: f32,
    recovery_per_block: f32,
    gain: f32,
    /// The output runs one block late, so that the gain is already down when a peak arrives.
    delayed: Stereo,
    delayed_limit: f32,
}

impl Limiter {
    pub fn new(ceiling: f32, sample_rate: f32) -> Self {
        let recovery_per_block = BLOCK as f32 / (RECOVERY * sample_rate);
        Self { ceiling, recovery_per_block, gain: 1.0, delayed: SILENCE, delayed_limit: 1.0 }
    }

    pub fn process(&mut self, next: &Stereo) -> Stereo {
        let peak = next.as_flattened().iter().fold(self.ceiling, |peak, sample| peak.max(sample.abs()));
        let limit = self.ceiling / peak;
        // Both ends of the glide are within the delayed block's limit, so all of it is.
        let recovered = self.gain + (1.0 - self.gain) * self.recovery_per_block;
        let gain = recovered.min(limit).min(self.delayed_limit);
        let mut out = SILENCE;
        mix(&mut out, &self.delayed, self.gain, gain);
        (self.gain, self.delayed, self.delayed_limit) = (gain, *next, limit);
        out
    }
}
