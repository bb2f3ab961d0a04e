//! The plain $P recognizer of Vatavu, Anthony and Wobbrock (2012), as the peer: greedy one-to-one matching from
//! every sixth point, both ways round, and no early exit.

/// As many as ours has.
const POINTS: usize = 40;

type Point = [f32; 2];
pub type Cloud = [Point; POINTS];

fn squared_distance(from: Point, to: Point) -> f32 {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    x * x + y * y
}

/// Resampled, scaled into a unit square and centred.
pub fn cloud(strokes: &[Vec<Point>]) -> Cloud {
    let segments = || strokes.iter().flat_map(|stroke| stroke.windows(2));
    let length = |ends: &[Point]| squared_distance(ends[0], ends[1]).sqrt();
    let step = segments().map(length).sum::<f32>() / (POINTS - 1) as f32;
    let last = strokes.iter().flatten().last().copied().unwrap_or_default();
    let (mut points, mut count, mut along) = ([last; POINTS], 0, 0.0);
    for ends in segments() {
        while along < length(ends) && count < POINTS {
            points[count] =
                [0, 1].map(|axis| ends[0][axis] + (ends[1][axis] - ends[0][axis]) * along / length(ends));
            (count, along) = (count + 1, along + step);
        }
        along -= length(ends);
    }
    let figures = |axis: usize| points.iter().map(move |point| point[axis]);
    let span = |axis| figures(axis).fold(f32::MIN, f32::max) - figures(axis).fold(f32::MAX, f32::min);
    let (size, center) =
        (span(0).max(span(1)), [0, 1].map(|axis| figures(axis).sum::<f32>() / POINTS as f32));
    points.map(|point| [0, 1].map(|axis| (point[axis] - center[axis]) / size))
}

/// The index of the nearest template.
pub fn nearest(cloud: &Cloud, templates: &[Cloud]) -> usize {
    let distance = |template: &Cloud| {
        let starts = (0..POINTS).step_by(POINTS.isqrt());
        starts
            .map(|start| greedy(cloud, template, start).min(greedy(template, cloud, start)))
            .fold(f32::MAX, f32::min)
    };
    let distances = templates.iter().map(distance).enumerate();
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}

/// To be fair to it, only unmatched points are searched, and only the winner's root is taken.
fn greedy(from: &Cloud, to: &Cloud, start: usize) -> f32 {
    let (mut unmatched, mut sum) = (*to, 0.0);
    for (left, &point) in (1..=POINTS).rev().zip(from[start..].iter().chain(from)) {
        let (mut nearest, mut least) = (0, f32::MAX);
        for (index, &other) in unmatched[..left].iter().enumerate() {
            let squared = squared_distance(point, other);
            if squared < least {
                (nearest, least) = (index, squared);
            }
        }
        unmatched[nearest] = unmatched[left - 1];
        sum += least.sqrt() * left as f32 / POINTS as f32;
    }
    sum
}
