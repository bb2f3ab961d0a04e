//! A gesture's strokes in one fixed order and direction, whichever they were written in.

use std::cmp::Ordering;

/// Sums are in `f64`, which no distance between two `f32` can overflow.
pub(crate) type Point = [f64; 2];

/// Past this many strokes, only the longest are kept.
const MAX_STROKES: usize = 128;

pub(crate) fn distance(from: Point, to: Point) -> f64 {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    (x * x + y * y).sqrt()
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Stroke<'a> {
    written: &'a [[f32; 2]],
    is_reversed: bool,
    pub length: f64,
}

impl<'a> Stroke<'a> {
    fn new(written: &'a [[f32; 2]]) -> Self {
        let [forward, backward] = [false, true].map(|is_reversed| Self { written, is_reversed, length: 0.0 });
        let stroke = if backward.points().lt(forward.points()) { backward } else { forward };
        Self { length: stroke.segments().map(|[from, to]| distance(from, to)).sum(), ..stroke }
    }

    /// Points that are not finite are left out.
    pub fn points(self) -> impl Iterator<Item = Point> + 'a {
        let count = self.written.len();
        let ordered =
            (0..count).map(move |at| self.written[if self.is_reversed { count - 1 - at } else { at }]);
        ordered.filter(|[x, y]| x.is_finite() && y.is_finite()).map(|point| point.map(f64::from))
    }

    pub fn segments(self) -> impl Iterator<Item = [Point; 2]> + 'a {
        self.points().zip(self.points().skip(1)).map(Into::into)
    }

    /// A function that gives the point so far along, for distances that never go back.
    pub fn walk(self) -> impl FnMut(f64) -> Point + 'a {
        let mut points = self.points();
        let start = points.next().unwrap_or_default();
        let (mut from, mut to, mut passed, mut length) = (start, start, 0.0, 0.0);
        move |along| {
            while along >= passed + length {
                let Some(next) = points.next() else { return to };
                (from, to, passed, length) = (to, next, passed + length, distance(to, next));
            }
            if along <= passed {
                return from;
            }
            [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * (along - passed) / length)
        }
    }

    fn precedes(&self, other: &Self) -> bool {
        match self.length.total_cmp(&other.length) {
            Ordering::Equal => self.points().lt(other.points()),
            order => order.is_gt(),
        }
    }
}

/// The strokes that have any length, longest first. A dot is no part of a shape.
pub(crate) struct Strokes<'a> {
    sorted: [Stroke<'a>; MAX_STROKES],
    count: usize,
    pub is_overfull: bool,
}

impl<'a> Strokes<'a> {
    pub fn new<S: AsRef<[[f32; 2]]> + ?Sized + 'a>(written: impl IntoIterator<Item = &'a S>) -> Self {
        let mut strokes = Self { sorted: [Stroke::default(); MAX_STROKES], count: 0, is_overfull: false };
        for stroke in written.into_iter().map(|stroke| Stroke::new(stroke.as_ref())) {
            let place = strokes.all().partition_point(|earlier| earlier.precedes(&stroke));
            strokes.is_overfull |= stroke.length > 0.0 && strokes.count == MAX_STROKES;
            if stroke.length > 0.0 && place < MAX_STROKES {
                strokes.count = MAX_STROKES.min(strokes.count + 1);
                strokes.sorted[place..strokes.count].rotate_right(1);
                strokes.sorted[place] = stroke;
            }
        }
        strokes
    }

    pub fn all(&self) -> &[Stroke<'a>] {
        &self.sorted[..self.count]
    }
}

/// The smallest upright box around some points.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub center: Point,
    pub size: Point,
}

impl Bounds {
    pub fn of(points: impl Iterator<Item = Point>) -> Self {
        let (mut least, mut most) = ([f64::MAX; 2], [f64::MIN; 2]);
        for [x, y] in points {
            (least, most) = ([least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]);
        }
        let center = [0, 1].map(|axis| (least[axis] + most[axis]) / 2.0);
        Self { center, size: [0, 1].map(|axis| (most[axis] - least[axis]).max(0.0)) }
    }

    pub fn longer_side(&self) -> f64 {
        self.size[0].max(self.size[1])
    }
}
