//! One note in progress. Its envelope and sweeps are worked out once a block.

use crate::bus::{BLOCK, Mono, Stereo};
use crate::oscillator::{FilterShape, Oscillator, saturate, sine};
use crate::sound::Layer;
use crate::speech::Mouth;
use core::f32::consts::FRAC_1_SQRT_2;

/// The gain that a decay ends on.
const FLOOR: f32 = 0.01;
/// Seconds over which a note goes from its floor to nothing.
const TAIL: f32 = 0.002;
/// Seconds that a stopped loop takes to fade.
pub(crate) const RELEASE: f32 = 0.06;
/// How far to each side a detuned pair sits.
const SPREAD: f32 = 0.7;

pub(crate) fn semitones_to_ratio(semitones: f32) -> f32 {
    libm::exp2f(semitones / 12.0)
}

/// The value at `progress` (0 to 1, clamped) of an exponential sweep.
fn sweep(from: f32, to: f32, progress: f32) -> f32 {
    if from == to { from } else { from * libm::powf(to / from, progress.clamp(0.0, 1.0)) }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Life {
    Once,
    /// Part of a loop: its id, and which of its layers.
    Held(u32, usize),
    /// The share of its level that a stopped loop has left.
    Released(f32),
}

/// A voice has one strand, or two when detuned.
#[derive(Clone, Copy)]
struct Strand {
    oscillator: Oscillator,
    mouth: Mouth,
    filter: [f32; 2],
    /// Left and right, as the last block ended.
    gains: [f32; 2],
    last_sample: f32,
}

pub(crate) struct Voice {
    pub layer: Layer,
    pub volume: f32,
    pub pan: f32,
    pub life: Life,
    /// Frames until it starts.
    wait: usize,
    /// Seconds since it started; a loop may run for days.
    age: f64,
    /// The envelope, from 0 to 1, as the last block ended.
    envelope: f32,
    strands: [Strand; 2],
}

impl Voice {
    pub fn new(layer: Layer, volume: f32, pan: f32, life: Life, wait: usize, seed: u32) -> Self {
        // The second strand starts out of phase, or every detuned note would begin in mono.
        let strands = [(0.0, seed), (0.25, !seed)].map(|(phase, seed)| Strand {
            oscillator: Oscillator::new(phase, seed),
            mouth: Mouth::default(),
            filter: [0.0; 2],
            gains: [0.0; 2],
            last_sample: 0.0,
        });
        Self { layer, volume, pan, life, wait, age: 0.0, envelope: 0.0, strands }
    }

    /// Roughly how much sound is still to come. A full pool drops the voice with the least.
    pub fn worth(&self) -> f32 {
        let (age, peak) = (self.age as f32, self.volume * self.layer.gain);
        match self.life {
            Life::Once if age <= self.layer.attack => peak * self.layer.length,
            Life::Once => peak * self.envelope * (self.layer.length - age),
            Life::Held(..) => peak * self.layer.length,
            Life::Released(_) => 0.0,
        }
    }

    /// The last frame that it made.
    pub fn last_frame(&self) -> [f32; 2] {
        [0, 1].map(|side| self.strands.iter().map(|strand| strand.last_sample * strand.gains[side]).sum())
    }

    /// Adds the next block to `dry` and its echo to `send`. Returns whether there is more to come.
    pub fn render(&mut self, dry: &mut Stereo, send: &mut Mono, sample_rate: f32) -> bool {
        if self.wait >= BLOCK {
            self.wait -= BLOCK;
            return true;
        }
        let start = core::mem::take(&mut self.wait);
        let seconds = (BLOCK - start) as f32 / sample_rate;
        let middle = self.age + f64::from(seconds / 2.0);
        self.age += f64::from(seconds);
        if let Life::Released(left) = &mut self.life {
            *left = (*left - seconds / RELEASE).max(0.0);
        }
        self.envelope = self.envelope_at(self.age as f32);

        let layer = &self.layer;
        let step = self.hz_at(middle) / sample_rate;
        let filter = layer.filter().map(|filter| {
            let cutoff = sweep(layer.cutoff, layer.end_cutoff, middle as f32 / layer.length);
            FilterShape::new(filter, cutoff / sample_rate, layer.resonance)
        });
        let level = self.volume * layer.gain * self.envelope;
        let (sides, level): (&[f32], _) =
            if layer.detune_cents > 0.0 { (&[-1.0, 1.0], level * FRAC_1_SQRT_2) } else { (&[0.0], level) };

        let mut samples = [0.0; BLOCK];
        let samples = &mut samples[start..];
        for (strand, side) in self.strands.iter_mut().zip(sides) {
            let step = step * semitones_to_ratio(side * layer.detune_cents / 100.0);
            strand.oscillator.fill(samples, layer.wave(), step.clamp(1e-5, 0.49), self.envelope);
            if layer.noise > 0.0 {
                strand.oscillator.blend_noise(samples, layer.noise);
            }
            if layer.letters[0] != 0 {
                let progress = (middle / f64::from(layer.length)).fract() as f32;
                strand.mouth.speak(samples, &mut strand.oscillator, &layer.letters, progress, sample_rate);
            }
            if let Some(filter) = filter {
                filter.apply(samples, &mut strand.filter);
            }
            if layer.drive > 0.0 {
                saturate(samples, layer.drive);
            }
            let gains = pan_gains(self.pan + side * SPREAD).map(|gain| gain * level);
            strand.mix(samples, gains, layer.echo, &mut dry[start..], &mut send[start..]);
        }
        match self.life {
            Life::Once => (self.age as f32) < layer.length,
            Life::Held(..) => true,
            Life::Released(left) => left > 0.0,
        }
    }

    fn envelope_at(&self, age: f32) -> f32 {
        let Layer { attack, hold, length, gain, .. } = self.layer;
        // Speech keeps its level until its last letter or so.
        let hold = if self.layer.letters[0] != 0 && hold == 0.0 { 0.8 * length } else { hold };
        let rise = if age < attack { age / attack } else { 1.0 };
        rise * match self.life {
            Life::Held(..) => 1.0,
            Life::Released(left) => left,
            Life::Once => {
                let decayed = (age - attack - hold) / (length - attack - hold).max(TAIL);
                sweep(1.0, (FLOOR / gain).min(0.1), decayed) * ((length - age) / TAIL).clamp(0.0, 1.0)
            }
        }
    }

    fn hz_at(&self, age: f64) -> f32 {
        let layer = &self.layer;
        let sweep_time = if layer.sweep_time > 0.0 { layer.sweep_time } else { layer.length };
        let mut semitones =
            layer.vibrato_semitones * sine((age * f64::from(layer.vibrato_hz)).fract() as f32);
        // A loop steps through its notes; a single play has a voice for each.
        if self.life != Life::Once {
            let notes = layer.notes();
            semitones +=
                f32::from(notes[(age / f64::from(layer.note_spacing.max(0.01))) as usize % notes.len()]);
        }
        sweep(layer.hz, layer.end_hz, age as f32 / sweep_time) * semitones_to_ratio(semitones)
    }
}

impl Strand {
    fn mix(&mut self, samples: &[f32], gains: [f32; 2], echo: f32, dry: &mut [[f32; 2]], send: &mut [f32]) {
        let from = self.gains;
        let slope = [0, 1].map(|side| (gains[side] - from[side]) / samples.len() as f32);
        for (index, ((sample, dry), send)) in samples.iter().zip(dry).zip(send).enumerate() {
            let [left, right] =
                [0, 1].map(|side| sample * (from[side] + slope[side] * (index as i32 + 1) as f32));
            dry[0] += left;
            dry[1] += right;
            *send += 0.5 * echo * (left + right);
        }
        self.gains = gains;
        self.last_sample = samples.last().copied().unwrap_or_default();
    }
}

/// Constant power, with 1 in both channels at the centre, so that a sound's gain is its peak there.
pub(crate) fn pan_gains(pan: f32) -> [f32; 2] {
    let pan = pan.clamp(-1.0, 1.0);
    [(1.0 - pan).sqrt(), (1.0 + pan).sqrt()]
}
