//! Ready-made meshes. Each is centred on the origin.

use super::color::Color;
use super::geometry::{Geometry, Vertex};
use super::mesh::{Mesh, to_bytes};
use crate::math::{PI, TAU, cos, sin};
use glam::{IVec3, Mat4, Vec2, Vec3, ivec3, vec2, vec3};

/// For each side of a box: its normal, then its right and up as seen from outside.
const SIDES: [[IVec3; 3]; 6] = [
    [IVec3::Z, IVec3::X, IVec3::Y],
    [IVec3::NEG_Z, IVec3::NEG_X, IVec3::Y],
    [IVec3::X, IVec3::NEG_Z, IVec3::Y],
    [IVec3::NEG_X, IVec3::Z, IVec3::Y],
    [IVec3::Y, IVec3::X, IVec3::NEG_Z],
    [IVec3::NEG_Y, IVec3::X, IVec3::Z],
];

impl Geometry {
    /// One side of the box around `center`. Both are in halves of `scale`, so that neighbours meet exactly.
    fn add_side(&mut self, [out, right, up]: [IVec3; 3], center: IVec3, scale: Vec3, color: [u8; 4]) {
        let first = self.vertices.len() as u32;
        for (x, y) in [(-1, -1), (1, -1), (1, 1), (-1, 1)] {
            let position = (center + out + right * x + up * y).as_vec3() * scale / 2.0;
            let uv = [(1 + x) as f32 / 2.0, (1 - y) as f32 / 2.0];
            self.vertices.push(Vertex { normal: out.as_vec3().into(), uv, color, ..Vertex::at(position) });
        }
        self.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
}

impl Mesh {
    /// A box.
    pub fn cuboid(size: Vec3) -> Self {
        let mut geometry = Geometry::default();
        SIDES.into_iter().for_each(|side| geometry.add_side(side, IVec3::ZERO, size, [u8::MAX; 4]));
        geometry.into()
    }

    /// An upright cylinder with closed ends.
    pub fn cylinder(radius: f32, height: f32, sides: u32) -> Self {
        let (foot, head) = (vec2(radius, -height / 2.0), vec2(radius, height / 2.0));
        Self::lathe(&[foot * Vec2::Y, foot, foot, head, head, head * Vec2::Y], sides)
    }

    /// A ball, with `sides` around its equator.
    pub fn sphere(radius: f32, sides: u32) -> Self {
        let bands = (sides / 2).max(2);
        let point = |band: u32| {
            let angle = PI * band as f32 / bands as f32;
            vec2(if band == bands { 0.0 } else { sin(angle) }, -cos(angle)) * radius
        };
        Self::lathe(&(0..=bands).map(point).collect::<Vec<_>>(), sides)
    }

    /// A flat ring that faces the viewer. With an inner radius of 0 it is a disc.
    pub fn ring(radius: f32, inner_radius: f32, sides: u32) -> Self {
        Self::lathe(&[vec2(radius, 0.0), vec2(inner_radius, 0.0)], sides)
            .transformed(Mat4::from_rotation_x(PI / 2.0))
    }

    /// An outline of (radius, height) points, from the bottom up, spun about the y axis. It is shaded
    /// smoothly, but for a crease wherever a point is given twice.
    pub fn lathe(outline: &[Vec2], sides: u32) -> Self {
        let (mut geometry, sides, last) =
            (Geometry::default(), sides.max(3), outline.len().saturating_sub(1));
        for (row, &point) in outline.iter().enumerate() {
            let (before, after) = (outline[row.saturating_sub(1)], outline[(row + 1).min(last)]);
            let slope = (point - before).normalize_or_zero() + (after - point).normalize_or_zero();
            for side in 0..=sides {
                let angle = TAU * (side % sides) as f32 / sides as f32;
                let spin = |flat: Vec2| vec3(flat.x * sin(angle), flat.y, flat.x * cos(angle));
                let normal = spin(-slope.perp()).normalize_or_zero().into();
                let uv = [side as f32 / sides as f32, 1.0 - row as f32 / last.max(1) as f32];
                let here = geometry.vertices.len() as u32;
                geometry.vertices.push(Vertex { normal, uv, ..Vertex::at(spin(point)) });
                if side < sides && after != point {
                    let above = here + sides + 1;
                    geometry.triangles.extend((point.x != 0.0).then_some([here, here + 1, above + 1]));
                    geometry.triangles.extend((after.x != 0.0).then_some([here, above + 1, above]));
                }
            }
        }
        geometry.into()
    }

    /// Twenty flat triangles, whose corners are `radius` from the middle.
    pub fn icosahedron(radius: f32) -> Self {
        // Two poles, and between them a belt of ten corners that lie high and low by turns.
        let belt = (0..10).map(|step| {
            let (angle, height) = (TAU * step as f32 / 10.0, if step % 2 == 0 { 0.5 } else { -0.5 });
            vec3(sin(angle), height, cos(angle)).normalize() * radius
        });
        let points: Vec<_> = belt.chain([Vec3::Y * radius, Vec3::NEG_Y * radius]).collect();
        let faces = (0..5).flat_map(|fifth| {
            let [high, low, next_high, next_low] = [0, 1, 2, 3].map(|step| (2 * fifth + step) % 10);
            [[10, high, next_high], [high, low, next_high], [low, next_low, next_high], [11, next_low, low]]
        });
        Self::new(&points, &faces.collect::<Vec<_>>())
    }

    /// A floor, `size` wide in x and deep in z. Its wireframe rules it into `columns` × `rows` cells.
    pub fn grid(size: Vec2, columns: u32, rows: u32) -> Self {
        let (mut geometry, scale) = (Geometry::default(), vec3(size.x, 0.0, size.y));
        geometry.add_side(SIDES[4], IVec3::ZERO, scale, [u8::MAX; 4]);
        for (count, across, along) in [(columns.max(1), Vec3::X, Vec3::Z), (rows.max(1), Vec3::Z, Vec3::X)] {
            for line in 0..=count {
                let (middle, first) =
                    (across * (line as f32 / count as f32 - 0.5), geometry.vertices.len() as u32);
                geometry.vertices.extend([-0.5, 0.5].map(|end| Vertex::at((middle + along * end) * scale)));
                geometry.lines.push([first, first + 1]);
            }
        }
        geometry.into()
    }

    /// Cubes `side` wide, drawn as text: layers from front to back, each of rows from the top down. A
    /// character that is not in `palette` leaves a gap. Faces between cubes are left out.
    pub fn voxels(layers: &[&[&str]], side: f32, palette: &[(char, Color)]) -> Self {
        let paint = |cell: IVec3| {
            let row = layers.get(usize::try_from(-cell.z).ok()?)?.get(usize::try_from(-cell.y).ok()?)?;
            let mark = row.chars().nth(usize::try_from(cell.x).ok()?)?;
            palette.iter().find(|known| known.0 == mark).map(|known| to_bytes(known.1))
        };
        let width = layers.iter().flat_map(|rows| rows.iter()).map(|row| row.chars().count()).max();
        let height = layers.iter().map(|rows| rows.len()).max();
        let size = ivec3(width.unwrap_or(0) as i32, height.unwrap_or(0) as i32, layers.len() as i32);
        let mut geometry = Geometry::default();
        for index in 0..size.element_product() {
            let cell = ivec3(index % size.x, -(index / size.x % size.y), -(index / size.x / size.y));
            let Some(color) = paint(cell) else { continue };
            for face in SIDES.into_iter().filter(|face| paint(cell + face[0]).is_none()) {
                geometry.add_side(face, 2 * cell - (size - 1) * ivec3(1, -1, -1), Vec3::splat(side), color);
            }
        }
        geometry.into()
    }
}
