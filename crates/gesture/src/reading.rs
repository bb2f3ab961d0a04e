//! What a recognizer answers.

use std::fmt;

/// How many labels a reading ranks. The last one's distance is what lets most templates be given up early.
const RANKED: usize = 3;

/// A label, and how like its nearest template the gesture is.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Match<'a, L> {
    /// The label.
    pub label: &'a L,
    /// In radii of the gesture, with any correction. Two hands' versions of a symbol are about 0.2 apart.
    pub distance: f32,
    /// From 1, for the template itself, to 0, at a distance of 1 or more.
    pub closeness: f32,
}

impl<L> Clone for Match<'_, L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L> Copy for Match<'_, L> {}

/// Why a gesture stands for no label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unreadable {
    /// It has no strokes, or only dots.
    NoShape,
    /// It has over 128 strokes. Its matches are those of the longest.
    TooManyStrokes,
    /// No template is near enough.
    TooFar,
    /// The best two labels are too near each other to choose between.
    Ambiguous,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::NoShape => "there are no strokes, or only dots",
            Self::TooManyStrokes => "there are over 128 strokes",
            Self::TooFar => "it is like none of the templates",
            Self::Ambiguous => "it is as like one label as another",
        })
    }
}

impl std::error::Error for Unreadable {}

/// The labels that a gesture is most like.
#[derive(Debug)]
pub struct Reading<'a, L> {
    ranked: [Option<Match<'a, L>>; RANKED],
    /// What is wrong with the gesture itself.
    fault: Option<Unreadable>,
    reach: f32,
    margin: f32,
}

impl<'a, L> Reading<'a, L> {
    pub(crate) fn new(fault: Option<Unreadable>, reach: f32, margin: f32) -> Self {
        Self { ranked: [None; RANKED], fault, reach, margin }
    }

    /// The label that the gesture stands for, unless it is unreadable.
    pub fn best(&self) -> Result<Match<'a, L>, Unreadable> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        match self.ranked {
            [None, ..] => Err(Unreadable::TooFar),
            [Some(best), ..] if best.distance > self.reach => Err(Unreadable::TooFar),
            [Some(best), Some(next), ..] if next.distance - best.distance < self.margin => {
                Err(Unreadable::Ambiguous)
            }
            [Some(best), ..] => Ok(best),
        }
    }

    /// The nearest three labels, nearest first, readable or not. There are none for a gesture with no shape.
    pub fn matches(&self) -> impl Iterator<Item = Match<'a, L>> + use<'a, L> {
        self.ranked.into_iter().flatten()
    }

    /// The distance that a label must beat to be ranked.
    pub(crate) fn cutoff(&self) -> f32 {
        self.ranked[RANKED - 1].map_or(f32::INFINITY, |last| last.distance)
    }

    pub(crate) fn offer(&mut self, label: &'a L, distance: f32) {
        let place = self.ranked.iter().position(|each| each.is_none_or(|each| distance < each.distance));
        if let Some(place) = place {
            self.ranked[place..].rotate_right(1);
            self.ranked[place] = Some(Match { label, distance, closeness: (1.0 - distance).clamp(0.0, 1.0) });
        }
    }
}
