//! Reads ド and パ.

mod ways;

pub(crate) use ways::ways;

use crate::rules::{MAX_PENMANSHIP, Move};
use hotarubi_core::Restore;
use hotarubi_gesture::{Distortion, Hints, Recognizer};
use ways::Stroke;

/// The five variants of each way.
const VARIANTS: [Distortion; 5] = [
    Distortion::NONE.rotate(0.17),
    Distortion::NONE.rotate(-0.17),
    Distortion::NONE.stretch(0.35).warp(0.02),
    Distortion::NONE.stretch(-0.28).warp(-0.02),
    Distortion::NONE.warp(0.05),
];
/// The furthest that a character with all its hints may be from a template.
const REACH: f32 = 0.375;
/// Either character takes about 2.5 of its own size in ink. Much more is a scribble, whatever its outline.
const MOST_INK: f32 = 3.8;
/// The closeness that is worth the least penmanship, and the most.
const CLOSENESS: [f32; 2] = [1.0 - REACH, 0.88];

/// A character that was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Restore)]
pub struct Written {
    /// What it does.
    pub kind: Move,
    /// From 0 to [`MAX_PENMANSHIP`].
    pub penmanship: u8,
}

/// The game's 48 templates.
pub struct Reader(Recognizer<Move>);

impl Default for Reader {
    fn default() -> Self {
        let mut recognizer = Recognizer::new().reach(REACH).margin(0.03);
        for (kind, strokes) in templates() {
            recognizer.add(kind, &strokes).expect("each template has strokes");
        }
        Self(recognizer)
    }
}

impl Reader {
    /// What some strokes cast, if anything. A bare ト counts as ド.
    pub fn read<'a>(&self, strokes: impl Iterator<Item = &'a [[f32; 2]]> + Clone) -> Option<Written> {
        let hints = Some(Hints::of(strokes.clone())).filter(|hints| hints.ink <= MOST_INK)?;
        let best = self.0.read_with(strokes.clone(), |&kind| correction(kind, hints)).best().ok()?;
        // Hints may doubt a move but never pick the other, or a パ with a broken circle could raise the shield.
        self.0.read(strokes).matches().next().filter(|by_shape| by_shape.label == best.label)?;
        let share = ((best.closeness - CLOSENESS[0]) / (CLOSENESS[1] - CLOSENESS[0])).clamp(0.0, 1.0);
        Some(Written { kind: *best.label, penmanship: (share * f32::from(MAX_PENMANSHIP)).round() as u8 })
    }
}

/// Each missing or foreign feature adds to the distance, so such a character must be that much neater.
fn correction(kind: Move, hints: Hints) -> f32 {
    let is_top_right = |[x, y]: [f32; 2]| x > 0.55 && y < 0.55;
    let (has_circle, has_ticks) =
        (hints.small_circle.is_some_and(is_top_right), hints.two_ticks.is_some_and(is_top_right));
    let has_stem = hints.long_vertical.is_some_and(|[x, _]| x < 0.45);
    let faults: &[(bool, f32)] = match kind {
        Move::Guard => &[(!has_stem, 0.15), (has_circle, 0.15)],
        Move::Fire => &[(!has_circle, 0.15), (has_ticks && !has_circle, 0.15)],
    };
    faults.iter().filter(|fault| fault.0).map(|fault| fault.1).sum()
}

/// Every template, as strokes of points: each way of writing a character, and then its variants.
pub fn templates() -> impl Iterator<Item = (Move, Vec<Vec<[f32; 2]>>)> {
    let ways = [Move::Guard, Move::Fire].into_iter().flat_map(|kind| ways(kind).map(|way| (kind, way)));
    ways.flat_map(|(kind, way)| {
        let trace = |stroke: &Stroke| (0..=24).map(|step| stroke.at(step as f32 / 24.0).into()).collect();
        let strokes: Vec<Vec<[f32; 2]>> = way.iter().map(trace).collect();
        [Distortion::NONE].into_iter().chain(VARIANTS).map(move |variant| (kind, variant.apply(&strokes)))
    })
}
