//! The composer. A track's seed picks a key, chords and a motif; its genre arranges them.
//!
//! Nothing here has a memory: what plays at a step depends only on the track and the step.

mod ambient;
mod drums;
mod edm;
mod harmony;
mod melody;
mod rhythm;
mod techno;

use crate::oscillator::scramble;
use crate::{Genre, Sound, Track};
use harmony::{Chord, Key};
use melody::{Motif, Note};

const BAR_STEPS: u32 = 16;
const SECTION_BARS: u32 = 8;
const SECTION_STEPS: u32 = SECTION_BARS * BAR_STEPS;
const FORM: [Section; 4] = [Section::Theme, Section::Lift, Section::Break, Section::Peak];
pub(crate) const LOOP_STEPS: u32 = FORM.len() as u32 * SECTION_STEPS;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Section {
    /// The groove, and the melody stated plainly.
    Theme,
    /// More parts join, and the melody is ornamented.
    Lift,
    /// The drums drop out, over other chords and the motif upside down.
    Break,
    /// Everything at once.
    Peak,
}

/// Where a sound goes in the mix.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    /// In front, and it ducks the backing.
    Kick,
    Front,
    Back,
}

type Out<'a> = &'a mut dyn FnMut(Part, Sound);

/// How a genre is mixed.
pub(crate) struct Mixing {
    /// The share of the backing's level that a kick takes away.
    pub duck: f32,
    pub reverb_seconds: f32,
}

/// All that sets one genre apart.
struct Arrangement {
    mixing: Mixing,
    bars_per_chord: u32,
    motif_rhythms: &'static [rhythm::Pattern],
    play: fn(&Moment, Out),
}

/// Repeatable choices: the same topic always gets the same answer from one seed.
#[derive(Clone, Copy)]
struct Dice(u32);

impl Dice {
    fn about(self, topic: &str) -> Self {
        topic.bytes().fold(self, |dice, letter| dice.at(letter.into()))
    }

    fn at(self, index: u32) -> Self {
        Self(scramble(self.0 ^ scramble(index)))
    }

    fn below(self, limit: u32) -> u32 {
        self.0 % limit
    }

    fn pick<T: Copy>(self, options: &[T]) -> T {
        options[self.below(options.len() as u32) as usize]
    }
}

/// What an arrangement needs to know at one step.
struct Moment {
    section: Section,
    /// Within the section.
    bar: u32,
    /// Within the bar.
    step: u32,
    step_seconds: f32,
    chord: Chord,
    /// Whether the chord starts at this step.
    chord_changes: bool,
    /// The melody's note, if one starts at this step.
    note: Option<Note>,
    dice: Dice,
}

impl Moment {
    fn seconds(&self, steps: u32) -> f32 {
        steps as f32 * self.step_seconds
    }

    /// Steps since the section began.
    fn elapsed(&self) -> u32 {
        self.bar * BAR_STEPS + self.step
    }

    /// Through the section, from 0 to 1.
    fn progress(&self) -> f32 {
        self.elapsed() as f32 / SECTION_STEPS as f32
    }

    /// Whether the section has at most this many steps left, this one included.
    fn in_last(&self, steps: u32) -> bool {
        self.elapsed() + steps >= SECTION_STEPS
    }

    fn hits(&self, pattern: rhythm::Pattern) -> bool {
        pattern.hits(self.elapsed())
    }
}

pub(crate) struct Score {
    track: Track,
    arrangement: &'static Arrangement,
    dice: Dice,
    key: Key,
    motif: Motif,
}

impl Score {
    pub fn new(track: Track) -> Self {
        let arrangement = match track.genre {
            Genre::Ambient => &ambient::ARRANGEMENT,
            Genre::Techno => &techno::ARRANGEMENT,
            Genre::Edm => &edm::ARRANGEMENT,
        };
        let dice = Dice(track.seed).at(track.genre as u32);
        let motif = Motif::new(dice.about("motif"), arrangement.motif_rhythms);
        Self { track, arrangement, dice, key: Key::new(dice.about("key"), track.scale), motif }
    }

    pub fn mixing(&self) -> &Mixing {
        &self.arrangement.mixing
    }

    /// Gives `out` every sound that starts at this step of the loop.
    pub fn play(&self, step: u32, out: Out) {
        (self.arrangement.play)(&self.moment(step), out);
    }

    fn moment(&self, step: u32) -> Moment {
        let (section, elapsed) = (FORM[(step / SECTION_STEPS) as usize], step % SECTION_STEPS);
        let chord_steps = self.arrangement.bars_per_chord * BAR_STEPS;
        let chord = self.key.chord(section, elapsed / chord_steps);
        Moment {
            section,
            bar: elapsed / BAR_STEPS,
            step: elapsed % BAR_STEPS,
            step_seconds: self.track.step_seconds(),
            chord,
            chord_changes: elapsed.is_multiple_of(chord_steps),
            note: self.motif.note(section, elapsed, &self.key, chord),
            dice: self.dice,
        }
    }
}

#[cfg(test)]
mod tests;
