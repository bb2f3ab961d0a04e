//! Circles and boxes: overlap tests on squared distances, and swept collision.

use crate::state::{Checksum, Restore};
use glam::{Vec2, vec2};

/// A box with sides along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Checksum, Restore)]
pub struct Rect {
    /// Its middle.
    pub center: Vec2,
    /// Its width and height.
    pub size: Vec2,
}

/// A disc.
#[derive(Clone, Copy, Debug, Default, PartialEq, Checksum, Restore)]
pub struct Circle {
    /// Its middle.
    pub center: Vec2,
    /// Half its width.
    pub radius: f32,
}

/// Where a moving circle first touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The part of the motion made before the touch, from 0 to 1.
    pub fraction: f32,
    /// The direction out of the thing touched, of length 1.
    pub normal: Vec2,
}

impl Rect {
    /// A box around `center`.
    pub const fn new(center: Vec2, size: Vec2) -> Self {
        Self { center, size }
    }

    /// Its top left corner.
    pub fn min(&self) -> Vec2 {
        self.center - self.size / 2.0
    }

    /// Its bottom right corner.
    pub fn max(&self) -> Vec2 {
        self.center + self.size / 2.0
    }

    /// The same box with `margin` added on every side.
    pub fn grown(&self, margin: f32) -> Self {
        Self::new(self.center, self.size + 2.0 * margin)
    }

    /// The point in the box that is nearest to `point`.
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        point.max(self.min()).min(self.max())
    }

    /// A box from two opposite corners, in any order.
    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self::new(a.midpoint(b), (a - b).abs())
    }

    /// The part that lies within `other`, which may have no size.
    pub(crate) fn within(&self, other: Self) -> Self {
        Self::between(other.nearest(self.min()), other.nearest(self.max()))
    }

    /// Whether `point` is inside or on the edge.
    pub fn contains(&self, point: Vec2) -> bool {
        self.overlaps(Self::new(point, Vec2::ZERO))
    }

    /// Whether two boxes overlap or touch.
    pub fn overlaps(&self, other: Self) -> bool {
        ((self.center - other.center).abs() * 2.0).cmple(self.size + other.size).all()
    }
}

impl Circle {
    /// A disc around `center`.
    pub const fn new(center: Vec2, radius: f32) -> Self {
        Self { center, radius }
    }

    /// Whether `point` is inside or on the edge.
    pub fn contains(&self, point: Vec2) -> bool {
        self.center.distance_squared(point) <= self.radius * self.radius
    }

    /// Whether two circles overlap or touch.
    pub fn overlaps(&self, other: Self) -> bool {
        Self::new(self.center, self.radius + other.radius).contains(other.center)
    }

    /// Whether it overlaps or touches a box.
    pub fn overlaps_rect(&self, rect: Rect) -> bool {
        self.contains(rect.nearest(self.center))
    }

    /// The first touch with `rect` while moving by `motion`, however long that is. A circle that already
    /// overlaps touches at once if it is heading further in, and is free to leave: so it never sticks.
    pub fn sweep(&self, motion: Vec2, rect: Rect) -> Option<Contact> {
        let (start, half) = (self.center - rect.center, rect.size / 2.0);
        if self.overlaps_rect(rect) {
            let depth = half - start.abs();
            let shallowest = if depth.x < depth.y { Vec2::X } else { Vec2::Y } * start.signum();
            let normal = (self.center - rect.nearest(self.center)).normalize_or(shallowest);
            return (motion.dot(normal) < 0.0).then_some(Contact { fraction: 0.0, normal });
        }
        let faces = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].into_iter().filter_map(|normal| {
            let (approach, along) = (-motion.dot(normal), normal.perp().abs());
            let height = start.dot(normal) - half.dot(normal.abs());
            // Rounding can leave a circle that does not overlap a hair past the face.
            let fraction = (height - self.radius).max(0.0) / approach;
            let lands = (start + motion * fraction).dot(along).abs() <= half.dot(along);
            (approach > 0.0 && height >= 0.0 && lands).then_some(Contact { fraction, normal })
        });
        let corners = [half, -half, vec2(half.x, -half.y), vec2(-half.x, half.y)];
        let corners =
            corners.into_iter().filter_map(|corner| sweep_to_point(start - corner, motion, self.radius));
        faces
            .chain(corners)
            .filter(|hit| hit.fraction <= 1.0)
            .min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    /// The first touch with any of `rects`, and that box's key. Of touches at the same instant a face goes
    /// before a corner, and corners join their normals, so a seam between two boxes acts as a flat wall. Two
    /// faces are met one sweep after the other, so a ball comes out of a room's corner the way it went in.
    pub fn sweep_all<K>(
        &self,
        motion: Vec2,
        rects: impl IntoIterator<Item = (K, Rect)>,
    ) -> Option<(K, Contact)> {
        /// Touches closer together than this along the path, in pixels, are the same instant.
        const SAME: f32 = 0.01;
        let is_face = |normal: Vec2| normal.x == 0.0 || normal.y == 0.0;
        let length = motion.length();
        let mut first: Option<(K, Contact)> = None;
        for (key, rect) in rects {
            let Some(hit) = self.sweep(motion, rect) else { continue };
            match &mut first {
                Some((_, best)) if (hit.fraction - best.fraction) * length > SAME => {}
                Some((best_key, best)) if (best.fraction - hit.fraction) * length <= SAME => {
                    best.fraction = best.fraction.min(hit.fraction);
                    match (is_face(best.normal), is_face(hit.normal)) {
                        (false, false) => best.normal = (best.normal + hit.normal).normalize_or(best.normal),
                        (false, true) => (*best_key, best.normal) = (key, hit.normal),
                        (true, _) => {}
                    }
                }
                _ => first = Some((key, hit)),
            }
        }
        first
    }
}

/// When a circle that starts at `offset` from a point first touches it.
fn sweep_to_point(offset: Vec2, motion: Vec2, radius: f32) -> Option<Contact> {
    let length = motion.length();
    let heading = motion / length;
    // Measured from the closest approach: the textbook quadratic loses its digits on long motions.
    let (ahead, aside) = (-offset.dot(heading), offset.perp_dot(heading));
    let depth_squared = radius * radius - aside * aside;
    (ahead > 0.0 && depth_squared > 0.0).then(|| {
        let distance = (ahead - depth_squared.sqrt()).max(0.0);
        Contact { fraction: distance / length, normal: (offset + heading * distance).normalize_or(-heading) }
    })
}
