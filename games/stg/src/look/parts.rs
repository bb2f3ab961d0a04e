//! Rounded pieces to model with.

use hotarubi_core::prelude::*;

/// An egg with these radii.
pub fn blob(at: Vec3, radii: Vec3, color: Color) -> Mesh {
    leaning(at, radii, Quat::IDENTITY, color)
}

pub fn leaning(at: Vec3, radii: Vec3, turn: Quat, color: Color) -> Mesh {
    Mesh::sphere(1.0, 14).transformed(Mat4::from_scale_rotation_translation(radii, turn, at)).painted(color)
}

/// A tube through some points, each with its radius, with round joints.
pub fn limb(joints: &[(Vec3, f32)], color: Color) -> Mesh {
    let bones = joints.array_windows().map(|&[(from, start), (to, end)]| {
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
        let tube = Mesh::lathe(&[vec2(start, 0.0), vec2(end, from.distance(to))], 12);
        tube.transformed(Mat4::from_rotation_translation(turn, from))
    });
    let balls =
        joints.iter().map(|&(at, radius)| Mesh::sphere(radius, 12).transformed(Mat4::from_translation(at)));
    Mesh::join(&bones.chain(balls).collect::<Vec<_>>()).painted(color)
}

/// An outline of (radius, height) points, spun about an upright through `at`.
pub fn spun(at: Vec3, outline: &[Vec2], color: Color) -> Mesh {
    Mesh::lathe(outline, 24).transformed(Mat4::from_translation(at)).painted(color)
}

/// With its mirror image across x.
pub fn pair(mesh: Mesh) -> Mesh {
    Mesh::join(&[mesh.clone().transformed(Mat4::from_scale(vec3(-1.0, 1.0, 1.0))), mesh])
}

/// Five points, facing z.
pub fn star(radius: f32) -> Mesh {
    let rim = (0..10).map(|step| {
        let reach = if step % 2 == 0 { radius } else { 0.45 * radius };
        (Vec2::from_angle(PI / 2.0 + TAU * step as f32 / 10.0) * reach).extend(0.0)
    });
    let points: Vec<_> = rim.chain([Vec3::Z, Vec3::NEG_Z].map(|side| side * 0.35 * radius)).collect();
    let faces: Vec<_> =
        (0..10).flat_map(|step| [[step, (step + 1) % 10, 10], [(step + 1) % 10, step, 11]]).collect();
    Mesh::new(&points, &faces)
}
