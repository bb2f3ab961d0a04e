//! Keys and chords. Pitches are MIDI note numbers: 60 is middle C.

use super::{Dice, Section};
use crate::Scale;
use crate::voice::semitones_to_ratio;

const MAJOR: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
const MINOR: [i32; 7] = [0, 2, 3, 5, 7, 8, 10];
const DORIAN: [i32; 7] = [0, 2, 3, 5, 7, 9, 10];

/// Four chords, each by the degree of its root: 1 is the tonic. None is the mode's diminished one.
type Progression = [usize; 4];

/// Progressions that set the key, and ones that lead away from it and back, for the break.
struct Mode {
    semitones: [i32; 7],
    home: &'static [Progression],
    away: &'static [Progression],
}

const MAJOR_MODE: Mode = Mode {
    semitones: MAJOR,
    home: &[[1, 5, 6, 4], [1, 6, 4, 5], [4, 5, 3, 6], [6, 4, 5, 1], [1, 3, 4, 5], [1, 4, 6, 5]],
    away: &[[4, 1, 2, 5], [6, 3, 4, 5], [2, 6, 4, 5], [4, 3, 2, 5]],
};
const MINOR_MODE: Mode = Mode {
    semitones: MINOR,
    home: &[[1, 6, 3, 7], [1, 7, 6, 7], [1, 6, 7, 5], [1, 3, 7, 6], [1, 4, 6, 5], [1, 1, 6, 7]],
    away: &[[6, 7, 1, 5], [4, 1, 6, 7], [6, 3, 4, 5], [4, 5, 6, 7]],
};
const DORIAN_MODE: Mode = Mode {
    semitones: DORIAN,
    home: &[[1, 3, 7, 4], [1, 7, 4, 4], [1, 4, 1, 7], [1, 5, 7, 4], [1, 2, 3, 4]],
    away: &[[3, 4, 5, 7], [7, 4, 3, 5], [3, 7, 4, 5]],
};

/// Middle A, which every instrument is written at.
pub(super) const A440: f32 = 440.0;

/// The ratio that takes an instrument from [`A440`] to this pitch.
pub(super) fn ratio(pitch: i32) -> f32 {
    semitones_to_ratio((pitch - 69) as f32)
}

pub(super) fn hz(pitch: i32) -> f32 {
    A440 * ratio(pitch)
}

/// The same note, in the octave that starts at `lowest`.
fn fold(pitch: i32, lowest: i32) -> i32 {
    lowest + (pitch - lowest).rem_euclid(12)
}

#[derive(Clone, Copy)]
pub(super) struct Chord {
    /// Root, third and fifth, in no particular octave.
    triad: [i32; 3],
    /// The ninth, or the seventh where the ninth would clash with the root.
    colour: i32,
}

impl Chord {
    /// The root, from 55 Hz up.
    pub fn bass(self) -> i32 {
        fold(self.triad[0], 33)
    }

    /// The triad, low to high, within an octave of `lowest`. Keeping every chord in one octave picks
    /// the inversions that move each voice least.
    pub fn voicing(self, lowest: i32) -> [i32; 3] {
        let [a, b, c] = self.triad.map(|pitch| fold(pitch, lowest));
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        [low, a + b + c - low - high, high]
    }

    /// The triad from `lowest` up, with its colour in the octave above.
    pub fn rich_voicing(self, lowest: i32) -> [i32; 4] {
        let [low, middle, high] = self.voicing(lowest);
        [low, middle, high, fold(self.colour, high + 2)]
    }

    /// A rung of the ladder that the triad makes, going up from `lowest`.
    pub fn arpeggio(self, lowest: i32, rung: usize) -> i32 {
        self.voicing(lowest)[rung % 3] + 12 * (rung / 3) as i32
    }

    pub fn has(self, pitch: i32) -> bool {
        self.triad.iter().any(|tone| (pitch - tone) % 12 == 0)
    }
}

pub(super) struct Key {
    /// In the melody's octave.
    tonic: i32,
    mode: &'static Mode,
    /// The melody's notes. Chords use the whole mode, as Japanese pop does under a pentatonic tune.
    scale: &'static [i32],
    home: Progression,
    away: Progression,
}

impl Key {
    pub fn new(dice: Dice, scale: Scale) -> Self {
        let (mode, scale): (_, &[i32]) = match scale {
            Scale::Major => (&MAJOR_MODE, &MAJOR),
            Scale::Minor => (&MINOR_MODE, &MINOR),
            Scale::Dorian => (&DORIAN_MODE, &DORIAN),
            Scale::Yonanuki => (&MAJOR_MODE, &[0, 2, 4, 7, 9]),
            Scale::YonanukiMinor => (&MINOR_MODE, &[0, 2, 3, 7, 8]),
        };
        let (home, away) = (dice.about("home").pick(mode.home), dice.about("away").pick(mode.away));
        Self { tonic: 62 + dice.below(10) as i32, mode, scale, home, away }
    }

    /// The section's `index`th chord.
    pub fn chord(&self, section: Section, index: u32) -> Chord {
        let progression = if section == Section::Break { self.away } else { self.home };
        let root = progression[index as usize % progression.len()] - 1;
        let above_root = |degrees: usize| self.tonic + self.mode.semitones[(root + degrees) % 7];
        let ninth_clashes = (above_root(1) - above_root(0)).rem_euclid(12) == 1;
        Chord { triad: [0, 2, 4].map(above_root), colour: above_root(if ninth_clashes { 6 } else { 1 }) }
    }

    /// The pitch this many steps of the scale above the tonic.
    pub fn pitch(&self, degree: i32) -> i32 {
        let count = self.scale.len() as i32;
        self.tonic + 12 * degree.div_euclid(count) + self.scale[degree.rem_euclid(count) as usize]
    }

    /// The nearest degree that is in the chord. On a tie, `lean` (±1) says which way.
    pub fn settle(&self, degree: i32, chord: Chord, lean: i32) -> i32 {
        let nearby = [0, 1, -1, 2, -2, 3, -3].map(|offset| degree + offset * lean);
        nearby.into_iter().find(|&degree| chord.has(self.pitch(degree))).unwrap_or(degree)
    }
}
