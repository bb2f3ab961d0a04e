//! The bones that every avatar shares, and motions of them.

use hotarubi_core::Quat;
use hotarubi_core::math::{PI, cos};

macro_rules! bones {
    ($($name:ident)*) => {
        /// A bone of a humanoid, as VRM 1.0 names it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum Bone { $($name,)* }

        pub(super) const NAMES: &[&str] = &[$(stringify!($name),)*];
    };
}

bones! {
    Hips Spine Chest UpperChest Neck Head LeftEye RightEye Jaw
    LeftUpperLeg LeftLowerLeg LeftFoot LeftToes RightUpperLeg RightLowerLeg RightFoot RightToes
    LeftShoulder LeftUpperArm LeftLowerArm LeftHand RightShoulder RightUpperArm RightLowerArm RightHand
    LeftThumbMetacarpal LeftThumbProximal LeftThumbDistal
    LeftIndexProximal LeftIndexIntermediate LeftIndexDistal LeftMiddleProximal LeftMiddleIntermediate
    LeftMiddleDistal LeftRingProximal LeftRingIntermediate LeftRingDistal LeftLittleProximal
    LeftLittleIntermediate LeftLittleDistal
    RightThumbMetacarpal RightThumbProximal RightThumbDistal
    RightIndexProximal RightIndexIntermediate RightIndexDistal RightMiddleProximal RightMiddleIntermediate
    RightMiddleDistal RightRingProximal RightRingIntermediate RightRingDistal RightLittleProximal
    RightLittleIntermediate RightLittleDistal
}

/// A looping clip that any avatar can perform. Its rotations are as [`Body::turn`](crate::Body::turn) takes them.
#[derive(Clone, Debug)]
#[must_use]
pub struct Motion {
    seconds: f32,
    tracks: Vec<(Bone, Vec<Quat>)>,
}

impl Motion {
    /// One that moves nothing yet, and loops in `seconds`.
    pub fn new(seconds: f32) -> Self {
        Self { seconds, tracks: Vec::new() }
    }

    /// Eases a bone through `keys`, which are spread evenly over the loop, and back to the first. One key holds it.
    pub fn track(mut self, bone: Bone, keys: &[Quat]) -> Self {
        self.tracks.extend((!keys.is_empty()).then(|| (bone, keys.into())));
        self
    }

    pub(super) fn at(&self, seconds: f32) -> impl Iterator<Item = (Bone, Quat)> {
        let phase =
            Some((seconds / self.seconds).rem_euclid(1.0)).filter(|phase| phase.is_finite()).unwrap_or(0.0);
        self.tracks.iter().map(move |(bone, keys)| {
            let place = phase * keys.len() as f32;
            let [from, to] = [0, 1].map(|step| keys[(place as usize + step) % keys.len()]);
            (*bone, from.slerp(to, 0.5 - 0.5 * cos(PI * place.fract())))
        })
    }
}
