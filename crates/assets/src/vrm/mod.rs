//! VRM avatars. Whichever version one is saved in, it faces +z with its left along +x, as in 1.0.

mod bone;
mod legacy;

pub use bone::{Bone, Motion};

use crate::gltf::Outcome;
use crate::gltf::document::{Document, Field};
use crate::{AssetError, Decode, Files, Model, Pose};
use hotarubi_core::math::PI;
use hotarubi_core::{Frame, Mat4, Quat, Vec3};
use serde_json::Value;
use std::ops::{Deref, DerefMut};

/// The links between expressions and morph targets that are kept. A face that tracks its owner's has hundreds.
const MAX_BINDS: usize = 20_000;

#[derive(Clone, Copy)]
struct Joint {
    node: usize,
    /// Its parent's rotation at rest, in the avatar's space.
    frame: Quat,
    at: Vec3,
}

/// One morph target of an expression.
struct Bind<Name> {
    expression: Name,
    node: usize,
    target: usize,
    weight: f32,
}

/// A humanoid model, from a VRM 0.x or 1.0 file. MToon shows as its base colour; hair and cloth do not swing.
pub struct Avatar {
    model: Model,
    /// By [`Bone`].
    joints: Vec<Option<Joint>>,
    binds: Vec<Bind<String>>,
}

impl Decode for Avatar {
    fn decode(path: &str, files: &Files) -> Result<Self, AssetError> {
        let document = Document::read(path, files.read(path)?, files);
        document.and_then(|document| Self::build(&document)).map_err(|cause| AssetError::new(path, cause))
    }
}

impl Avatar {
    fn build(document: &Document) -> Outcome<Self> {
        let (new, old) = (&document.json["extensions"]["VRMC_vrm"], &document.json["extensions"]["VRM"]);
        let mut materials = document.materials();
        let (root, bones, binds) = if new.is_object() {
            let bones =
                entries(&new["humanoid"]["humanBones"]).map(|(name, bone)| (name.as_str(), &bone["node"]));
            (Mat4::IDENTITY, bones.collect(), binds(&new["expressions"]))
        } else if old.is_object() {
            materials.iter_mut().zip(old["materialProperties"].list()).for_each(legacy::restyle);
            (Mat4::from_rotation_y(PI), legacy::bones(old), legacy::binds(old, &document.json["nodes"]))
        } else {
            return Err("it is a glTF model, but not a VRM avatar".into());
        };
        let (model, mut joints) = (Model::build(document, materials, root)?, vec![None; bone::NAMES.len()]);
        for (name, node) in bones {
            // Old exporters list the bones that an avatar lacks, with node -1.
            let known = bone::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
            if let Some(bone) = known.filter(|&bone| node.whole().is_some() && joints[bone].is_none()) {
                let node = document.index("nodes", node)?;
                let parent = model.nodes[node].parent.map_or(root, |parent| model.rest_place(parent));
                let (frame, at) =
                    (parent.to_scale_rotation_translation().1, model.rest_place(node).w_axis.truncate());
                joints[bone] = Some(Joint { node, frame, at });
            }
        }
        if joints[Bone::Hips as usize].is_none() {
            return Err("its humanoid has no hips".into());
        }
        // Names are cut, or one long one with many binds could take any amount of memory.
        let own = |Bind { expression, node, target, weight }: Bind<&str>| Bind {
            expression: expression.chars().take(64).collect(),
            node,
            target,
            weight,
        };
        Ok(Self { model, joints, binds: binds.into_iter().map(own).collect() })
    }

    /// Its bounds and animations.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Where a bone is in the T-pose. Every avatar has hips.
    pub fn rest_position(&self, bone: Bone) -> Option<Vec3> {
        self.joints[bone as usize].map(|joint| joint.at)
    }

    /// Draws it, in whatever pose `pose` makes of its T-pose. This allocates nothing.
    pub fn draw(&self, frame: &mut Frame, transform: Mat4, pose: impl FnOnce(&mut Body)) {
        self.model.draw(frame, transform, |inner| pose(&mut Body { avatar: self, pose: inner }));
    }
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn binds(expressions: &Value) -> Vec<Bind<&str>> {
    let mut binds = Vec::new();
    for (expression, json) in entries(&expressions["preset"]).chain(entries(&expressions["custom"])) {
        for bind in json["morphTargetBinds"].list().iter().take(MAX_BINDS - binds.len()) {
            if let Some((node, target)) = bind["node"].whole().zip(bind["index"].whole()) {
                binds.push(Bind {
                    expression: expression.as_str(),
                    node,
                    target,
                    weight: bind["weight"].number(1.0),
                });
            }
        }
    }
    binds
}

/// An avatar's pose for one draw. It is a [`Pose`] too. Bones and expressions that it lacks change nothing.
pub struct Body<'a, 'b> {
    avatar: &'a Avatar,
    pose: &'a mut Pose<'b>,
}

impl Body<'_, '_> {
    /// Turns a bone, and all that hangs from it. The axes are the avatar's own in its T-pose, carried along by
    /// the bones above, so that one rotation means the same on any rig.
    pub fn turn(&mut self, bone: Bone, rotation: Quat) {
        if let Some(Joint { node, frame, .. }) = self.avatar.joints[bone as usize] {
            let local = &mut self.pose.locals[node].rotation;
            *local = frame.inverse() * rotation * frame * *local;
        }
    }

    /// Turns the bones as `motion` has them, `seconds` in.
    pub fn perform(&mut self, motion: &Motion, seconds: f32) {
        motion.at(seconds).for_each(|(bone, rotation)| self.turn(bone, rotation));
    }

    /// Adds an expression's morph targets, by an amount from 0 to 1. Presets go by their VRM 1.0 names, such
    /// as `blink`, `happy` and `aa`.
    pub fn express(&mut self, expression: &str, amount: f32) {
        for bind in self.avatar.binds.iter().filter(|bind| bind.expression == expression) {
            let node = self.avatar.model.nodes.get(bind.node);
            if let Some(place) = node.and_then(|node| node.weights.clone().nth(bind.target)) {
                self.pose.weights[place] += bind.weight * amount;
            }
        }
    }

    /// Where a bone is in the pose so far, in the avatar's space.
    pub fn position(&self, bone: Bone) -> Option<Vec3> {
        self.avatar.joints[bone as usize].map(|joint| self.pose.place_of(joint.node).w_axis.truncate())
    }
}

impl<'b> Deref for Body<'_, 'b> {
    type Target = Pose<'b>;

    fn deref(&self) -> &Self::Target {
        self.pose
    }
}

impl DerefMut for Body<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.pose
    }
}
