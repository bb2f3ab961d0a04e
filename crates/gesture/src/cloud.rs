//! A gesture as forty points, and the distance between two of those.

use crate::strokes::{Point, Strokes};
use wide::f32x4;

const POINTS: usize = 40;
const GROUPS: usize = POINTS / 4;
/// Two points whose lines cross at right angles are twice this far apart, in radii of the cloud.
const SLANT_WEIGHT: f64 = 0.4;
/// At 0 a gesture keeps its proportions, and at 1 it is stretched until it is as wide as it is tall, which
/// makes noise of a line.
const SQUARING: f64 = 0.5;

/// Each point is its x and y, then the slant of the line there. The slant is the cosine and sine of twice the
/// line's angle, which are the same in both directions.
#[derive(Clone, Debug)]
pub(crate) struct Cloud {
    /// Four points in each group, a vector for each of their figures.
    groups: [[f32x4; 4]; GROUPS],
}

impl Cloud {
    /// Centred, with a root mean square radius of about 1. There is none without a stroke.
    pub fn new(strokes: &Strokes) -> Option<Self> {
        let samples = resample(strokes)?;
        let mean =
            |of: &dyn Fn(Point) -> f64| samples.iter().map(|each| of(each.0)).sum::<f64>() / POINTS as f64;
        let center = [0, 1].map(|axis| mean(&|at| at[axis]));
        let spread = [0, 1].map(|axis| mean(&|at| (at[axis] - center[axis]) * (at[axis] - center[axis])));
        let radii =
            spread.map(|own| ((1.0 - SQUARING) * (spread[0] + spread[1]) + SQUARING * 2.0 * own).sqrt());
        // Going to and fro can put every sample on one spot.
        let scale = radii.map(|radius| if radius > 0.0 { 1.0 / radius } else { 0.0 });

        let mut groups = [[[0.0; 4]; 4]; GROUPS];
        for (index, (at, heading)) in samples.into_iter().enumerate() {
            let [x, y] = [0, 1].map(|axis| (at[axis] - center[axis]) * scale[axis]);
            let [across, down] = [0, 1].map(|axis| heading[axis] * scale[axis]);
            let weight = SLANT_WEIGHT / (across * across + down * down + 1e-4);
            let figures = [x, y, (across * across - down * down) * weight, 2.0 * across * down * weight];
            // Each group has points from all over the gesture, so a poor match shows in the first few.
            for (lanes, figure) in groups[index * 3 % GROUPS].iter_mut().zip(figures) {
                lanes[index / GROUPS] = figure as f32;
            }
        }
        Some(Self { groups: groups.map(|group| group.map(f32x4::from_array)) })
    }

    /// The root mean square distance from each point of either cloud to the nearest of the other, or `None` as
    /// soon as it is known to be over `limit`.
    pub fn distance(&self, other: &Self, limit: f32) -> Option<f32> {
        // The slack keeps rounding from abandoning a match that is at the limit.
        let allowed = limit * limit * (2 * POINTS) as f32 * 1.001;
        let mut nearest_to_theirs = [f32x4::splat(f32::MAX); GROUPS];
        let mut total = 0.0;
        for group in &self.groups {
            let nearest = [0, 1, 2, 3].map(|lane| {
                let point = group.map(|figure| f32x4::splat(figure.as_array()[lane]));
                let mut nearest = f32x4::splat(f32::MAX);
                for (theirs, nearest_to_theirs) in other.groups.iter().zip(&mut nearest_to_theirs) {
                    let [a, b, c, d] = [0, 1, 2, 3].map(|figure| theirs[figure] - point[figure]);
                    let squared = (a * a + b * b) + (c * c + d * d);
                    (nearest, *nearest_to_theirs) =
                        (nearest.fast_min(squared), nearest_to_theirs.fast_min(squared));
                }
                nearest
            });
            let [a, b, c, d] = f32x4::transpose(nearest);
            total += sum(a.fast_min(b).fast_min(c.fast_min(d)));
            if total > allowed {
                return None;
            }
        }
        total += nearest_to_theirs.into_iter().map(sum).sum::<f32>();
        Some((total / (2 * POINTS) as f32).sqrt())
    }
}

/// `reduce_add` from `wide` adds in a different order on each CPU.
fn sum(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + c) + (b + d)
}

/// Points evenly spaced along the ink, each with the chord from the one before it to the one after.
fn resample(strokes: &Strokes) -> Option<[(Point, Point); POINTS]> {
    let step = strokes.all().iter().map(|stroke| stroke.length).sum::<f64>() / POINTS as f64;
    let (mut samples, mut count, mut along) = ([Default::default(); POINTS], 0, step / 2.0);
    for stroke in strokes.all() {
        let mut walk = stroke.walk();
        let (mut before, mut at) = (walk(along - step), walk(along));
        while along < stroke.length && count < POINTS {
            let after = walk(along + step);
            samples[count] = (at, [after[0] - before[0], after[1] - before[1]]);
            (before, at, count, along) = (at, after, count + 1, along + step);
        }
        along -= stroke.length;
    }
    (count == POINTS).then_some(samples)
}
