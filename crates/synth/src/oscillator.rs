//! The work done for every sample of a voice: a wave, then a filter.

use crate::bus::flush;
use crate::{Filter, Wave};

/// The sine of a phase from 0 to 1, within 0.0002. It is several times faster than libm's.
pub(crate) fn sine(phase: f32) -> f32 {
    let x = triangle(phase);
    let square = x * x;
    x * (1.570_32 + square * (-0.642_113 + square * 0.071_860_9))
}

/// Starts at zero, so that a note begins with no click.
fn triangle(phase: f32) -> f32 {
    1.0 - 4.0 * (wrap(phase + 0.25) - 0.5).abs()
}

/// For a phase from 0 to 2.
fn wrap(phase: f32) -> f32 {
    if phase >= 1.0 { phase - 1.0 } else { phase }
}

/// For a small positive phase.
fn fraction(phase: f32) -> f32 {
    phase - phase as i32 as f32
}

/// A saw whose jump is rounded over two samples (PolyBLEP), or high notes would alias.
/// It falls, which puts it in phase with the sine: layered, they add instead of cancelling.
fn saw(phase: f32, step: f32) -> f32 {
    let nearness = |distance: f32| (1.0 - distance / step) * (1.0 - distance / step);
    let rounding = if phase < step {
        nearness(phase)
    } else if phase > 1.0 - step {
        -nearness(1.0 - phase)
    } else {
        0.0
    };
    1.0 - 2.0 * phase - rounding
}

/// Scrambles a number, so that neighbouring inputs give unrelated outputs.
pub(crate) fn scramble(mut bits: u32) -> u32 {
    for _ in 0..2 {
        bits = (bits ^ (bits >> 16)).wrapping_add(0x9e37_79b9).wrapping_mul(0x7feb_352d);
    }
    bits ^ (bits >> 15)
}

#[derive(Clone, Copy)]
pub(crate) struct Oscillator {
    phase: f32,
    random: u32,
    held_noise: f32,
}

impl Oscillator {
    pub fn new(phase: f32, seed: u32) -> Self {
        let mut oscillator = Self { phase, random: scramble(seed), held_noise: 0.0 };
        oscillator.held_noise = oscillator.white();
        oscillator
    }

    /// `step` is cycles a sample, under 1. `envelope`, from 0 to 1, sets how metallic a bell is.
    pub fn fill(&mut self, out: &mut [f32], wave: Wave, step: f32, envelope: f32) {
        match wave {
            Wave::Sine => self.trace(out, step, sine),
            Wave::Triangle => self.trace(out, step, triangle),
            Wave::Saw => self.trace(out, step, |phase| saw(phase, step)),
            Wave::Square => self.trace(out, step, |phase| saw(phase, step) - saw(wrap(phase + 0.5), step)),
            Wave::Bell => {
                // Modulation adds partials up to about the tenth, so high notes get less of it.
                let depth = 0.22 * envelope * (1.0 - 10.0 * step).max(0.0);
                self.trace(out, step, |phase| {
                    sine(fraction(1.0 + phase + depth * sine(fraction(3.0 * phase))))
                });
            }
            Wave::Noise => {
                for sample in out {
                    *sample = self.held_noise;
                    if self.phase + step >= 1.0 {
                        self.held_noise = self.white();
                    }
                    self.phase = wrap(self.phase + step);
                }
            }
        }
    }

    pub fn blend_noise(&mut self, samples: &mut [f32], share: f32) {
        for sample in samples {
            *sample += share * (self.white() - *sample);
        }
    }

    fn trace(&mut self, out: &mut [f32], step: f32, shape: impl Fn(f32) -> f32) {
        for sample in out {
            *sample = shape(self.phase);
            self.phase = wrap(self.phase + step);
        }
    }

    fn white(&mut self) -> f32 {
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.random as i32 as f32 / i32::MAX as f32
    }
}

/// The settings of a state-variable filter in its trapezoidal form, which is stable under any sweep.
#[derive(Clone, Copy)]
pub(crate) struct FilterShape {
    warped_cutoff: f32,
    normaliser: f32,
    /// How much of the input, the band and the lows make the output.
    taps: [f32; 3],
}

impl FilterShape {
    /// `cutoff` is in cycles a sample.
    pub fn new(filter: Filter, cutoff: f32, resonance: f32) -> Self {
        // From flat (Q = 0.7) to ringing (Q = 10).
        Self::damped(filter, cutoff, 1.414 - 1.314 * resonance)
    }

    /// `damping` is the width of the peak over the cutoff.
    pub fn damped(filter: Filter, cutoff: f32, damping: f32) -> Self {
        let warped_cutoff = libm::tanf(core::f32::consts::PI * cutoff.min(0.45));
        let taps = match filter {
            Filter::LowPass => [0.0, 0.0, 1.0],
            Filter::BandPass => [0.0, damping, 0.0],
            Filter::HighPass => [1.0, -damping, -1.0],
        };
        Self { warped_cutoff, normaliser: 1.0 / (1.0 + warped_cutoff * (warped_cutoff + damping)), taps }
    }

    pub fn apply(&self, samples: &mut [f32], state: &mut [f32; 2]) {
        let [mut band_state, mut low_state] = *state;
        let drive = self.normaliser * self.warped_cutoff;
        for sample in samples {
            let band = self.normaliser * band_state + drive * (*sample - low_state);
            let low = low_state + self.warped_cutoff * band;
            band_state = 2.0 * band - band_state;
            low_state = 2.0 * low - low_state;
            *sample = self.taps[0] * *sample + self.taps[1] * band + self.taps[2] * low;
        }
        *state = [flush(band_state), flush(low_state)];
    }
}

/// Rounds off peaks, leaving ±1 where it is.
pub(crate) fn saturate(samples: &mut [f32], drive: f32) {
    let push = 6.0 * drive;
    for sample in samples {
        *sample *= (1.0 + push) / (1.0 + push * sample.abs());
    }
}
