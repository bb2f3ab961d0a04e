//! Her rings, her orb and her shield.

use crate::player::Shield;
use crate::rules::Stg;
use crate::shot::{RANGE, Weapon};
use hotarubi_core::prelude::*;

pub const RING: Color = Color::hex(0x00ffff);
pub const ORB: Color = Color::hex(0xffd76a);

/// Each has a radius of 1.
pub struct Magic {
    ring: Mesh,
    ball: Mesh,
    cage: Mesh,
    /// The magic circle's two halves, which turn against each other.
    circle: [Mesh; 2],
}

impl Magic {
    pub fn new() -> Self {
        let turned = |mesh: Mesh, turns: f32| mesh.transformed(Mat4::from_rotation_z(TAU * turns));
        let runes = (0..18).map(|step| {
            let rune =
                Mesh::ring(0.055, 0.0, 3 + step % 3).transformed(Mat4::from_translation(Vec3::Y * 0.9));
            turned(rune, step as f32 / 18.0)
        });
        let rim: Vec<_> = runes.chain([Mesh::ring(1.0, 0.8, 48)]).collect();
        let triangle = Mesh::ring(0.8, 0.0, 3);
        let hexagram = [turned(triangle.clone(), 0.5), triangle, Mesh::ring(0.4, 0.0, 32)];
        Self {
            ring: Mesh::ring(1.0, 0.78, 28),
            ball: Mesh::sphere(1.0, 20),
            cage: Mesh::icosahedron(1.0),
            circle: [Mesh::join(&rim), Mesh::join(&hexagram)],
        }
    }

    /// She is drawn at `witch`.
    pub fn draw(&self, game: &Stg, witch: Vec2, frame: &mut Frame) {
        let player = &game.state.player;
        for shot in game.shots.iter() {
            let (at, radius) = (frame.now(shot.at), shot.weapon.radius());
            let fade = (at.z + RANGE) / 20.0;
            match shot.weapon {
                Weapon::Orb => self.orb(frame, at, radius * (0.4 - at.z / 8.0).min(1.0), ORB.alpha(fade)),
                Weapon::Ring => {
                    for (behind, strength) in [(0.0, 1.0f32), (1.2, 0.3), (2.4, 0.1)] {
                        let (at, color) =
                            (at.with_z((at.z + behind).min(0.0)), RING.alpha(fade).alpha(strength));
                        frame.mesh(&self.ring, at, color).scale(radius).additive().glow(2.0);
                    }
                }
            }
        }
        if let Some(part) = player.gathered() {
            self.charge(frame, (witch + Vec2::Y * 0.1).extend(-1.8), part);
        }
        if player.shield.is_up() {
            self.shield(frame, &player.shield, witch.extend(-1.3));
        }
    }

    fn orb(&self, frame: &mut Frame, at: Vec3, radius: f32, color: Color) {
        let turn = Quat::from_rotation_y(5.0 * frame.time()) * Quat::from_rotation_x(3.0 * frame.time());
        frame.mesh(&self.ball, at, color.alpha(0.5)).scale(0.62 * radius).additive().glow(1.5);
        frame.mesh(&self.cage, at, color).rotate(turn).scale(1.1 * radius).wire(1.6).additive().glow(1.5);
        frame.light3d(at, 2.4 * radius, color.blend(PINK, 0.5).alpha(0.6));
    }

    fn charge(&self, frame: &mut Frame, at: Vec3, part: f32) {
        let time = frame.time();
        let (color, throb) = if part < 1.0 { (RING, 1.0) } else { (ORB, 1.25 + 0.08 * sin(18.0 * time)) };
        self.orb(frame, at, (0.12 + 0.42 * part) * throb, color);
        for index in 0..14 {
            let mut rng = Rng::new(index);
            let (way, far) = (rng.direction().extend(0.0), 1.0 - (2.2 * time + rng.range(0.0..1.0)).fract());
            let head = at + way * (0.6 + 1.8 * far);
            frame.line3d(head, head + way * 0.5 * far, 1.8, color.alpha(1.0 - far)).additive().glow(2.0);
        }
    }

    fn shield(&self, frame: &mut Frame, shield: &Shield, at: Vec3) {
        let (radius, color) =
            (1.15 * Shield::RADIUS * frame.now(shield.opening), super::hud::gauge_color(shield));
        for (half, speed) in self.circle.iter().zip([1.2, -2.0]) {
            let turn = Quat::from_rotation_z(speed * frame.time());
            frame.mesh(half, at, color).rotate(turn).scale(radius).wire(1.7).additive().glow(1.5);
        }
        frame.light3d(at, 1.9 * radius, color.alpha(0.3));
    }
}
