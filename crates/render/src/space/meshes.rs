//! Meshes on the GPU, kept for as long as the game keeps them.

use crate::Gpu;
use bytemuck::{Pod, Zeroable};
use hotarubi_core::host::{Form, Geometry, Solid, Vertex};
use hotarubi_core::{Mesh, Vec3, vec3};
use std::sync::{Arc, Weak};
use wgpu::{Buffer, BufferUsages};

/// One of the four corners of the quad that stands for a line: GPUs' own lines are one pixel wide.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct WireCorner {
    from: [f32; 3],
    to: [f32; 3],
    color: [u8; 4],
}

struct Uploaded {
    vertices: Buffer,
    indices: Buffer,
    count: u32,
}

struct Entry {
    /// While this is held, no other mesh can take the address.
    source: Weak<Geometry>,
    /// Its faces, then its wireframe: each once it has been asked for.
    forms: [Option<Uploaded>; 2],
}

pub struct Meshes {
    square: Mesh,
    line: Mesh,
    entries: Vec<Entry>,
}

impl Meshes {
    pub fn new() -> Self {
        let corner =
            |[x, y]: [f32; 2]| Vertex { uv: [0.5 + x / 2.0, 0.5 - y / 2.0], ..Vertex::at(vec3(x, y, 0.0)) };
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(corner).into();
        let ends = [Vec3::ZERO, Vec3::X].map(Vertex::at).into();
        Self {
            square: Geometry {
                vertices: corners,
                triangles: vec![[0, 1, 2], [0, 2, 3]],
                ..Geometry::default()
            }
            .into(),
            line: Geometry { vertices: ends, lines: vec![[0, 1]], ..Geometry::default() }.into(),
            entries: Vec::new(),
        }
    }

    pub fn forget_dropped(&mut self) {
        self.entries.retain(|entry| entry.source.strong_count() > 0);
    }

    /// Uploads a solid's mesh if need be, and gives its index for this frame.
    pub fn find(&mut self, gpu: &Gpu, solid: &Solid) -> usize {
        let geometry = match &solid.form {
            Form::Mesh(mesh) => mesh,
            Form::Square => &self.square,
            Form::Line => &self.line,
        }
        .geometry();
        let known = self.entries.iter().position(|entry| entry.source.as_ptr() == Arc::as_ptr(geometry));
        let index = known.unwrap_or_else(|| {
            self.entries.push(Entry { source: Arc::downgrade(geometry), forms: [None, None] });
            self.entries.len() - 1
        });
        let is_wire = solid.instance.wire > 0.0;
        self.entries[index].forms[usize::from(is_wire)].get_or_insert_with(|| match is_wire {
            true => upload_wires(gpu, geometry),
            false => upload(gpu, bytemuck::cast_slice(&geometry.vertices), geometry.triangles.as_flattened()),
        });
        index
    }

    /// The vertices, the indices and their count, unless there is nothing to draw.
    pub fn buffers(&self, index: usize, is_wire: bool) -> Option<(&Buffer, &Buffer, u32)> {
        let form = self.entries[index].forms[usize::from(is_wire)].as_ref().filter(|form| form.count > 0)?;
        Some((&form.vertices, &form.indices, form.count))
    }
}

fn upload_wires(gpu: &Gpu, geometry: &Geometry) -> Uploaded {
    let (mut corners, mut indices) = (Vec::new(), Vec::new());
    for ends in geometry.wireframe() {
        let [from, to] = ends.map(|end| geometry.vertices[end as usize]);
        indices.extend([0, 1, 2, 2, 1, 3].map(|corner| corners.len() as u32 + corner));
        let corner = |color| WireCorner { from: from.position, to: to.position, color };
        corners.extend([from.color, to.color, from.color, to.color].map(corner));
    }
    upload(gpu, bytemuck::cast_slice(&corners), &indices)
}

fn upload(gpu: &Gpu, vertices: &[u8], indices: &[u32]) -> Uploaded {
    let filled = |bytes: &[u8], usage| {
        let buffer = gpu.buffer(bytes.len().max(4), usage);
        gpu.queue.write_buffer(&buffer, 0, bytes);
        buffer
    };
    Uploaded {
        vertices: filled(vertices, BufferUsages::VERTEX),
        indices: filled(bytemuck::cast_slice(indices), BufferUsages::INDEX),
        count: indices.len() as u32,
    }
}
