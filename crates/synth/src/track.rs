//! What to compose.

/// The instruments and rhythms of a [`Track`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Genre {
    /// Slow pads and bells over a soft pulse. Best at 60 to 100 beats a minute.
    Ambient,
    /// A rolling, squelching bass, chord stabs and busy hats. Best at 120 to 145.
    Techno,
    /// Pumping chords and a wide lead, with a build and a drop. Best at 120 to 175.
    Edm,
}

impl Genre {
    pub(crate) const ALL: [Self; 3] = [Self::Ambient, Self::Techno, Self::Edm];
}

/// The notes of a [`Track`]'s melody. The seed chooses the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// Bright.
    Major,
    /// Dark.
    Minor,
    /// Minor with a raised sixth: cool rather than sad.
    Dorian,
    /// Japan's major pentatonic, with no fourth or seventh.
    Yonanuki,
    /// Its minor form, plaintive.
    YonanukiMinor,
}

impl Scale {
    pub(crate) const ALL: [Self; 5] =
        [Self::Major, Self::Minor, Self::Dorian, Self::Yonanuki, Self::YonanukiMinor];
}

/// A piece of music: 32 bars that loop. The same four values always give the same piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    pub(crate) seed: u32,
    pub(crate) genre: Genre,
    pub(crate) scale: Scale,
    pub(crate) tempo_bpm: f32,
    /// The id of a recording to play instead, or 0.
    pub(crate) clip: u32,
}

impl Track {
    /// The tempo is clamped to between 40 and 240 beats a minute; NaN gives 120.
    pub const fn new(seed: u32, genre: Genre, scale: Scale, tempo_bpm: f32) -> Self {
        let tempo_bpm = if tempo_bpm.is_nan() { 120.0 } else { tempo_bpm.clamp(40.0, 240.0) };
        Self { seed, genre, scale, tempo_bpm, clip: 0 }
    }

    /// The [`Clip`](crate::Clip) of this name, looped with no gap.
    pub const fn clip(name: &str) -> Self {
        Self { clip: crate::clip::id_of(name), ..Self::new(0, Genre::Ambient, Scale::Major, 120.0) }
    }

    /// The length of a composed loop. For a clip it is 0: ask the clip.
    pub const fn seconds(&self) -> f32 {
        if self.clip == 0 { crate::compose::LOOP_STEPS as f32 * self.step_seconds() } else { 0.0 }
    }

    /// A step is a sixteenth note.
    pub(crate) const fn step_seconds(&self) -> f32 {
        15.0 / self.tempo_bpm
    }
}
