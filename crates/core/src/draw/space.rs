//! A frame's 3D scene as the renderer reads it.

use crate::art::{Camera3d, Lens, Mesh, Sun, Texture};
use crate::math::pow;
use crate::state::reuse;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2};
use std::ops::Range;

/// Joints in one frame, over all its models.
pub const MAX_FRAME_JOINTS: usize = 16_384;
/// Morph targets in use in one frame.
const MAX_WEIGHTS: usize = 4_096;

/// One copy of a mesh in an instanced draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[allow(missing_docs)]
pub struct MeshInstance {
    /// From the mesh's space to the world.
    pub rows: [[f32; 4]; 3],
    /// sRGB, with opacity.
    pub color: [f32; 4],
    /// Where the texture coordinates' x and y axes go.
    pub uv_axes: [f32; 4],
    pub uv_offset: [f32; 2],
    /// What is less opaque than this is cut away.
    pub cutoff: f32,
    /// The width of the wireframe that is drawn instead of the faces, in logical pixels, or 0.
    pub wire: f32,
    /// Linear light that is added.
    pub emission: [f32; 3],
    pub glow: f32,
    pub flags: u32,
    /// An index into [`Space::joints`].
    pub first_joint: u32,
}

/// `mesh.wgsl` has the same bits.
#[allow(missing_docs)]
impl MeshInstance {
    pub const LIT: u32 = 1;
    pub const ADDITIVE: u32 = 2;
    /// The opacity of its texture and vertices counts.
    pub const BLENDED: u32 = 4;
    /// It fades from its middle outward.
    pub const SOFT: u32 = 8;
    pub const ONE_SIDED: u32 = 16;
    pub const SKINNED: u32 = 32;
    /// It hides what is behind, though it is blended.
    pub const WRITES_DEPTH: u32 = 64;
    /// Its transform turns it inside out.
    pub const MIRRORED: u32 = 128;

    /// Opaque, unlit and at the origin.
    pub fn new(color: [f32; 4]) -> Self {
        Self { rows: rows(Mat4::IDENTITY), color, uv_axes: [1.0, 0.0, 0.0, 1.0], ..Self::default() }
    }
}

/// The top three rows of an affine transform.
pub fn rows(transform: Mat4) -> [[f32; 4]; 3] {
    [0, 1, 2].map(|row| transform.row(row).into())
}

/// Linear light as an sRGB value.
pub fn to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * pow(linear, 1.0 / 2.4) - 0.055 }
}

/// What a [`Solid`] is made of.
#[derive(Clone, Debug, Default)]
pub enum Form {
    /// A mesh.
    Mesh(Mesh),
    /// The square from -1 to 1 in x and y.
    #[default]
    Square,
    /// The line from the origin to 1 in x.
    Line,
}

/// Something to draw in 3D.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct Solid {
    pub form: Form,
    pub texture: Option<Texture>,
    pub instance: MeshInstance,
    /// A range of [`Space::weights`].
    pub weights: Range<usize>,
}

/// The 3D part of one picture.
#[derive(Default)]
pub struct Space {
    pub(crate) camera: Option<Camera3d>,
    pub(super) sun: Option<Sun>,
    /// The depths at which things start to fade, and are gone.
    pub fog: Option<[f32; 2]>,
    /// In the order given.
    pub solids: Vec<Solid>,
    /// The joints of every skinned mesh.
    pub joints: Vec<[[f32; 4]; 3]>,
    /// Each morph target in use, and its weight.
    pub weights: Vec<(u32, f32)>,
    /// Takes the styling of whatever did not fit.
    pub(super) overflow: Solid,
}

impl Space {
    pub(crate) fn new(max_meshes: usize, mut old: Self) -> Self {
        Self {
            solids: reuse(&mut old.solids, max_meshes),
            joints: reuse(&mut old.joints, MAX_FRAME_JOINTS),
            weights: reuse(&mut old.weights, MAX_WEIGHTS),
            ..Self::default()
        }
    }

    pub(crate) fn clear(&mut self) {
        (self.camera, self.sun, self.fog) = (None, None, None);
        self.solids.clear();
        self.joints.clear();
        self.weights.clear();
    }

    /// `None` in a picture with no 3D.
    pub fn lens(&self, screen: Vec2) -> Option<Lens> {
        Some(self.camera?.lens(screen))
    }

    /// The way to the sun as the camera sees it, then the sun's, the shade's and the rim's colours in sRGB.
    pub fn lighting(&self) -> Option<[[f32; 4]; 4]> {
        let Sun { toward, color, ambient, rim } = self.sun?;
        let toward = self.camera?.to_view(toward).extend(0.0).into();
        Some([toward, color.to_array(), ambient.to_array(), rim.to_array()])
    }
}
