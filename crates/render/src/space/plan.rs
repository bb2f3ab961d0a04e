//! Puts a frame's solids in order, and merges them into as few draws as that order allows.

use hotarubi_core::host::{Form, Lens, MeshInstance, Solid, Space, Vertex};
use hotarubi_core::{Vec3, vec3};
use std::ops::Range;

/// Which pipeline a draw takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Opaque,
    Wire,
    Blended,
    BlendedWithDepth,
}

pub struct Draw {
    pub stage: Stage,
    pub mesh: usize,
    pub texture: usize,
    /// An index into [`Plan::morphed`], whose vertices stand in for the mesh's own.
    pub first_morphed: Option<usize>,
    pub instances: Range<usize>,
}

#[derive(Default)]
pub struct Plan {
    pub draws: Vec<Draw>,
    pub instances: Vec<MeshInstance>,
    pub morphed: Vec<Vertex>,
    /// Each solid's turn, its place within that, and its index.
    order: Vec<u64>,
    /// Each solid's stage, mesh and texture.
    kinds: Vec<(Stage, usize, usize)>,
}

impl Plan {
    /// `find` gives the indices of a solid's mesh and texture.
    pub fn fill(&mut self, space: &Space, lens: Lens, mut find: impl FnMut(&Solid) -> (usize, usize)) {
        self.order.clear();
        self.kinds.clear();
        for (index, solid) in (0..).zip(&space.solids) {
            let ((mesh, texture), instance) = (find(solid), &solid.instance);
            let has = |flag| instance.flags & flag != 0;
            let by_kind = (mesh as u32) << 16 | texture as u32 & 0xffff;
            let (stage, turn, place) = match () {
                _ if instance.wire > 0.0 => {
                    (Stage::Wire, if has(MeshInstance::ADDITIVE) { 3 } else { 1 }, by_kind)
                }
                _ if has(MeshInstance::ADDITIVE) => (Stage::Blended, 3, by_kind),
                _ if has(MeshInstance::WRITES_DEPTH) => {
                    (Stage::BlendedWithDepth, 2, far_first(instance, lens))
                }
                _ if has(MeshInstance::BLENDED) || instance.color[3] < 1.0 => {
                    (Stage::Blended, 2, far_first(instance, lens))
                }
                _ => (Stage::Opaque, 0, by_kind),
            };
            self.kinds.push((stage, mesh, texture));
            // A NaN is kept from the GPU, where bloom would spread it.
            if instance.rows.as_flattened().iter().chain(&instance.color).sum::<f32>().is_finite() {
                self.order.push(turn << 62 | u64::from(place) << 30 | index);
            }
        }
        self.order.sort_unstable();
        self.merge(space);
    }

    fn merge(&mut self, space: &Space) {
        self.draws.clear();
        self.instances.clear();
        self.morphed.clear();
        for key in &self.order {
            let index = (key & ((1 << 30) - 1)) as usize;
            let (solid, (stage, mesh, texture), start) =
                (&space.solids[index], self.kinds[index], self.instances.len());
            let [x, y, z] = solid.instance.rows.map(|row| vec3(row[0], row[1], row[2]));
            let mirrored = if x.dot(y.cross(z)) < 0.0 { MeshInstance::MIRRORED } else { 0 };
            self.instances.push(MeshInstance { flags: solid.instance.flags | mirrored, ..solid.instance });
            let first_morphed = morph(solid, &space.weights[solid.weights.clone()], &mut self.morphed);
            match self.draws.last_mut() {
                Some(last)
                    if (last.stage, last.mesh, last.texture, last.first_morphed)
                        == (stage, mesh, texture, first_morphed) =>
                {
                    last.instances.end += 1
                }
                _ => {
                    self.draws.push(Draw { stage, mesh, texture, first_morphed, instances: start..start + 1 })
                }
            }
        }
    }
}

/// The bits of a positive float rise with it.
fn far_first(instance: &MeshInstance, lens: Lens) -> u32 {
    let [x, y, z, offset] = lens.rows[2];
    !(vec3(x, y, z).dot(instance.rows.map(|row| row[3]).into()) + offset).max(f32::MIN_POSITIVE).to_bits()
}

/// Morphs on the CPU: a face has hundreds of targets, of which a few are in use and each moves few vertices.
fn morph(solid: &Solid, weights: &[(u32, f32)], morphed: &mut Vec<Vertex>) -> Option<usize> {
    let (Form::Mesh(mesh), false) = (&solid.form, weights.is_empty()) else { return None };
    let (geometry, first) = (mesh.geometry(), morphed.len());
    morphed.extend_from_slice(&geometry.vertices);
    for &(target, weight) in weights {
        for shift in geometry.morphs.get(target as usize).into_iter().flatten() {
            let vertex = &mut morphed[first + shift.vertex as usize];
            vertex.position = (Vec3::from(vertex.position) + shift.position * weight).into();
            vertex.normal = (Vec3::from(vertex.normal) + shift.normal * weight).into();
        }
    }
    Some(first)
}
