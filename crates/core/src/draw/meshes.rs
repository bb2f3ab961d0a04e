//! Drawing in 3D.

use super::frame::Frame;
use super::list::{Item, Plane};
use super::space::{Form, MeshInstance, Solid, rows};
use crate::art::{Camera3d, Color, Mesh, Sun, Texture};
use glam::{Mat4, Quat, Vec2, Vec3, Vec4};

/// Styles what was just drawn in 3D. It can be ignored.
pub struct MeshStyle<'a> {
    solid: &'a mut Solid,
    hit_flash: f32,
}

impl MeshStyle<'_> {
    /// Turns it about its own origin.
    pub fn rotate(self, rotation: Quat) -> Self {
        self.transform(Mat4::from_quat(rotation))
    }

    /// Enlarges it.
    pub fn scale(self, factor: f32) -> Self {
        self.stretch(Vec3::splat(factor))
    }

    /// Enlarges it along each of its own axes.
    pub fn stretch(self, factors: Vec3) -> Self {
        self.transform(Mat4::from_scale(factors))
    }

    /// Moves, turns or scales it in its own space, as the calls before have left that.
    pub fn transform(self, transform: Mat4) -> Self {
        let rows = &mut self.solid.instance.rows;
        *rows = rows.map(|row| transform.transpose_mul_vec4(row.into()).into());
        self
    }

    /// Draws its edges instead of its faces, `width` logical pixels wide at any distance.
    pub fn wire(self, width: f32) -> Self {
        self.solid.instance.wire = width.max(f32::MIN_POSITIVE);
        self
    }

    /// Makes it shine. 1 is a neon tube; 3 burns white.
    pub fn glow(self, strength: f32) -> Self {
        self.solid.instance.glow = strength.max(0.0);
        self
    }

    /// Adds its light to what is behind, instead of covering that.
    pub fn additive(self) -> Self {
        self.solid.instance.flags |= MeshInstance::ADDITIVE;
        self
    }

    /// Shades it by the frame's [`Sun`], if there is one.
    pub fn lit(self) -> Self {
        self.solid.instance.flags |= MeshInstance::LIT;
        self
    }

    /// Paints it with a picture, times its colour. Where that is under half opaque, a mesh has holes.
    pub fn texture(self, texture: &Texture) -> Self {
        let instance = &mut self.solid.instance;
        instance.flags &= !MeshInstance::SOFT;
        instance.cutoff = if instance.flags & MeshInstance::BLENDED == 0 { 0.5 } else { 0.0 };
        self.solid.texture = Some(texture.clone());
        self
    }

    /// Whitens it by an amount from 0 to 1, such as `frame.now(flash)`.
    pub fn flash(self, amount: f32) -> Self {
        self.solid.instance.emission = [amount * self.hit_flash; 3];
        self
    }
}

impl Frame {
    /// Gives the picture a 3D scene, in front of any background and behind everything else in 2D. Call it
    /// before drawing in 3D. The web build needs the `3d` feature of `hotarubi`.
    pub fn camera3d(&mut self, camera: Camera3d) {
        if self.list.space.camera.replace(camera).is_none() {
            let entry = self.add(Item::Space, true);
            (entry.plane, entry.layer) = (Plane::Scene, i8::MIN + 1);
        }
    }

    /// Fades the 3D scene into whatever is behind it, between two distances ahead of the camera.
    pub fn fog(&mut self, start: f32, end: f32) {
        self.list.space.fog = Some([start, end]);
    }

    /// Lights the meshes that are [`lit`](MeshStyle::lit), and models.
    pub fn sun(&mut self, sun: Sun) {
        self.list.space.sun = Some(sun);
    }

    /// A solid, unlit mesh with its origin at `at`. Copies of one mesh go to the GPU as one draw, unless
    /// their colour is see-through: those are drawn from back to front.
    pub fn mesh(&mut self, mesh: &Mesh, at: Vec3, color: Color) -> MeshStyle<'_> {
        self.form(Form::Mesh(mesh.clone()), Mat4::from_translation(at), color, 0)
    }

    /// A line, `width` logical pixels wide at any distance.
    pub fn line3d(&mut self, from: Vec3, to: Vec3, width: f32, color: Color) -> MeshStyle<'_> {
        let transform = Mat4::from_cols((to - from).extend(0.0), Vec4::ZERO, Vec4::ZERO, from.extend(1.0));
        self.form(Form::Line, transform, color, 0).wire(width)
    }

    /// A rectangle that faces the camera: a soft blot, until it is given a [`texture`](MeshStyle::texture).
    pub fn billboard(&mut self, at: Vec3, size: Vec2, color: Color) -> MeshStyle<'_> {
        let [right, up, forward] = self.needed_camera().axes().map(|axis| axis.extend(0.0));
        let transform = Mat4::from_cols(right * size.x / 2.0, up * size.y / 2.0, -forward, at.extend(1.0));
        self.form(Form::Square, transform, color, MeshInstance::BLENDED | MeshInstance::SOFT)
    }

    /// A soft ball of light.
    pub fn light3d(&mut self, at: Vec3, radius: f32, color: Color) -> MeshStyle<'_> {
        self.billboard(at, Vec2::splat(2.0 * radius), color).additive()
    }

    /// Lists a skin's joints, and gives the index of the first if there is room. This is not a stable interface.
    #[doc(hidden)]
    pub fn add_joints(&mut self, joints: &mut dyn ExactSizeIterator<Item = Mat4>) -> Option<u32> {
        let listed = &mut self.list.space.joints;
        let first = (listed.len() + joints.len() <= listed.capacity()).then_some(listed.len())?;
        listed.extend(joints.map(rows));
        Some(first as u32)
    }

    /// Lists a part of a model, with a weight for each of its morph targets. This is not a stable interface.
    #[doc(hidden)]
    pub fn add_solid(&mut self, mut solid: Solid, weights: &[f32]) -> MeshStyle<'_> {
        let _ = self.needed_camera();
        let space = &mut self.list.space;
        let (first, room) = (space.weights.len(), space.weights.capacity() - space.weights.len());
        space
            .weights
            .extend((0..).zip(weights.iter().copied()).filter(|(_, weight)| weight.abs() > 1e-4).take(room));
        solid.weights = first..space.weights.len();
        let solid = if space.solids.len() < space.solids.capacity() {
            space.solids.push_mut(solid)
        } else {
            space.overflow = solid;
            &mut space.overflow
        };
        MeshStyle { solid, hit_flash: self.list.hit_flash }
    }

    fn form(&mut self, form: Form, transform: Mat4, color: Color, flags: u32) -> MeshStyle<'_> {
        let instance = MeshInstance { rows: rows(transform), flags, ..MeshInstance::new(color.to_array()) };
        self.add_solid(Solid { form, instance, ..Solid::default() }, &[])
    }

    fn needed_camera(&self) -> &Camera3d {
        self.list.space.camera.as_ref().expect("call Frame::camera3d before drawing in 3D")
    }
}
