//! A player's own avatar, sat on the witch's broom.

use super::witch::{SEAT, Witch, blink};
use hotarubi_assets::{Avatar, Bone, Motion};
use hotarubi_core::prelude::*;

/// How tall any avatar is made, standing.
const HEIGHT: f32 = 2.4;

/// Astride, leaning on the handle, with swinging feet.
pub fn riding() -> Motion {
    let (pitch, yaw, roll) = (Quat::from_rotation_x, Quat::from_rotation_y, Quat::from_rotation_z);
    let sides = [
        (
            1.0,
            [Bone::LeftUpperArm, Bone::LeftLowerArm, Bone::LeftUpperLeg, Bone::LeftLowerLeg, Bone::LeftFoot],
        ),
        (
            -1.0,
            [
                Bone::RightUpperArm,
                Bone::RightLowerArm,
                Bone::RightUpperLeg,
                Bone::RightLowerLeg,
                Bone::RightFoot,
            ],
        ),
    ];
    let trunk = Motion::new(3.2)
        .track(Bone::Spine, &[pitch(0.3), pitch(0.36)])
        .track(Bone::Head, &[pitch(-0.28) * yaw(0.15), pitch(-0.32) * yaw(-0.15)]);
    sides.into_iter().fold(trunk, |motion, (side, [arm, forearm, thigh, shin, foot])| {
        motion
            .track(arm, &[pitch(-0.75) * roll(-1.5 * side)])
            .track(forearm, &[roll(-0.35 * side) * yaw(-0.3 * side)])
            .track(thigh, &[yaw(0.2 * side) * pitch(-1.05)])
            .track(shin, &[pitch(1.4 + 0.2 * side), pitch(1.4 - 0.2 * side)])
            .track(foot, &[pitch(0.4)])
    })
}

pub fn draw(avatar: &Avatar, riding: &Motion, witch: &Witch, frame: &mut Frame, transform: Mat4) {
    let (time, root, (min, max)) = (frame.time(), witch.broom(frame, transform), avatar.model().bounds());
    // Arms in the T-pose span about a figure's height. One that is far wider is fitted by its width.
    let size = (max - min) * vec3(0.7, 1.0, 0.7);
    let fit = Mat4::from_scale(Vec3::splat(HEIGHT / size.max_element().max(1e-3)));
    let hips = avatar.rest_position(Bone::Hips).unwrap_or_default();
    avatar.draw(frame, root * Mat4::from_translation(SEAT) * fit * Mat4::from_translation(-hips), |body| {
        body.perform(riding, time);
        body.express("blink", blink(time));
    });
}
