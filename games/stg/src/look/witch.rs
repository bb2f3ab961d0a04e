//! The default witch and her broom. She faces +z, as an avatar does, with her chest at the origin.

use super::parts::{blob, leaning, limb, pair, spun, star};
use hotarubi_core::prelude::*;

const SKIN: Color = Color::hex(0xffdcc8);
const HAIR: Color = Color::hex(0xffb3dc);
const CLOTH: Color = Color::hex(0x7048e0);
const DARK: Color = Color::hex(0x3d2c96);
const FRILL: Color = Color::hex(0xf2ecff);
const RIBBON: Color = Color::hex(0xff4f9e);

/// Where a rider's hips go.
pub const SEAT: Vec3 = vec3(0.0, -0.36, -0.08);
const NECK: Vec3 = vec3(0.0, 0.2, 0.04);
/// The middle of her head, from her neck.
const HEAD: Vec3 = vec3(0.0, 0.27, 0.03);
/// The broom's handle is at this height.
const HANDLE: f32 = -0.5;

/// A witch on a broom, about two and a half units tall, made of meshes.
pub struct Witch {
    body: Mesh,
    /// These three are about her neck.
    head: Mesh,
    eyes: Mesh,
    cape: Mesh,
    /// These two are about the brim's middle.
    hat: Mesh,
    hat_band: Mesh,
    /// The left of each, about where it hangs from.
    pigtail: Mesh,
    shin: Mesh,
    star: Mesh,
    broom: Mesh,
    bristles: Mesh,
}

impl Default for Witch {
    fn default() -> Self {
        let brim =
            [vec2(0.0, -0.01), vec2(0.66, -0.06), vec2(0.67, -0.04), vec2(0.45, 0.02), vec2(0.28, 0.05)];
        let peak = [
            (vec3(0.0, 0.3, 0.0), 0.19),
            (vec3(0.03, 0.56, -0.05), 0.11),
            (vec3(0.15, 0.7, -0.15), 0.06),
            (vec3(0.33, 0.64, -0.24), 0.015),
        ];
        let pigtail = [
            (Vec3::ZERO, 0.06),
            (vec3(0.1, -0.14, -0.16), 0.125),
            (vec3(0.17, -0.27, -0.42), 0.095),
            (vec3(0.26, -0.24, -0.74), 0.01),
        ];
        let handle = [
            (vec3(0.0, HANDLE, -0.7), 0.04),
            (vec3(0.0, HANDLE, 0.45), 0.04),
            (vec3(0.0, HANDLE + 0.1, 0.95), 0.035),
            (vec3(0.0, HANDLE + 0.22, 1.15), 0.045),
        ];
        Self {
            body: body(),
            head: head(),
            eyes: eyes(),
            cape: cape(),
            hat: Mesh::join(&[
                spun(Vec3::ZERO, &brim, CLOTH),
                spun(Vec3::ZERO, &[vec2(0.3, 0.03), vec2(0.19, 0.33)], CLOTH),
                limb(&peak, CLOTH),
            ]),
            hat_band: Mesh::join(&[
                spun(Vec3::ZERO, &[vec2(0.31, 0.05), vec2(0.275, 0.14)], RIBBON),
                spun(Vec3::ZERO, &[vec2(0.665, -0.068), vec2(0.68, -0.05), vec2(0.665, -0.032)], CYAN),
            ]),
            pigtail: Mesh::join(&[
                limb(&pigtail, HAIR),
                blob(vec3(0.02, -0.02, -0.03), Vec3::splat(0.075), CYAN),
            ]),
            shin: Mesh::join(&[
                limb(&[(Vec3::ZERO, 0.072), (vec3(0.0, -0.2, -0.1), 0.058)], FRILL),
                limb(
                    &[
                        (vec3(0.0, -0.19, -0.095), 0.075),
                        (vec3(0.0, -0.35, -0.18), 0.066),
                        (vec3(0.0, -0.44, -0.05), 0.04),
                    ],
                    DARK,
                ),
            ]),
            star: star(0.11),
            broom: Mesh::join(&[
                limb(&handle, Color::hex(0xb9793f)),
                limb(&[(vec3(0.0, HANDLE, -0.66), 0.085), (vec3(0.0, HANDLE, -0.74), 0.095)], RIBBON),
            ]),
            bristles: bristles(),
        }
    }
}

fn body() -> Mesh {
    let waist = vec3(0.0, 0.0, -0.06);
    let skirt = [vec2(0.0, -0.4), vec2(0.4, -0.44), vec2(0.4, -0.44), vec2(0.31, -0.28), vec2(0.15, -0.12)];
    let hem = (0..14).map(|step| {
        let way = Vec2::from_angle(TAU * step as f32 / 14.0) * 0.37;
        blob(waist + vec3(way.x, -0.45, way.y), vec3(0.09, 0.04, 0.09), FRILL)
    });
    let sleeve =
        [(vec3(0.15, 0.1, 0.03), 0.075), (vec3(0.2, -0.1, 0.2), 0.06), (vec3(0.1, -0.29, 0.42), 0.08)];
    let parts = [
        limb(&[(vec3(0.0, -0.17, -0.05), 0.15), (vec3(0.0, 0.06, 0.02), 0.145)], DARK),
        spun(waist, &skirt, DARK),
        pair(limb(&sleeve, CLOTH)),
        pair(blob(vec3(0.05, -0.39, 0.5), Vec3::splat(0.06), SKIN)),
        pair(limb(&[(vec3(0.1, -0.4, 0.0), 0.09), (vec3(0.19, -0.52, 0.3), 0.074)], SKIN)),
        pair(leaning(vec3(0.07, 0.1, 0.16), vec3(0.075, 0.045, 0.03), Quat::from_rotation_z(-0.3), RIBBON)),
    ];
    Mesh::join(&hem.chain(parts).collect::<Vec<_>>())
}

fn head() -> Mesh {
    let fringe = [-2.0, -1.0, 0.0, 1.0, 2.0f32].map(|step| {
        let turn = Quat::from_rotation_y(0.42 * step);
        let tuft = turn * Quat::from_rotation_x(-0.4) * Quat::from_rotation_z(0.12 * step);
        leaning(HEAD + turn * vec3(0.0, 0.14, 0.235), vec3(0.075, 0.125, 0.05), tuft, HAIR)
    });
    Mesh::join(&[
        blob(HEAD, vec3(0.29, 0.265, 0.275), SKIN),
        blob(HEAD + vec3(0.0, 0.03, -0.075), vec3(0.325, 0.3, 0.3), HAIR),
        Mesh::join(&fringe),
        pair(blob(HEAD + vec3(0.265, -0.09, 0.1), vec3(0.055, 0.21, 0.07), HAIR)),
        pair(leaning(
            HEAD + vec3(0.17, -0.115, 0.186),
            vec3(0.045, 0.022, 0.012),
            Quat::from_rotation_y(0.7),
            Color::hex(0xff9aa8),
        )),
        blob(HEAD + vec3(0.0, -0.14, 0.228), vec3(0.028, 0.016, 0.012), Color::hex(0xc2405e)),
    ])
}

/// About their own height, so that a blink is a squeeze.
fn eyes() -> Mesh {
    let on_face = |shift: Vec3, radii, color| {
        let turn = Quat::from_rotation_y(0.42);
        leaning(HEAD.with_y(0.0) + turn * (Vec3::Z * 0.266 + shift), radii, turn, color)
    };
    pair(Mesh::join(&[
        on_face(Vec3::ZERO, vec3(0.05, 0.068, 0.016), Color::hex(0x241a5c)),
        on_face(vec3(0.0, -0.022, 0.008), vec3(0.034, 0.036, 0.012), SKY),
        on_face(vec3(0.012, 0.024, 0.014), vec3(0.016, 0.018, 0.008), WHITE),
    ]))
}

/// A fan from her neck, with a pointed edge.
fn cape() -> Mesh {
    let rim = (0..=8).map(|step| {
        let (way, long) = (Vec2::from_angle(PI * step as f32 / 8.0), if step % 2 == 0 { 1.0 } else { 0.8 });
        vec3(0.5 * way.x, -0.42 + 0.12 * way.y, -0.22 - 0.5 * way.y) * long
    });
    let points: Vec<_> = rim.chain([vec3(0.0, 0.04, -0.08)]).collect();
    Mesh::new(&points, &(0..8).map(|step| [step, step + 1, 9]).collect::<Vec<_>>()).painted(CLOTH)
}

fn bristles() -> Mesh {
    let tufts = (0..9).map(|step| {
        let way = if step == 8 { Vec2::ZERO } else { Vec2::from_angle(TAU * step as f32 / 8.0) };
        let at = |spread: f32, z: f32| (way * spread + Vec2::Y * HANDLE).extend(z);
        let color = if step % 2 == 0 { GOLD } else { Color::hex(0xe8a23a) };
        limb(&[(at(0.04, -0.76), 0.04), (at(0.13, -1.02), 0.075), (at(0.15, -1.42), 0.008)], color)
    });
    Mesh::join(&tufts.collect::<Vec<_>>())
}

/// How shut a rider's eyes are, from 0 to 1.
pub fn blink(seconds: f32) -> f32 {
    (1.0 - (seconds % 3.7 - 3.5).abs() / 0.09).max(0.0)
}

impl Witch {
    /// The light that she is meant to be seen in.
    pub fn sun() -> Sun {
        Sun::new(vec3(0.35, 0.6, 0.9), Color::hex(0xd6ccc0))
            .ambient(Color::hex(0xb0a2cc))
            .rim(Color::hex(0x3a86b0))
    }

    /// Draws her idling, after [`Frame::camera3d`].
    pub fn draw(&self, frame: &mut Frame, transform: Mat4) {
        let (time, root) = (frame.time(), self.broom(frame, transform));
        let hinge = |at: Vec3, turn: Quat| Mat4::from_rotation_translation(turn, at);
        let head = root
            * hinge(
                NECK,
                Quat::from_rotation_y(0.14 * sin(0.7 * time)) * Quat::from_rotation_z(0.06 * sin(1.1 * time)),
            );
        let hat =
            head * hinge(HEAD + vec3(0.0, 0.22, -0.05), Quat::from_rotation_x(-0.3 + 0.03 * sin(4.0 * time)));
        let eyes = Mat4::from_translation(Vec3::Y * (HEAD.y - 0.035))
            * Mat4::from_scale(vec3(1.0, 1.0 - 0.9 * blink(time), 1.0));
        let flutter = Quat::from_rotation_x(0.2 + 0.1 * sin(9.0 * time))
            * Quat::from_rotation_z(0.07 * sin(6.3 * time));
        let mut lit = |mesh, transform| _ = frame.mesh(mesh, Vec3::ZERO, WHITE).transform(transform).lit();
        lit(&self.body, root);
        lit(&self.head, head);
        lit(&self.hat, hat);
        lit(&self.cape, root * hinge(NECK, flutter));
        for side in [-1.0, 1.0] {
            let (mirror, beat) = (Mat4::from_scale(vec3(side, 1.0, 1.0)), 5.0 * time + side);
            let swing = Quat::from_rotation_x(0.16 * sin(beat))
                * Quat::from_rotation_y(-0.15 + 0.12 * cos(0.8 * beat));
            lit(&self.pigtail, head * mirror * hinge(HEAD + vec3(0.27, -0.02, -0.17), swing));
            lit(
                &self.shin,
                root * mirror
                    * hinge(vec3(0.19, -0.52, 0.3), Quat::from_rotation_x(0.22 * side * sin(2.2 * time))),
            );
        }
        frame.mesh(&self.eyes, Vec3::ZERO, WHITE).transform(head * eyes);
        frame.mesh(&self.hat_band, Vec3::ZERO, WHITE).transform(hat).glow(0.5);
        let charm = hinge(vec3(0.35, 0.53, -0.25), Quat::from_rotation_y(2.0 * time));
        frame.mesh(&self.star, Vec3::ZERO, GOLD).transform(hat * charm).glow(1.5);
    }

    /// Draws the broom alone, and returns `transform` as its bobbing leaves it.
    pub(super) fn broom(&self, frame: &mut Frame, transform: Mat4) -> Mat4 {
        let time = frame.time();
        let bob = Mat4::from_rotation_translation(
            Quat::from_rotation_x(0.035 * cos(2.0 * time)),
            Vec3::Y * 0.06 * sin(2.0 * time),
        );
        let root = transform * bob;
        frame.mesh(&self.broom, Vec3::ZERO, WHITE).transform(root).lit();
        frame.mesh(&self.bristles, Vec3::ZERO, WHITE).transform(root).lit().glow(0.25);
        for index in 0..14 {
            let mut rng = Rng::new(index);
            let age = (0.9 * time + index as f32 / 14.0).fract();
            let at = (rng.direction() * (0.1 + 0.3 * age) + Vec2::Y * HANDLE).extend(-1.3 - 1.7 * age);
            let spin = Quat::from_rotation_y(3.0 * time + rng.range(0.0..TAU));
            let place =
                root * Mat4::from_scale_rotation_translation(Vec3::splat(0.6 * (1.0 - age)), spin, at);
            frame
                .mesh(&self.star, Vec3::ZERO, [GOLD, CYAN, PINK][index as usize % 3])
                .transform(place)
                .glow(2.0);
        }
        root
    }
}
