//! The short blocks in which everything is mixed.

/// Frames between updates of envelopes, sweeps and gains: 0.7 ms at 48 kHz.
pub(crate) const BLOCK: usize = 32;

/// Frames of left and right.
pub(crate) type Stereo = [[f32; 2]; BLOCK];
pub(crate) type Mono = [f32; BLOCK];

pub(crate) const SILENCE: Stereo = [[0.0; 2]; BLOCK];

/// Adds `source` to `out`, with a gain that moves evenly from `from` to `to`, since a jump would click.
pub(crate) fn mix(out: &mut Stereo, source: &Stereo, from: f32, to: f32) {
    let slope = (to - from) / BLOCK as f32;
    for (index, (out, source)) in out.iter_mut().zip(source).enumerate() {
        let gain = from + slope * (index + 1) as f32;
        out[0] += source[0] * gain;
        out[1] += source[1] * gain;
    }
}

/// A gain that glides to each new value.
pub(crate) struct Fader {
    gain: f32,
    target: f32,
    per_block: f32,
}

impl Fader {
    /// The fastest glide, in seconds: heard as a cut, but with no click.
    const CUT: f32 = 0.005;

    pub fn at(gain: f32) -> Self {
        Self { gain, target: gain, per_block: 0.0 }
    }

    /// `seconds` is the time for the whole way between 0 and 1.
    pub fn glide_to(&mut self, target: f32, seconds: f32, sample_rate: f32) {
        self.target = target;
        self.per_block = BLOCK as f32 / (seconds.max(Self::CUT) * sample_rate);
    }

    pub fn gain(&self) -> f32 {
        self.gain
    }

    /// The gain at the start and the end of the next block.
    pub fn advance(&mut self) -> (f32, f32) {
        let from = self.gain;
        self.gain = bounded(self.target, from - self.per_block, from + self.per_block);
        (from, self.gain)
    }
}

/// Cuts a dying tail off before it reaches subnormal numbers, which some CPUs take a hundred times longer on.
pub(crate) fn flush(sample: f32) -> f32 {
    if sample.abs() < 1e-9 { 0.0 } else { sample }
}

/// `clamp`, with NaN giving `low`. It also cannot panic, which keeps float formatting out of the worklet.
pub(crate) fn bounded(value: f32, low: f32, high: f32) -> f32 {
    if value >= low { value.min(high) } else { low }
}
