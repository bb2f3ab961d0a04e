//! Shapes in 3D, and building one out of others.

use super::color::Color;
use super::geometry::{Geometry, Vertex};
use glam::{Mat4, Vec3};
use std::sync::Arc;

/// Faces whose normals have a larger dot product lie in one plane: about half a degree.
const COPLANAR: f32 = 0.999_96;

/// A shape, to be drawn any number of times by [`Frame::mesh`](crate::Frame::mesh). Make it at set-up: that
/// allocates. Clones share their data, which goes to the GPU when it is first drawn and leaves with the last clone.
#[derive(Clone, Debug)]
#[must_use]
pub struct Mesh(Arc<Geometry>);

impl From<Geometry> for Mesh {
    fn from(geometry: Geometry) -> Self {
        Self(Arc::new(geometry))
    }
}

impl Vertex {
    /// White and flat-shaded.
    pub fn at(position: Vec3) -> Self {
        Self { position: position.into(), color: [u8::MAX; 4], ..Self::default() }
    }
}

pub(super) fn to_bytes(color: Color) -> [u8; 4] {
    color.to_array().map(|channel| (channel * 255.0 + 0.5) as u8)
}

impl Mesh {
    /// Flat faces between `points`.
    ///
    /// # Panics
    /// If a triangle names a point that is not there.
    pub fn new(points: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        let is_whole = triangles.as_flattened().iter().all(|&corner| (corner as usize) < points.len());
        assert!(is_whole, "a triangle of the Mesh names a point that is not there");
        let vertices = points.iter().copied().map(Vertex::at).collect();
        Geometry { vertices, triangles: triangles.into(), ..Geometry::default() }.into()
    }

    /// All of `parts` as one mesh.
    pub fn join(parts: &[Self]) -> Self {
        let (mut whole, has_lines) = (Geometry::default(), parts.iter().any(|part| !part.0.lines.is_empty()));
        for Self(part) in parts {
            let first = whole.vertices.len() as u32;
            whole.vertices.extend_from_slice(&part.vertices);
            whole.triangles.extend(part.triangles.iter().map(|corners| corners.map(|corner| first + corner)));
            if has_lines {
                whole.lines.extend(part.wireframe().iter().map(|ends| ends.map(|end| first + end)));
            }
        }
        whole.into()
    }

    /// In a colour of its own, which multiplies the one that it is drawn in.
    pub fn painted(mut self, color: Color) -> Self {
        Arc::make_mut(&mut self.0).vertices.iter_mut().for_each(|vertex| vertex.color = to_bytes(color));
        self
    }

    /// Moved, turned or scaled.
    pub fn transformed(mut self, transform: Mat4) -> Self {
        let (geometry, for_normals) = (Arc::make_mut(&mut self.0), transform.inverse_or_zero().transpose());
        for vertex in &mut geometry.vertices {
            vertex.position = transform.transform_point3(vertex.position.into()).into();
            vertex.normal = for_normals.transform_vector3(vertex.normal.into()).normalize_or_zero().into();
        }
        if transform.determinant() < 0.0 {
            geometry.triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
        }
        self
    }

    /// The lowest and the highest corner of the box around it.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let points = self.0.vertices.iter().map(|vertex| Vec3::from(vertex.position));
        points.map(|at| (at, at)).reduce(|(min, max), (at, _)| (min.min(at), max.max(at))).unwrap_or_default()
    }

    /// As the renderer reads it. This is not a stable interface.
    #[doc(hidden)]
    pub fn geometry(&self) -> &Arc<Geometry> {
        &self.0
    }
}

impl Geometry {
    /// Its lines, or else every border and crease: the diagonal of a flat face is no part of a wireframe.
    pub fn wireframe(&self) -> Vec<[u32; 2]> {
        if !self.lines.is_empty() {
            return self.lines.clone();
        }
        let point = |corner: u32| Vec3::from(self.vertices[corner as usize].position);
        // Corners are matched by place, since a crease or a seam doubles them. Adding zero unsigns a zero.
        let place = |corner| (point(corner) + 0.0).to_array().map(f32::to_bits);
        let mut sides = Vec::with_capacity(3 * self.triangles.len());
        for &[a, b, c] in &self.triangles {
            if let Some(normal) = (point(b) - point(a)).cross(point(c) - point(a)).try_normalize() {
                for ends in [[a, b], [b, c], [c, a]] {
                    let [from, to] = ends.map(place);
                    sides.push(([from.min(to), from.max(to)], ends, normal));
                }
            }
        }
        sides.sort_unstable_by_key(|side| (side.0, side.1));
        let edges = sides.chunk_by(|one, other| one.0 == other.0);
        let creases = edges.filter(|faces| !matches!(faces, [one, other] if one.2.dot(other.2) > COPLANAR));
        creases.map(|faces| faces[0].1).collect()
    }
}
