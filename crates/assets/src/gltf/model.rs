//! A loaded model, and posing and drawing it.

use super::clip::Clip;
use super::material::Material;
use hotarubi_core::host::{Form, MeshInstance, Solid, rows};
use hotarubi_core::{Color, Frame, Mat4, Mesh, Quat, Texture, Vec3};
use std::cell::RefCell;
use std::ops::Range;

/// The width of a primitive that is made of lines, in logical pixels.
const LINE_WIDTH: f32 = 1.5;

/// A node's transform within its parent.
#[derive(Clone, Copy)]
pub(crate) struct Local {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

pub(crate) struct Node {
    pub name: String,
    pub parent: Option<usize>,
    pub rest: Local,
    /// Where its mesh's morph targets lie in the model's weights.
    pub weights: Range<usize>,
}

/// Each joint's node, and its inverse bind matrix.
pub(super) type Skin = Vec<(usize, Mat4)>;

pub(super) struct Part {
    pub mesh: Mesh,
    pub material: usize,
    pub node: usize,
    pub skin: Option<usize>,
}

/// The memory for one pose, taken when the model is loaded.
#[derive(Default)]
pub(super) struct Scratch {
    locals: Vec<Local>,
    weights: Vec<f32>,
    worlds: Vec<Mat4>,
    /// Where each skin's joints went in the frame.
    first_joints: Vec<Option<u32>>,
}

/// The default scene of a glTF or GLB file, with its skins, morph targets and animations. A material shows
/// as its base colour, lit by the frame's sun unless it is an unlit one.
#[derive(Default)]
pub struct Model {
    pub(super) root: Mat4,
    pub(crate) nodes: Vec<Node>,
    /// Parents before their children.
    pub(super) order: Vec<usize>,
    pub(super) weights: Vec<f32>,
    pub(super) skins: Vec<Skin>,
    pub(super) parts: Vec<Part>,
    pub(super) materials: Vec<(Material, Option<Texture>)>,
    pub(super) clips: Vec<Clip>,
    pub(super) bounds: (Vec3, Vec3),
    pub(super) scratch: RefCell<Scratch>,
}

impl Model {
    /// The lowest and the highest corner of the box around it, at rest.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        self.bounds
    }

    /// Each animation's name and length in seconds. One with no name goes by its number, from "0".
    pub fn animations(&self) -> impl Iterator<Item = (&str, f32)> {
        self.clips.iter().map(|clip| (clip.name.as_str(), clip.seconds))
    }

    /// Draws it, in whatever pose `pose` makes of its rest pose. This allocates nothing, and one model can be
    /// drawn many times in a frame, each in its own pose.
    pub fn draw(&self, frame: &mut Frame, transform: Mat4, pose: impl FnOnce(&mut Pose)) {
        let scratch = &mut *self.scratch.borrow_mut();
        let mut posing = self.rest(scratch);
        pose(&mut posing);
        let tint = posing.tint;
        self.list(frame, transform, tint, scratch);
    }

    fn rest<'a>(&'a self, scratch: &'a mut Scratch) -> Pose<'a> {
        scratch.locals.clear();
        scratch.locals.extend(self.nodes.iter().map(|node| node.rest));
        scratch.weights.clone_from(&self.weights);
        Pose { model: self, locals: &mut scratch.locals, weights: &mut scratch.weights, tint: [1.0; 4] }
    }

    fn place_nodes(&self, Scratch { locals, worlds, .. }: &mut Scratch) {
        worlds.resize(self.nodes.len(), Mat4::IDENTITY);
        for &node in &self.order {
            worlds[node] =
                self.nodes[node].parent.map_or(self.root, |parent| worlds[parent]) * locals[node].matrix();
        }
    }

    fn list(&self, frame: &mut Frame, transform: Mat4, tint: [f32; 4], scratch: &mut Scratch) {
        self.place_nodes(scratch);
        let Scratch { weights, worlds, first_joints, .. } = scratch;
        for (skin, first) in self.skins.iter().zip(first_joints.iter_mut()) {
            *first = frame.add_joints(&mut skin.iter().map(|&(node, bind)| worlds[node] * bind));
        }
        for part in &self.parts {
            let (material, texture) = &self.materials[part.material];
            let mut instance = material.at(frame.time());
            instance.color = std::array::from_fn(|channel| instance.color[channel] * tint[channel]);
            instance.cutoff *= tint[3];
            instance.wire = if part.mesh.geometry().triangles.is_empty() { LINE_WIDTH } else { 0.0 };
            // The joints alone place a skinned mesh: its own node's transform does not count.
            instance.rows = rows(if part.skin.is_some() { transform } else { transform * worlds[part.node] });
            if let Some(skin) = part.skin {
                let Some(first) = first_joints[skin] else { continue };
                (instance.first_joint, instance.flags) = (first, instance.flags | MeshInstance::SKINNED);
            }
            let solid = Solid {
                form: Form::Mesh(part.mesh.clone()),
                texture: texture.clone(),
                instance,
                weights: 0..0,
            };
            frame.add_solid(solid, &weights[self.nodes[part.node].weights.clone()]);
        }
    }

    /// With its bounds, and its scratch memory.
    pub(super) fn measured(mut self) -> Self {
        let mut scratch = Scratch { first_joints: vec![None; self.skins.len()], ..Scratch::default() };
        self.rest(&mut scratch);
        self.place_nodes(&mut scratch);
        let (worlds, mut bounds) = (&scratch.worlds, (Vec3::MAX, Vec3::MIN));
        for part in &self.parts {
            for vertex in &part.mesh.geometry().vertices {
                let at = Vec3::from(vertex.position);
                let pull = |skin: &Skin, (joint, weight): (u16, u16)| {
                    let (node, bind) = &skin[usize::from(joint)];
                    worlds[*node].transform_point3(bind.transform_point3(at)) * f32::from(weight) / 65_535.0
                };
                let at = match part.skin {
                    Some(skin) => vertex
                        .joints
                        .into_iter()
                        .zip(vertex.weights)
                        .map(|bond| pull(&self.skins[skin], bond))
                        .sum(),
                    None => worlds[part.node].transform_point3(at),
                };
                bounds = (bounds.0.min(at), bounds.1.max(at));
            }
        }
        (self.bounds, self.scratch) = (bounds, scratch.into());
        self
    }
}

impl Local {
    fn matrix(self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

/// A model's pose for one draw. Names that the model does not have change nothing.
pub struct Pose<'a> {
    pub(crate) model: &'a Model,
    pub(crate) locals: &'a mut [Local],
    pub(crate) weights: &'a mut [f32],
    tint: [f32; 4],
}

impl Pose<'_> {
    /// Takes the pose of an animation `seconds` in. Past its end it loops; `seconds.min(length)` plays it once.
    pub fn play(&mut self, clip: &str, seconds: f32) {
        self.mix(clip, seconds, 1.0);
    }

    /// Moves `amount` of the way, from 0 to 1, to an animation's pose: for a crossfade.
    pub fn mix(&mut self, clip: &str, seconds: f32, amount: f32) {
        if let Some(clip) = self.model.clips.iter().find(|known| known.name == clip) {
            clip.apply(seconds, amount, &self.model.nodes, self.locals, self.weights);
        }
    }

    /// Turns a node, about its own axes.
    pub fn rotate(&mut self, node: &str, rotation: Quat) {
        if let Some(node) = self.find(node) {
            self.locals[node].rotation *= rotation;
        }
    }

    /// Sets the weight of one of the morph targets of a node's mesh.
    pub fn morph(&mut self, node: &str, target: usize, weight: f32) {
        if let Some(place) =
            self.find(node).and_then(|node| self.model.nodes[node].weights.clone().nth(target))
        {
            self.weights[place] = weight;
        }
    }

    /// Multiplies every colour.
    pub fn tint(&mut self, color: Color) {
        self.tint = color.to_array();
    }

    /// Where a node is in the pose so far, in the model's space: to hang something on it.
    pub fn place(&self, node: &str) -> Option<Mat4> {
        self.find(node).map(|node| self.place_of(node))
    }

    pub(crate) fn place_of(&self, node: usize) -> Mat4 {
        let line = std::iter::successors(Some(node), |&node| self.model.nodes[node].parent);
        self.model.root * line.fold(Mat4::IDENTITY, |below, node| self.locals[node].matrix() * below)
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.model.nodes.iter().position(|node| node.name == name)
    }
}

#[cfg(feature = "vrm")]
impl Model {
    /// Where a node is at rest, in the model's space.
    pub(crate) fn rest_place(&self, node: usize) -> Mat4 {
        self.rest(&mut self.scratch.borrow_mut()).place_of(node)
    }
}
