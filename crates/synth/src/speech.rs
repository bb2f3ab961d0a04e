//! A small voice: a buzz and a hiss, shaped by the resonances (formants) of a mouth.

use crate::Filter;
use crate::bus::BLOCK;
use crate::oscillator::{FilterShape, Oscillator};

pub(crate) const MAX_LETTERS: usize = 16;

/// The width of each formant, in Hz.
const WIDTHS: [f32; 5] = [90.0, 110.0, 170.0, 250.0, 300.0];
/// The fourth and fifth formants hardly move.
const HIGH_FORMANTS: [f32; 2] = [3500.0, 4500.0];
/// The seconds in which a mouth goes most of the way to a new shape, and to a new loudness.
const SHAPE_GLIDE: f32 = 0.022;
const LEVEL_GLIDE: f32 = 0.004;
/// Brings the loudest vowel's peaks to about 1.
const LEVEL: f32 = 0.3;
/// A stop is shut for this share of its time, and bursts for the next.
const SHUT: f32 = 0.5;
const BURST: f32 = 0.18;

#[derive(Clone, Copy)]
enum Manner {
    /// The voice alone, at this level.
    Voiced(f32),
    /// Breath through the shape of the next letter.
    Breath,
    /// A hiss around this frequency, over this much voice.
    Hiss(f32, f32),
    /// Silence, then a burst around this frequency, then voice or else breath.
    Stop(f32, bool),
}

#[derive(Clone, Copy)]
pub(crate) struct Phoneme {
    pub seconds: f32,
    formants: [f32; 3],
    manner: Manner,
}

impl Phoneme {
    pub const fn of(letter: u8) -> Option<Self> {
        use Manner::*;
        const LIPS: [f32; 3] = [300.0, 850.0, 2200.0];
        const TEETH: [f32; 3] = [280.0, 1700.0, 2650.0];
        const PALATE: [f32; 3] = [300.0, 2100.0, 2550.0];
        let (seconds, formants, manner) = match letter.to_ascii_lowercase() {
            b'a' => (0.12, [780.0, 1250.0, 2600.0], Voiced(0.7)),
            b'i' => (0.1, [330.0, 2200.0, 2900.0], Voiced(1.0)),
            b'u' => (0.1, [350.0, 1000.0, 2300.0], Voiced(1.0)),
            b'e' => (0.12, [490.0, 1900.0, 2550.0], Voiced(1.0)),
            b'o' => (0.12, [500.0, 850.0, 2550.0], Voiced(0.8)),
            b'y' => (0.07, [260.0, 2200.0, 3000.0], Voiced(0.7)),
            b'w' => (0.09, [290.0, 610.0, 2150.0], Voiced(0.7)),
            b'r' | b'l' => (0.06, [340.0, 1250.0, 1750.0], Voiced(0.6)),
            b'n' => (0.11, [230.0, 1600.0, 2600.0], Voiced(0.45)),
            b'm' => (0.09, [230.0, 950.0, 2200.0], Voiced(0.45)),
            b'h' => (0.08, TEETH, Breath),
            b's' => (0.11, TEETH, Hiss(6500.0, 0.0)),
            b'z' => (0.09, TEETH, Hiss(6000.0, 0.3)),
            b'f' => (0.09, LIPS, Hiss(2000.0, 0.0)),
            b'p' => (0.09, LIPS, Stop(900.0, false)),
            b'b' => (0.05, LIPS, Stop(900.0, true)),
            b't' => (0.1, TEETH, Stop(4500.0, false)),
            b'd' => (0.05, TEETH, Stop(3800.0, true)),
            b'k' => (0.12, PALATE, Stop(2400.0, false)),
            b'g' => (0.06, PALATE, Stop(2200.0, true)),
            b' ' => (0.07, TEETH, Voiced(0.0)),
            _ => return None,
        };
        Some(Self { seconds, formants, manner })
    }
}

/// What a mouth is doing at one moment.
#[derive(Clone, Copy, Default)]
struct Pose {
    formants: [f32; 3],
    hiss_hz: f32,
    /// The voice, the breath and the hiss.
    levels: [f32; 3],
}

impl Pose {
    /// `progress` goes from 0 to 1 over all the letters.
    fn at(letters: &[u8], progress: f32) -> Self {
        let mut phonemes = letters.iter().filter_map(|&letter| Phoneme::of(letter));
        let mut time = progress * phonemes.clone().map(|phoneme| phoneme.seconds).sum::<f32>();
        while let Some(Phoneme { seconds, formants, manner }) = phonemes.next() {
            if time >= seconds {
                time -= seconds;
                continue;
            }
            let (next, share) = (phonemes.next().map_or(formants, |next| next.formants), time / seconds);
            let (formants, hiss_hz, levels) = match manner {
                Manner::Voiced(0.0) => (next, 0.0, [0.0; 3]),
                Manner::Voiced(level) => (formants, 0.0, [level, 0.0, 0.0]),
                Manner::Breath => (next, 0.0, [0.0, 0.3, 0.0]),
                Manner::Hiss(hz, voice) => (formants, hz, [voice, 0.0, 0.4]),
                Manner::Stop(hz, is_voiced) => match (share, is_voiced) {
                    (..SHUT, _) => (formants, hz, [if is_voiced { 0.2 } else { 0.0 }, 0.0, 0.0]),
                    _ if share < SHUT + BURST => (formants, hz, [0.0, 0.1, 1.0]),
                    (_, true) => (formants, hz, [0.8, 0.0, 0.1]),
                    (_, false) => (next, hz, [0.0, 0.3, 0.05]),
                },
            };
            return Self { formants, hiss_hz, levels };
        }
        Self::default()
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Mouth {
    pose: Pose,
    resonators: [[f32; 2]; 5],
    hiss_filter: [f32; 2],
}

impl Mouth {
    /// Turns up to a block of buzz into speech.
    pub fn speak(
        &mut self,
        samples: &mut [f32],
        noise: &mut Oscillator,
        letters: &[u8],
        progress: f32,
        rate: f32,
    ) {
        let (before, wanted) = (self.pose, Pose::at(letters, progress));
        let glide = |from: f32, to: f32, seconds: f32| {
            crate::bus::flush(from + (to - from) * (samples.len() as f32 / (rate * seconds)).min(1.0))
        };
        self.pose.levels = [0, 1, 2].map(|at| glide(before.levels[at], wanted.levels[at], LEVEL_GLIDE));
        if before.formants[0] == 0.0 {
            self.pose.formants = wanted.formants;
        } else if wanted.formants[0] > 0.0 {
            self.pose.formants =
                [0, 1, 2].map(|at| glide(before.formants[at], wanted.formants[at], SHAPE_GLIDE));
        }
        if wanted.hiss_hz > 0.0 {
            self.pose.hiss_hz = wanted.hiss_hz;
        }

        let (mut hiss, count) = ([0.0; BLOCK], samples.len());
        let hiss = &mut hiss[..count];
        noise.blend_noise(hiss, 1.0);
        for (index, (sample, hiss)) in samples.iter_mut().zip(&mut *hiss).enumerate() {
            let share = (index + 1) as f32 / count as f32;
            let [voice, breath, friction] =
                [0, 1, 2].map(|at| before.levels[at] + (self.pose.levels[at] - before.levels[at]) * share);
            (*sample, *hiss) = (LEVEL * (*sample * voice + *hiss * breath), *hiss * friction);
        }
        // One after another, the resonances set each other's loudness as a real throat's do.
        let formants = self.pose.formants.into_iter().chain(HIGH_FORMANTS);
        for ((hz, width), state) in formants.zip(WIDTHS).zip(&mut self.resonators) {
            let hz = hz.max(width);
            FilterShape::damped(Filter::LowPass, hz / rate, width / hz).apply(samples, state);
        }
        FilterShape::damped(Filter::BandPass, self.pose.hiss_hz / rate, 0.5)
            .apply(hiss, &mut self.hiss_filter);
        samples.iter_mut().zip(hiss).for_each(|(sample, hiss)| *sample += *hiss);
    }
}
