//! What a mesh is made of.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// One corner of a mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Vertex {
    pub position: [f32; 3],
    /// Zero for flat shading.
    pub normal: [f32; 3],
    pub uv: [f32; 2],
    /// sRGB, with opacity.
    pub color: [u8; 4],
    pub joints: [u16; 4],
    /// Only their ratios matter.
    pub weights: [u16; 4],
}

/// What a morph target adds to one vertex.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Shift {
    pub vertex: u32,
    pub position: Vec3,
    pub normal: Vec3,
}

/// What a [`Mesh`] holds. Every index is that of one of its vertices.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct Geometry {
    pub vertices: Vec<Vertex>,
    /// Anticlockwise from the front.
    pub triangles: Vec<[u32; 3]>,
    /// The wireframe, if it is not the triangles' own.
    pub lines: Vec<[u32; 2]>,
    pub morphs: Vec<Vec<Shift>>,
}
