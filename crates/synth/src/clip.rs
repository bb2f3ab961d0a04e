//! Recorded sound, and a playhead on it.

use crate::bus::Stereo;
#[cfg(feature = "mp3")]
use crate::mp3::{Mp3, Window};
use std::sync::Arc;

/// Recorded sound, from a WAV, Ogg or MP3 file. Clones share its samples.
#[derive(Clone, Debug)]
pub struct Clip {
    pub(crate) id: u32,
    pub(crate) sample_rate: u32,
    pub(crate) is_stereo: bool,
    pub(crate) source: Arc<Source>,
}

#[derive(Debug)]
pub(crate) enum Source {
    Samples(Vec<i16>),
    /// With its samples, once a tool has asked for them.
    #[cfg(feature = "mp3")]
    Mp3(Mp3, std::sync::OnceLock<Vec<i16>>),
}

/// FNV-1a, and never 0, which stands for no clip.
pub(crate) const fn id_of(name: &str) -> u32 {
    let (mut id, mut index) = (0x811c_9dc5u32, 0);
    while index < name.len() {
        id = (id ^ name.as_bytes()[index] as u32).wrapping_mul(0x0100_0193);
        index += 1;
    }
    if id == 0 { 1 } else { id }
}

impl Clip {
    /// [`Sound::clip`](crate::Sound::clip) and [`Track::clip`](crate::Track::clip) know it by `name`. Stereo
    /// samples are left and right in turn.
    pub fn new(name: &str, sample_rate: u32, is_stereo: bool, samples: Vec<i16>) -> Self {
        Self {
            id: id_of(name),
            sample_rate: sample_rate.max(1),
            is_stereo,
            source: Arc::new(Source::Samples(samples)),
        }
    }

    /// One that is decoded as it plays. This is not a stable interface.
    #[cfg(feature = "mp3")]
    #[doc(hidden)]
    pub fn from_mp3(name: &str, sample_rate: u32, is_stereo: bool, mp3: Mp3) -> Self {
        Self {
            source: Arc::new(Source::Mp3(mp3, Default::default())),
            ..Self::new(name, sample_rate, is_stereo, Vec::new())
        }
    }

    /// `Some` if it is decoded as it plays. This is not a stable interface.
    #[cfg(feature = "mp3")]
    #[doc(hidden)]
    pub fn mp3(&self) -> Option<&Mp3> {
        if let Source::Mp3(mp3, _) = &*self.source { Some(mp3) } else { None }
    }

    /// Frames a second.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// Whether it has two channels.
    pub fn is_stereo(&self) -> bool {
        self.is_stereo
    }

    /// As [`new`](Self::new) takes them. A long MP3 is decoded whole by this, as it never is by playing.
    pub fn samples(&self) -> &[i16] {
        match &*self.source {
            Source::Samples(samples) => samples,
            #[cfg(feature = "mp3")]
            Source::Mp3(mp3, whole) => whole.get_or_init(|| mp3.decode_whole(self.is_stereo)),
        }
    }

    /// Its length.
    pub fn seconds(&self) -> f32 {
        self.frames() as f32 / self.sample_rate as f32
    }

    /// What its name comes to. This is not a stable interface.
    #[doc(hidden)]
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Its length, in samples of one channel. This is not a stable interface.
    #[doc(hidden)]
    pub fn frames(&self) -> usize {
        match &*self.source {
            Source::Samples(samples) => samples.len() >> usize::from(self.is_stereo),
            #[cfg(feature = "mp3")]
            Source::Mp3(mp3, _) => mp3.parts().2,
        }
    }

    /// A loop reads on from its other end, and anything else has silence around it.
    fn frame(&self, index: isize, loops: bool) -> [f32; 2] {
        let frames = self.frames() as isize;
        let index = match index {
            0.. if index < frames => index,
            _ if loops && frames > 0 => index.rem_euclid(frames),
            _ => return [0.0; 2],
        };
        let first = (index as usize) << usize::from(self.is_stereo);
        [first, first + usize::from(self.is_stereo)].map(|at| f32::from(self.samples()[at]) / 32_768.0)
    }
}

pub(crate) struct Playhead {
    pub clip: u32,
    /// In the clip's frames.
    position: f64,
    #[cfg(feature = "mp3")]
    window: Option<Window>,
}

impl Playhead {
    pub fn new(clip: u32) -> Self {
        Self {
            clip,
            position: 0.0,
            #[cfg(feature = "mp3")]
            window: None,
        }
    }

    /// The next block, or `None` past the end or with no such clip. `pace` is the clip's seconds for each frame.
    pub fn read(&mut self, clips: &[Clip], pace: f64, loops: bool) -> Option<Stereo> {
        let clip = clips.iter().find(|clip| clip.id == self.clip)?;
        let (step, frames) = (pace * f64::from(clip.sample_rate), clip.frames() as f64);
        #[cfg(feature = "mp3")]
        if let Some(mp3) = clip.mp3() {
            let window = self.window.get_or_insert_with(Window::new);
            // Each frame that is passed over must be decoded.
            let step = step.min(16.0);
            return (loops || self.position < frames).then(|| {
                resample(&mut self.position, step, |index| window.around(index as u64, mp3, loops))
            });
        }
        if loops && frames > 0.0 {
            self.position -= (self.position / frames).floor() * frames;
        }
        let around = |index: f64| [-1, 0, 1, 2].map(|offset| clip.frame(index as isize + offset, loops));
        (self.position < frames).then(|| resample(&mut self.position, step, around))
    }
}

/// `around` gives the frame before a position, and the three that follow.
fn resample(position: &mut f64, step: f64, mut around: impl FnMut(f64) -> [[f32; 2]; 4]) -> Stereo {
    std::array::from_fn(|_| {
        let ([a, b, c, d], part) = (around(*position), position.fract() as f32);
        *position += step;
        // Catmull-Rom. Straight lines would dull a clip whose rate is not the device's.
        [0, 1].map(|side| {
            let (a, b, c, d) = (a[side], b[side], c[side], d[side]);
            let bend = 2.0 * a - 5.0 * b + 4.0 * c - d + part * (3.0 * (b - c) + d - a);
            b + 0.5 * part * (c - a + part * bend)
        })
    })
}
