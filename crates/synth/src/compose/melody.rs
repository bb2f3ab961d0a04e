//! A two-bar motif, and the eight-bar melodies made from it: stated, varied, stated again, answered.

use super::harmony::{Chord, Key};
use super::rhythm::{Pattern, pattern};
use super::{BAR_STEPS, Dice, Section};

const PHRASE_STEPS: u32 = 2 * BAR_STEPS;

/// Shapes of a tune, in steps of the scale: mostly neighbours, and a leap is followed by a step back.
const CONTOURS: [[i32; 8]; 10] = [
    [0, 1, 2, 4, 3, 2, 1, 2],
    [4, 3, 2, 3, 2, 0, 1, 0],
    [0, 0, 4, 3, 2, 3, 2, 1],
    [2, 2, 1, 2, 4, 3, 2, 0],
    [0, 2, 4, 5, 4, 2, 3, 2],
    [4, 4, 5, 4, 2, 1, 2, 3],
    [2, 0, 1, 2, 5, 4, 3, 4],
    [0, -1, 0, 2, 1, 2, 4, 3],
    [4, 2, 3, 4, 0, 1, 2, 1],
    [2, 3, 4, 2, 1, 0, -1, 0],
];
/// The second bar of an answer: a short approach to a long last note.
const CADENCES: [Pattern; 3] =
    [pattern("x..x..x........."), pattern("x.x.x..........."), pattern("x...x...x.......")];
const PICKUP: Pattern = pattern("..............x.");
const BEATS: Pattern = pattern("x...x.x.x...x...");

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Note {
    pub pitch: i32,
    /// The next note of the chord below, for a second voice.
    pub harmony: i32,
    pub steps: u32,
}

pub(super) struct Motif {
    rhythm: Pattern,
    contour: [i32; 8],
    /// What the variation's second bar plays instead.
    other_rhythm: Pattern,
    other_contour: [i32; 8],
    cadence: Pattern,
}

impl Motif {
    pub fn new(dice: Dice, rhythms: &[Pattern]) -> Self {
        Self {
            rhythm: dice.about("rhythm").pick(rhythms),
            contour: dice.about("contour").pick(&CONTOURS),
            other_rhythm: dice.about("other rhythm").pick(rhythms),
            other_contour: dice.about("other contour").pick(&CONTOURS),
            cadence: dice.about("cadence").pick(&CADENCES),
        }
    }

    /// The note that starts `elapsed` steps into a section, if any.
    pub fn note(&self, section: Section, elapsed: u32, key: &Key, chord: Chord) -> Option<Note> {
        let (phrase, step) = (elapsed / PHRASE_STEPS, elapsed % PHRASE_STEPS);
        let (varied, answer, second_bar) = (phrase == 1, phrase == 3, step >= BAR_STEPS);
        let rhythm = match section {
            Section::Theme => self.rhythm,
            Section::Lift | Section::Peak => self.rhythm.with(PICKUP),
            Section::Break => self.rhythm.only(BEATS),
        };
        let rhythm = rhythm.then(if answer {
            self.cadence
        } else if varied {
            self.other_rhythm
        } else {
            rhythm
        });
        if !rhythm.hits(step) {
            return None;
        }

        let contour = if varied && second_bar { &self.other_contour } else { &self.contour };
        let index = rhythm.count_before(step) as usize;
        let (shape, previous) = (contour[index % 8], contour[(index + 7) % 8]);
        let rising = if shape >= previous { 1 } else { -1 };
        // The variation sits a step higher; the last answer starts higher still, as the climax.
        let raise = i32::from(varied) + if answer && section == Section::Peak { 2 } else { 0 };
        let (mut degree, lean) = if answer && second_bar {
            // Down by steps to the tonic.
            (2 - (rhythm.count_before(step) - rhythm.count_before(BAR_STEPS)) as i32, -1)
        } else if section == Section::Break {
            (4 - shape + raise, -rising)
        } else {
            (shape + raise, rising)
        };

        // Only a short, weak note may be outside the chord, and then not a semitone above one of its notes.
        let steps = rhythm.gap_after(step);
        if step.is_multiple_of(8) || steps > 3 || (steps > 1 && chord.has(key.pitch(degree) - 1)) {
            degree = key.settle(degree, chord, lean);
        }
        let pitch = key.pitch(degree);
        Some(Note { pitch, harmony: chord.voicing(pitch - 14)[2], steps })
    }
}
