//! One wall. Every kind is a turned box with rounded corners, so one distance formula serves them all.

use crate::query::first_touch;
use crate::teams::{Layer, Pass, Teams};

/// Beyond this, an `f32` cannot tell a pixel from the next.
const LIMIT: f32 = 1e7;
/// Who passes a wall that nothing more is said of.
pub(super) const LOW: Pass = Pass::of_layer(Layer::Air).with(Pass::of_layer(Layer::Ghost));

/// Something fixed that agents cannot enter. See [`Crowd::add_wall`](crate::Crowd::add_wall).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Wall {
    center: [f32; 2],
    /// Where the box's own x axis points.
    heading: [f32; 2],
    /// Of the box that the rounding is added around.
    half: [f32; 2],
    rounding: f32,
    pub(super) open_to: Pass,
}

/// How far a point is outside a wall, or inside if negative, and the way out.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    pub distance: f32,
    pub normal: [f32; 2],
}

impl Wall {
    /// A disc.
    pub const fn circle(center: [f32; 2], radius: f32) -> Self {
        Self { center, heading: [1.0, 0.0], half: [0.0; 2], rounding: radius, open_to: LOW }
    }

    /// A box of this width and height around `center`.
    pub const fn rect(center: [f32; 2], size: [f32; 2]) -> Self {
        Self {
            center,
            heading: [1.0, 0.0],
            half: [size[0] / 2.0, size[1] / 2.0],
            rounding: 0.0,
            open_to: LOW,
        }
    }

    /// A line with round ends. Even one of no width stops everything.
    pub fn capsule(from: [f32; 2], to: [f32; 2], width: f32) -> Self {
        let along = [to[0] - from[0], to[1] - from[1]];
        let center = [from[0] + along[0] / 2.0, from[1] + along[1] / 2.0];
        Self { half: [length(along) / 2.0, 0.0], ..Self::circle(center, width / 2.0) }.turned(along)
    }

    /// As [`circle`](Self::circle), from any kind of point.
    pub fn disc(center: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::circle(center.into(), radius)
    }

    /// As [`rect`](Self::rect), from any kind of vector.
    pub fn block(center: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        Self::rect(center.into(), size.into())
    }

    /// As [`capsule`](Self::capsule), from any kind of point.
    pub fn line(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, width: f32) -> Self {
        Self::capsule(from.into(), to.into(), width)
    }

    /// Makes it a gate, which an [`Army`](crate::Army)'s agents of these teams walk through.
    pub fn open_to(self, teams: impl Into<Teams>) -> Self {
        Self { open_to: self.open_to.with(Pass::of_teams(teams.into())), ..self }
    }

    /// Makes it stop an [`Army`](crate::Army)'s agents and shots that are in the [air](Layer::Air).
    pub const fn tall(self) -> Self {
        Self { open_to: Pass(self.open_to.0 & !Pass::of_layer(Layer::Air).0), ..self }
    }

    /// Makes each [`Field`](crate::Field) lead straight through it, for agents that will knock it down. Give its ground
    /// a [cost](crate::Field::set_cost) for the time that this takes.
    pub const fn breakable(self) -> Self {
        Self { open_to: self.open_to.with(Pass::PLANNER), ..self }
    }

    /// Boxes that cover the solid ones of `cells` columns and rows, whose top left is at `corner`.
    pub fn tiles(
        corner: [f32; 2],
        cell_size: [f32; 2],
        cells: [u32; 2],
        is_solid: impl Fn([u32; 2]) -> bool,
    ) -> impl Iterator<Item = Self> {
        let solid = move |x: u32, y: u32| x < cells[0] && y < cells[1] && is_solid([x, y]);
        (0..cells[1]).flat_map(move |y| (0..cells[0]).map(move |x| (x, y))).filter_map(move |(left, top)| {
            let run_in = |y: u32| match solid(left.wrapping_sub(1), y) {
                true => 0,
                false => (left..).take_while(|&x| solid(x, y)).count(),
            };
            // A box is a run along a row, and the equal runs below it.
            let columns = run_in(top);
            (columns > 0 && run_in(top.wrapping_sub(1)) != columns).then(|| {
                let rows = (top..).take_while(|&y| run_in(y) == columns).count();
                let size = [columns as f32 * cell_size[0], rows as f32 * cell_size[1]];
                let middle =
                    |axis: usize, cell: u32| corner[axis] + cell as f32 * cell_size[axis] + size[axis] / 2.0;
                Self::rect([middle(0, left), middle(1, top)], size)
            })
        })
    }

    /// Turns it about its centre, so that its width lies along `direction`.
    pub fn turned(self, direction: [f32; 2]) -> Self {
        let length = length(direction);
        if length == 0.0 { self } else { Self { heading: direction.map(|part| part / length), ..self } }
    }

    /// Its middle.
    pub fn center(&self) -> [f32; 2] {
        self.center
    }

    /// Its [`center`](Self::center), as a vector.
    #[cfg(feature = "glam")]
    pub fn at(&self) -> glam::Vec2 {
        self.center.into()
    }

    /// Its width and height, before it is turned.
    pub fn size(&self) -> [f32; 2] {
        self.half.map(|half| 2.0 * (half + self.rounding))
    }

    /// The direction of its width, of length 1.
    pub fn heading(&self) -> [f32; 2] {
        self.heading
    }

    /// The radius of its corners.
    pub fn rounding(&self) -> f32 {
        self.rounding
    }

    pub(crate) fn figures(&self) -> [f32; 7] {
        let Self { center: [x, y], heading: [cos, sin], half: [width, height], rounding, .. } = *self;
        [x, y, cos, sin, width, height, rounding]
    }

    /// This is not a stable interface.
    #[doc(hidden)]
    pub fn to_bits(&self) -> [u32; 8] {
        let Self { center: [x, y], heading: [cos, sin], half: [wide, high], rounding, open_to } = *self;
        let mut bits = [x, y, cos, sin, wide, high, rounding, 0.0].map(f32::to_bits);
        bits[7] = open_to.0;
        bits
    }

    /// This is not a stable interface.
    #[doc(hidden)]
    pub fn from_bits(bits: [u32; 8]) -> Self {
        let [x, y, cos, sin, wide, high, rounding, _] = bits.map(f32::from_bits);
        Self { center: [x, y], heading: [cos, sin], half: [wide, high], rounding, open_to: Pass(bits[7]) }
    }

    pub(crate) fn is_valid(&self) -> bool {
        let figures = self.figures();
        figures.iter().all(|figure| figure.abs() <= LIMIT)
            && figures[4..].iter().all(|&size| size >= 0.0)
            && length(self.heading) > 0.5
    }

    #[inline(always)]
    pub(crate) fn stops(&self, who: Pass) -> bool {
        !self.open_to.meets(who)
    }

    /// Whether its nearest part to a point is a corner, or a round end.
    pub(crate) fn is_round_toward(&self, point: [f32; 2]) -> bool {
        self.locate(point).1.iter().all(|&beyond| beyond > 0.0)
    }

    /// When, from 0 to 1, a circle that moves from `from` by `travel` first touches it.
    pub(crate) fn first_touch(&self, from: [f32; 2], travel: [f64; 2], radius: f32) -> Option<f64> {
        let [cos, sin] = self.heading.map(f64::from);
        let turn = |[x, y]: [f64; 2]| [x * cos + y * sin, y * cos - x * sin];
        let start = turn([0, 1].map(|axis| f64::from(from[axis]) - f64::from(self.center[axis])));
        let (travel, half, reach) =
            (turn(travel), self.half.map(f64::from), f64::from(self.rounding + radius));
        // Grown by the circle, it is two crossed boxes and a disc at each corner.
        enters_box(start, travel, half.map(|half| half + reach))?;
        let boxes = [[half[0] + reach, half[1]], [half[0], half[1] + reach]]
            .map(|half| enters_box(start, travel, half));
        let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]]
            .map(|side| first_touch([0, 1].map(|axis| side[axis] * half[axis] - start[axis]), travel, reach));
        boxes.into_iter().chain(corners).flatten().reduce(f64::min)
    }

    /// The corners of a box that holds all points within `margin` of it.
    pub(crate) fn bounds(&self, margin: f32) -> [[f32; 2]; 2] {
        let ([cos, sin], [width, height]) = (self.heading.map(f32::abs), self.half);
        let reach = [cos * width + sin * height, sin * width + cos * height];
        [-1.0, 1.0]
            .map(|side| [0, 1].map(|axis| self.center[axis] + side * (reach[axis] + self.rounding + margin)))
    }

    /// The point in the box's own axes, and how far it is beyond the box along each.
    #[inline(always)]
    fn locate(&self, point: [f32; 2]) -> ([f32; 2], [f32; 2]) {
        let ([cos, sin], x, y) = (self.heading, point[0] - self.center[0], point[1] - self.center[1]);
        let local = [x * cos + y * sin, y * cos - x * sin];
        (local, [local[0].abs() - self.half[0], local[1].abs() - self.half[1]])
    }

    /// Whether `point` is nearer to it than `distance`, which is positive.
    #[inline(always)]
    pub(crate) fn is_within(&self, point: [f32; 2], distance: f32) -> bool {
        let ([x, y], reach) = (self.locate(point).1.map(positive), distance + self.rounding);
        x * x + y * y < reach * reach
    }

    #[inline(always)]
    pub(crate) fn gap(&self, point: [f32; 2]) -> Gap {
        let (local, beyond) = self.locate(point);
        let outside = beyond.map(positive);
        let (distance, [x, y]) = match length(outside) {
            0.0 if beyond[0] > beyond[1] => (beyond[0], [1.0, 0.0]),
            0.0 => (beyond[1], [0.0, 1.0]),
            distance => (distance, outside.map(|part| part / distance)),
        };
        let ([cos, sin], x, y) = (self.heading, x.copysign(local[0]), y.copysign(local[1]));
        Gap { distance: distance - self.rounding, normal: [x * cos - y * sin, x * sin + y * cos] }
    }
}

/// When, from 0 to 1, a moving point is first in a box around the origin.
fn enters_box(start: [f64; 2], travel: [f64; 2], half: [f64; 2]) -> Option<f64> {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        if travel[axis] != 0.0 {
            let [first, second] = [-half[axis], half[axis]].map(|side| (side - start[axis]) / travel[axis]);
            enters = enters.max(first.min(second));
            leaves = leaves.min(first.max(second));
        } else if start[axis].abs() > half[axis] {
            return None;
        }
    }
    (enters <= leaves).then_some(enters)
}

#[inline(always)]
fn positive(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

#[inline(always)]
pub(crate) fn length([x, y]: [f32; 2]) -> f32 {
    (x * x + y * y).sqrt()
}
