//! An echo that bounces between left and right, in a reverberant room.

use crate::bus::{BLOCK, Mono, Stereo, flush};
use core::f32::consts::TAU;

/// The room's delays in seconds, with no common period, so that it rings at no pitch.
const ROOM: [f32; 8] = [0.0297, 0.0371, 0.0411, 0.0437, 0.0533, 0.0617, 0.0719, 0.0797];
/// Delays that smear an attack before it enters the room.
const DIFFUSERS: [f32; 2] = [0.0047, 0.0113];
/// Lows are kept out, since they would muddy the bass.
const LOW_CUT_HZ: f32 = 220.0;
/// Each repeat loses its highs above this.
const DAMPING_HZ: f32 = 5000.0;

/// At least one block long, so that a whole block can be read before any of it is written.
struct Delay {
    samples: Box<[f32]>,
    length: usize,
    position: usize,
    damped: f32,
}

impl Delay {
    fn new(seconds: f32, sample_rate: f32) -> Self {
        let length = ((seconds * sample_rate) as usize).max(BLOCK);
        Self { samples: vec![0.0; length].into(), length, position: 0, damped: 0.0 }
    }

    fn clear(&mut self) {
        self.samples.fill(0.0);
        (self.position, self.damped) = (0, 0.0);
    }

    /// The oldest block, which the next `write` replaces.
    fn read(&self) -> Mono {
        let mut block = [0.0; BLOCK];
        let (before, after) = block.split_at_mut(BLOCK.min(self.length - self.position));
        before.copy_from_slice(&self.samples[self.position..][..before.len()]);
        after.copy_from_slice(&self.samples[..after.len()]);
        block
    }

    /// `read` through a low-pass filter.
    fn read_damped(&mut self, damping: f32) -> Mono {
        let mut block = self.read();
        for sample in &mut block {
            self.damped = self.damped * (1.0 - damping) + *sample * damping;
            *sample = self.damped;
        }
        self.damped = flush(self.damped);
        block
    }

    fn write(&mut self, sample_at: impl Fn(usize) -> f32) {
        let block: Mono = core::array::from_fn(|frame| flush(sample_at(frame)));
        let (before, after) = block.split_at(BLOCK.min(self.length - self.position));
        self.samples[self.position..][..before.len()].copy_from_slice(before);
        self.samples[..after.len()].copy_from_slice(after);
        self.position = (self.position + BLOCK) % self.length;
    }
}

pub(crate) struct Space {
    echo: [Delay; 2],
    echo_feedback: f32,
    diffusers: [Delay; 2],
    room: [Delay; 8],
    room_feedback: [f32; 8],
    lows: f32,
    low_cut: f32,
    damping: f32,
    sample_rate: f32,
}

impl Space {
    pub fn new(longest_echo: f32, sample_rate: f32) -> Self {
        let delay = |seconds| Delay::new(seconds, sample_rate);
        let one_pole = |hz: f32| 1.0 - libm::expf(-TAU * hz / sample_rate);
        Self {
            echo: [longest_echo; 2].map(delay),
            echo_feedback: 0.0,
            diffusers: DIFFUSERS.map(delay),
            room: ROOM.map(delay),
            room_feedback: [0.0; 8],
            lows: 0.0,
            low_cut: one_pole(LOW_CUT_HZ),
            damping: one_pole(DAMPING_HZ),
            sample_rate,
        }
    }

    /// Empties it, and sets the echo's spacing and feedback and the time that the room takes to fall by 60 dB.
    pub fn reset(&mut self, echo_seconds: f32, echo_feedback: f32, reverb_seconds: f32) {
        self.echo.iter_mut().chain(&mut self.diffusers).chain(&mut self.room).for_each(Delay::clear);
        for delay in &mut self.echo {
            delay.length = ((echo_seconds * self.sample_rate) as usize).clamp(BLOCK, delay.samples.len());
        }
        self.lows = 0.0;
        self.echo_feedback = echo_feedback;
        self.room_feedback = ROOM.map(|seconds| libm::powf(0.001, seconds / reverb_seconds));
    }

    /// Adds the echoes of `send` to `out`.
    pub fn render(&mut self, send: &Mono, out: &mut Stereo) {
        let mut input = send.map(|sample| {
            self.lows += (sample - self.lows) * self.low_cut;
            sample - self.lows
        });
        self.lows = flush(self.lows);

        let [left, right] = self.echo.each_mut().map(|delay| delay.read_damped(self.damping));
        self.echo[0].write(|frame| input[frame] + self.echo_feedback * right[frame]);
        self.echo[1].write(|frame| self.echo_feedback * left[frame]);
        for frame in 0..BLOCK {
            // The right is always a repeat behind, so it is turned up to balance.
            out[frame][0] += 0.6 * left[frame];
            out[frame][1] += 0.9 * right[frame] + 0.2 * left[frame];
            input[frame] += 0.4 * (left[frame] + right[frame]);
        }

        for diffuser in &mut self.diffusers {
            let delayed = diffuser.read();
            let fed: Mono = core::array::from_fn(|frame| input[frame] + 0.6 * delayed[frame]);
            diffuser.write(|frame| fed[frame]);
            input = core::array::from_fn(|frame| delayed[frame] - 0.6 * fed[frame]);
        }
        self.reverberate(&input, out);
    }

    /// A feedback delay network: each line feeds all the others, through a reflection that keeps their energy.
    fn reverberate(&mut self, input: &Mono, out: &mut Stereo) {
        let lines = self.room.each_mut().map(|delay| delay.read_damped(self.damping));
        let mut reflected = [0.0; BLOCK];
        for (index, line) in lines.iter().enumerate() {
            let sign = if index & 2 == 0 { 0.25 } else { -0.25 };
            for frame in 0..BLOCK {
                reflected[frame] += line[frame] * 2.0 / ROOM.len() as f32;
                out[frame][index % 2] += line[frame] * sign;
            }
        }
        for (index, delay) in self.room.iter_mut().enumerate() {
            let (line, feedback) = (&lines[(index + 1) % ROOM.len()], self.room_feedback[index]);
            delay.write(|frame| input[frame] + feedback * (line[frame] - reflected[frame]));
        }
    }
}
