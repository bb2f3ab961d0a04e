//! A sound as plain data.

use crate::bus::bounded;
use crate::speech::{MAX_LETTERS, Phoneme};
use bytemuck::{Pod, Zeroable};

/// The shape of an oscillator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wave {
    /// Pure.
    Sine,
    /// Soft and hollow.
    Triangle,
    /// Hard and hollow, like an early console.
    Square,
    /// Bright and buzzing.
    Saw,
    /// Metallic when struck, and purer as it fades.
    Bell,
    /// A new random value each cycle: a rumble at 500 Hz, a crunch at 4,000, a hiss at 20,000.
    Noise,
}

/// Which side of its cutoff a filter lets through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// Below: duller.
    LowPass,
    /// Around: nasal.
    BandPass,
    /// Above: thinner.
    HighPass,
}

const MAX_NOTES: usize = 8;

/// One oscillator with its filter and envelope. Times are in seconds; 0 turns a feature off.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Layer {
    /// Enums are kept as numbers, so that any bits at all make a valid layer.
    wave: u8,
    filter: u8,
    note_count: u16,
    /// Semitones above `hz`.
    notes: [i8; MAX_NOTES],
    /// What it says, if the first is not zero.
    pub letters: [u8; MAX_LETTERS],
    pub note_spacing: f32,
    pub hz: f32,
    pub end_hz: f32,
    pub sweep_time: f32,
    pub attack: f32,
    pub hold: f32,
    pub length: f32,
    pub gain: f32,
    pub noise: f32,
    pub cutoff: f32,
    pub end_cutoff: f32,
    pub resonance: f32,
    pub drive: f32,
    pub detune_cents: f32,
    pub vibrato_hz: f32,
    pub vibrato_semitones: f32,
    pub echo: f32,
}

impl Layer {
    const SILENT: Self = Self {
        wave: 0,
        filter: 0,
        note_count: 0,
        notes: [0; MAX_NOTES],
        letters: [0; MAX_LETTERS],
        note_spacing: 0.0,
        hz: 0.0,
        end_hz: 0.0,
        sweep_time: 0.0,
        attack: 0.0,
        hold: 0.0,
        length: 0.0,
        gain: 0.0,
        noise: 0.0,
        cutoff: 0.0,
        end_cutoff: 0.0,
        resonance: 0.0,
        drive: 0.0,
        detune_cents: 0.0,
        vibrato_hz: 0.0,
        vibrato_semitones: 0.0,
        echo: 0.0,
    };

    pub fn wave(&self) -> Wave {
        const ALL: [Wave; 6] = [Wave::Sine, Wave::Triangle, Wave::Square, Wave::Saw, Wave::Bell, Wave::Noise];
        ALL[usize::from(self.wave) % ALL.len()]
    }

    pub fn filter(&self) -> Option<Filter> {
        const ALL: [Filter; 3] = [Filter::LowPass, Filter::BandPass, Filter::HighPass];
        ALL.get(usize::from(self.filter.checked_sub(1)?)).copied()
    }

    /// Never empty.
    pub fn notes(&self) -> &[i8] {
        &self.notes[..usize::from(self.note_count).clamp(1, MAX_NOTES)]
    }

    /// The filter moves too, so that the tone keeps its colour.
    pub const fn transposed(mut self, ratio: f32) -> Self {
        self.hz *= ratio;
        self.end_hz *= ratio;
        self.cutoff *= ratio;
        self.end_cutoff *= ratio;
        self
    }
}

/// A sound effect: an oscillator, an optional filter and an envelope, or two such layers.
///
/// Builders shape the first layer, except [`pitch`](Self::pitch), [`volume`](Self::volume) and
/// [`pan`](Self::pan), which place the whole sound. Times are in seconds and sweeps are exponential.
/// A value out of range is clamped when played, and a sound with a non-finite value is not played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound(pub(crate) Recipe);

/// Kept apart from [`Sound`] so that its layout is no part of the API.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Recipe {
    pub layers: [Layer; 2],
    pub pitch: f32,
    pub volume: f32,
    pub pan: f32,
    /// The id of a recording to play too, or 0.
    pub clip: u32,
}

impl Sound {
    /// A tone of `hz` (10 to 24,000) that lasts 0.2 s, with a gain of 0.2.
    pub const fn new(wave: Wave, hz: f32) -> Self {
        let layer = Layer {
            wave: wave as u8,
            hz,
            end_hz: hz,
            attack: 0.001,
            length: 0.2,
            gain: 0.2,
            ..Layer::SILENT
        };
        Self(Recipe { layers: [layer, Layer::SILENT], pitch: 1.0, volume: 1.0, pan: 0.0, clip: 0 })
    }

    /// The [`Clip`](crate::Clip) of this name. Of the builders, it takes [`pitch`](Self::pitch),
    /// [`volume`](Self::volume), [`pan`](Self::pan) and [`echo`](Self::echo), and a synthesised
    /// [`layer`](Self::layer).
    pub const fn clip(name: &str) -> Self {
        Self(Recipe {
            layers: [Layer::SILENT; 2],
            clip: crate::clip::id_of(name),
            ..Self::new(Wave::Sine, 0.0).0
        })
    }

    /// A robotic voice that says the first 16 letters of `text`, spelled as in romanised Japanese: `"kei ou"`.
    /// It knows `a i u e o`, `b d f g h k l m n p r s t w y z` and a space, and skips the rest. A doubled letter
    /// is longer. It falls from 150 to 110 Hz; [`length`](Self::length) stretches it, and
    /// [`pitch`](Self::pitch) leaves its vowels as they are.
    pub const fn say(text: &str) -> Self {
        let mut sound = Self::new(Wave::Saw, 150.0).sweep_to(110.0).gain(0.4).length(0.0);
        let (mut read, mut count) = (0, 0);
        while read < text.len() && count < MAX_LETTERS {
            if let Some(phoneme) = Phoneme::of(text.as_bytes()[read]) {
                sound.first().letters[count] = text.as_bytes()[read];
                sound.first().length += phoneme.seconds;
                count += 1;
            }
            read += 1;
        }
        sound
    }

    const fn first(&mut self) -> &mut Layer {
        &mut self.0.layers[0]
    }

    /// Slides the pitch to `hz`, over the sound's length.
    pub const fn sweep_to(mut self, hz: f32) -> Self {
        self.first().end_hz = hz;
        self
    }

    /// Ends the pitch's slide after this long instead, as a drum's does.
    pub const fn sweep_time(mut self, seconds: f32) -> Self {
        self.first().sweep_time = seconds;
        self
    }

    /// The whole length of each note, attack and hold included: at most 10 s.
    pub const fn length(mut self, seconds: f32) -> Self {
        self.first().length = seconds;
        self
    }

    /// The time to rise to full gain. It is 1 ms unless set.
    pub const fn attack(mut self, seconds: f32) -> Self {
        self.first().attack = seconds;
        self
    }

    /// The time spent at full gain before the decay starts.
    pub const fn hold(mut self, seconds: f32) -> Self {
        self.first().hold = seconds;
        self
    }

    /// The peak level, from 0 to 1. It decays exponentially to 0.01, or to a tenth if that is less.
    pub const fn gain(mut self, gain: f32) -> Self {
        self.first().gain = gain;
        self
    }

    /// Replaces this share of the tone, from 0 to 1, with white noise.
    pub const fn noise(mut self, share: f32) -> Self {
        self.first().noise = share;
        self
    }

    /// Adds a filter, at 12 dB an octave.
    pub const fn filter(mut self, filter: Filter, cutoff_hz: f32) -> Self {
        self.first().filter = filter as u8 + 1;
        self.first().cutoff = cutoff_hz;
        self.filter_to(cutoff_hz)
    }

    /// After [`filter`](Self::filter): slides the cutoff to `hz`, over the sound's length.
    pub const fn filter_to(mut self, hz: f32) -> Self {
        self.first().end_cutoff = hz;
        self
    }

    /// Makes the filter ring at its cutoff, from 0 to 1.
    pub const fn resonance(mut self, amount: f32) -> Self {
        self.first().resonance = amount;
        self
    }

    /// Saturates the tone, from 0 to 1. This makes a low sound audible on a small speaker.
    pub const fn drive(mut self, amount: f32) -> Self {
        self.first().drive = amount;
        self
    }

    /// Doubles the oscillator, this many cents flat on the left and sharp on the right: thick and wide.
    pub const fn detune(mut self, cents: f32) -> Self {
        self.first().detune_cents = cents;
        self
    }

    /// Wobbles the pitch `hz` times a second, by `semitones` each way.
    pub const fn vibrato(mut self, hz: f32, semitones: f32) -> Self {
        self.first().vibrato_hz = hz;
        self.first().vibrato_semitones = semitones;
        self
    }

    /// Sends this share, from 0 to 1, to the echo and reverberation.
    pub const fn echo(mut self, share: f32) -> Self {
        self.first().echo = share;
        self
    }

    /// Plays a note for each of the first eight `semitones` above the pitch, starting `spacing` apart.
    /// A loop steps through them over and over.
    pub const fn notes(mut self, semitones: &[i8], spacing: f32) -> Self {
        let mut count = 0;
        while count < semitones.len() && count < MAX_NOTES {
            self.first().notes[count] = semitones[count];
            count += 1;
        }
        self.first().note_count = count as u16;
        self.first().note_spacing = spacing;
        self
    }

    /// Makes the first layer of `other`, at its pitch and volume, this sound's second.
    pub const fn layer(mut self, other: Self) -> Self {
        self.0.layers[1] = other.0.layers[0].transposed(other.0.pitch);
        self.0.layers[1].gain *= other.0.volume;
        self
    }

    /// Multiplies every frequency: 2 is an octave up.
    pub const fn pitch(mut self, ratio: f32) -> Self {
        self.0.pitch *= ratio;
        self
    }

    /// Multiplies the level, by at most 4 in all.
    pub const fn volume(mut self, ratio: f32) -> Self {
        self.0.volume *= ratio;
        self
    }

    /// Places the sound, from -1 (left) to 1 (right).
    pub const fn pan(mut self, position: f32) -> Self {
        self.0.pan = position;
        self
    }
}

impl Recipe {
    /// The door that every outside sound comes through: all in range, or `None` if it cannot be heard.
    pub fn checked(mut self) -> Option<Self> {
        let mut finite = true;
        let mut limit = |value: &mut f32, low: f32, high: f32| {
            finite &= value.is_finite();
            *value = bounded(*value, low, high);
        };
        limit(&mut self.pitch, 1.0 / 64.0, 64.0);
        limit(&mut self.volume, 0.0, 4.0);
        limit(&mut self.pan, -1.0, 1.0);
        for layer in &mut self.layers {
            for hz in [&mut layer.hz, &mut layer.end_hz, &mut layer.cutoff, &mut layer.end_cutoff] {
                limit(hz, 10.0, 24_000.0);
            }
            for time in [&mut layer.length, &mut layer.attack, &mut layer.hold, &mut layer.sweep_time] {
                limit(time, 0.0, 10.0);
            }
            for share in
                [&mut layer.gain, &mut layer.noise, &mut layer.resonance, &mut layer.drive, &mut layer.echo]
            {
                limit(share, 0.0, 1.0);
            }
            limit(&mut layer.note_spacing, 0.0, 2.0);
            limit(&mut layer.detune_cents, 0.0, 1200.0);
            limit(&mut layer.vibrato_hz, 0.0, 100.0);
            limit(&mut layer.vibrato_semitones, 0.0, 24.0);
        }
        (finite && self.volume > 1e-6).then_some(self)
    }

    /// The layers that make any sound, at the sound's pitch.
    pub fn audible_layers(&self) -> impl Iterator<Item = Layer> {
        let audible = self.layers.iter().filter(|layer| layer.gain > 1e-6 && layer.length > 0.0);
        audible.map(|layer| layer.transposed(self.pitch))
    }
}
