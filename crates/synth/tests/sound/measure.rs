//! Rendering, and instruments to measure the result with.

use hotarubi_synth::{Clip, Command, Genre, Scale, Sound, Synth, Track};
use std::f64::consts::TAU;

pub const RATES: [f32; 2] = [44_100.0, 48_000.0];

/// At these tempos a loop is a whole number of frames at both rates.
pub const TRACKS: [Track; 3] = [
    Track::new(1, Genre::Ambient, Scale::Yonanuki, 80.0),
    Track::new(2, Genre::Techno, Scale::Dorian, 128.0),
    Track::new(3, Genre::Edm, Scale::Minor, 120.0),
];

pub fn music(track: Track, fade: f32) -> Command {
    Command::Music { track: Some(track), fade }
}

/// A synthesiser and all that it has played.
pub struct Tape {
    synth: Synth,
    pub rate: f32,
    pub frames: Vec<[f32; 2]>,
}

impl Tape {
    pub fn new(rate: f32) -> Self {
        Self { synth: Synth::new(rate), rate, frames: Vec::new() }
    }

    pub fn of(sound: Sound, rate: f32, seconds: f32) -> Self {
        Self::new(rate).then([Command::Play(sound)], seconds)
    }

    pub fn with(mut self, clip: Clip) -> Self {
        self.synth.add_clip(clip);
        self
    }

    /// Applies the commands, and records for this long.
    pub fn then(mut self, commands: impl IntoIterator<Item = Command>, seconds: f32) -> Self {
        commands.into_iter().for_each(|command| self.synth.apply(command));
        let start = self.frames.len();
        self.frames.resize(start + (seconds * self.rate).round() as usize, [0.0; 2]);
        self.synth.render(&mut self.frames[start..]);
        self
    }

    /// The left channel between two times.
    pub fn left(&self, from: f32, to: f32) -> Vec<f32> {
        self.frames[(from * self.rate) as usize..(to * self.rate) as usize]
            .iter()
            .map(|frame| frame[0])
            .collect()
    }

    /// The left channel from its first sound to its last.
    pub fn trimmed(&self) -> Vec<f32> {
        let audible = |frame: &[f32; 2]| frame[0].abs() > 1e-5;
        let first = self.frames.iter().position(audible).expect("there is sound");
        let last = self.frames.iter().rposition(audible).expect("there is sound");
        self.frames[first..=last].iter().map(|frame| frame[0]).collect()
    }

    /// The amplitude of one frequency between two times.
    pub fn amplitude(&self, hz: f32, from: f32, to: f32) -> f32 {
        let samples = self.left(from, to);
        let (mut real, mut imaginary) = (0.0, 0.0);
        for (index, &sample) in samples.iter().enumerate() {
            let window = 1.0 - (TAU * index as f64 / samples.len() as f64).cos();
            let (sin, cos) = (TAU * f64::from(hz) * index as f64 / f64::from(self.rate)).sin_cos();
            real += f64::from(sample) * window * cos;
            imaginary += f64::from(sample) * window * sin;
        }
        (2.0 * real.hypot(imaginary) / samples.len() as f64) as f32
    }
}

/// NaN counts as infinite.
pub fn peak(samples: &[f32]) -> f32 {
    samples
        .iter()
        .fold(0.0, |peak, sample| if sample.is_nan() { f32::INFINITY } else { peak.max(sample.abs()) })
}

pub fn rms(samples: &[f32]) -> f32 {
    (samples.iter().map(|&sample| f64::from(sample * sample)).sum::<f64>() / samples.len() as f64).sqrt()
        as f32
}

pub fn difference(a: &[f32], b: &[f32]) -> Vec<f32> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

/// The largest change from one sample to the next: a click shows here.
pub fn largest_step(samples: &[f32]) -> f32 {
    peak(&difference(&samples[1..], samples))
}

/// The middle of each whole cycle in seconds, and its frequency.
pub fn cycles(samples: &[f32], rate: f32) -> Vec<(f32, f32)> {
    let rises = samples.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<f32> =
        rises.map(|(index, pair)| (index as f32 + pair[0] / (pair[0] - pair[1])) / rate).collect();
    times.windows(2).map(|pair| ((pair[0] + pair[1]) / 2.0, 1.0 / (pair[1] - pair[0]))).collect()
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, share: f32) {
    assert!(
        (actual - expected).abs() <= share * expected.abs(),
        "{actual} is not within {share} of {expected}"
    );
}
