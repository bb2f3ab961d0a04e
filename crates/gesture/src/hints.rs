//! Small features that tell characters apart, and that forty points are too few to weigh.

use crate::strokes::{Bounds, Point, Stroke, Strokes, distance};

/// Each stroke is measured at this many points, which smooths away a shaky hand and a mouse's pixel steps.
const SAMPLES: usize = 17;

/// Features of a gesture, for [`Recognizer::read_with`](crate::Recognizer::read_with) to correct distances by.
/// Each shape is given as its middle, from `[0, 0]` at the top left of the gesture to `[1, 1]` at the bottom right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Hints {
    /// A straight run within 22° of upright, over at least 55% of the gesture's height and 40% of its size.
    pub long_vertical: Option<[f32; 2]>,
    /// A stroke that goes round and all but closes, at up to 55% of the gesture's size.
    pub small_circle: Option<[f32; 2]>,
    /// Two straight strokes side by side, each up to 35% of the gesture's size.
    pub two_ticks: Option<[f32; 2]>,
    /// The length of all the strokes together, in sizes of the gesture. A scribble has far more than a letter.
    pub ink: f32,
}

impl Hints {
    /// Looks for each, whatever the order and direction of the strokes.
    pub fn of<'s, S: AsRef<[[f32; 2]]> + ?Sized + 's>(strokes: impl IntoIterator<Item = &'s S>) -> Self {
        let strokes = Strokes::new(strokes);
        let whole = Bounds::of(strokes.all().iter().flat_map(|stroke| stroke.points()));
        let (size, outlines) = (whole.longer_side(), || strokes.all().iter().map(Outline::new));
        let place = |at: Point| {
            [0, 1].map(|axis| {
                (0.5 + (at[axis] - whole.center[axis]) / whole.size[axis].max(0.01 * size)) as f32
            })
        };
        let ticks = || outlines().filter(|outline| outline.is_tick(size));
        let pair = ticks().enumerate().find_map(|(index, first)| {
            let is_beside =
                |second: &Outline| distance(first.bounds.center, second.bounds.center) < 0.3 * size;
            ticks()
                .skip(index + 1)
                .find(is_beside)
                .map(|second| middle(first.bounds.center, second.bounds.center))
        });
        let height = (0.55 * whole.size[1]).max(0.4 * size);
        Self {
            long_vertical: outlines().find_map(|outline| outline.vertical(height)).map(place),
            small_circle: outlines()
                .find(|outline| outline.is_circle(size))
                .map(|it| place(it.bounds.center)),
            two_ticks: pair.map(place),
            ink: outlines().map(|outline| outline.length / size).sum::<f64>() as f32,
        }
    }
}

fn middle(from: Point, to: Point) -> Point {
    [0, 1].map(|axis| (from[axis] + to[axis]) / 2.0)
}

fn length(points: &[Point]) -> f64 {
    points.windows(2).map(|pair| distance(pair[0], pair[1])).sum()
}

struct Outline {
    points: [Point; SAMPLES],
    bounds: Bounds,
    length: f64,
    /// From one end to the other.
    gap: f64,
}

impl Outline {
    fn new(stroke: &Stroke) -> Self {
        let mut walk = stroke.walk();
        let points = std::array::from_fn(|index| walk(stroke.length * index as f64 / (SAMPLES - 1) as f64));
        let gap = distance(points[0], points[SAMPLES - 1]);
        Self { points, bounds: Bounds::of(points.into_iter()), length: length(&points), gap }
    }

    fn is_tick(&self, size: f64) -> bool {
        (0.03..0.35).contains(&(self.gap / size)) && self.gap > 0.8 * self.length
    }

    fn is_circle(&self, size: f64) -> bool {
        let around = self.points.map(|point| [0, 1].map(|axis| point[axis] - self.points[0][axis]));
        // The area is signed, so the two halves of a zigzag cancel.
        let area =
            around.windows(2).map(|pair| pair[0][0] * pair[1][1] - pair[0][1] * pair[1][0]).sum::<f64>()
                / 2.0;
        let side = self.bounds.longer_side();
        (0.04..0.55).contains(&(side / size))
            && self.gap < 0.3 * self.length
            && area.abs() > 0.25 * side * side
    }

    /// Any part of the stroke may be the run, since it may have a hook or lead on into the next.
    fn vertical(&self, height: f64) -> Option<Point> {
        let mut runs = (2..=SAMPLES).rev().flat_map(|count| self.points.windows(count));
        runs.find_map(|run| {
            let (from, to) = (run[0], run[run.len() - 1]);
            let [across, down] = [0, 1].map(|axis| (to[axis] - from[axis]).abs());
            (down >= height && across < 0.4 * down && distance(from, to) > 0.95 * length(run))
                .then(|| middle(from, to))
        })
    }
}
