//! The sparks, shakes and sounds of each event, and the wrecks that the shield throws off.

use super::enemies::{self, Enemies};
use super::view::View;
use super::{DANGER, magic};
use crate::hazard::{Hazard, Kind};
use crate::shot::{Shot, Weapon};
use crate::sounds;
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

const WRECK_SECONDS: f32 = 0.8;

#[derive(Clone, Copy, Restore)]
pub struct Wreck {
    kind: Kind,
    from: Vec3,
    pub velocity: Vec3,
    /// Seconds into the run.
    thrown: f32,
}

#[derive(Default, Restore)]
pub struct Blasts {
    /// Newest first.
    pub wrecks: [Option<Wreck>; 6],
}

impl Blasts {
    pub fn fired(weapon: Weapon, witch: Vec2, tick: &mut Tick) {
        tick.play(if weapon == Weapon::Ring { sounds::RING } else { sounds::ORB });
        if weapon == Weapon::Orb {
            tick.shake(0.45);
            tick.burst3d(witch.extend(-2.0), Vec3::NEG_Z * 25.0, Burst::sparks(40, magic::ORB).speed(320.0));
        }
    }

    pub fn swallowed(ring: &Shot, tick: &mut Tick) {
        tick.play(Sound::THUD.volume(0.5));
        tick.burst3d(*ring.at, Vec3::Z * 20.0, Burst::sparks(8, magic::RING).speed(120.0));
    }

    pub fn destroyed(&mut self, hazard: &Hazard, points: u32, witch: Vec2, tick: &mut Tick) {
        let (at, color, drift) = (*hazard.at, enemies::color(hazard.kind), hazard.velocity * 0.5);
        tick.play(
            Sound::EXPLOSION.pitch(if hazard.kind == Kind::Meteor { 0.75 } else { 1.2 }).pan(at.x / 20.0),
        );
        tick.shake_up_to(0.2, 0.45);
        tick.burst3d(at, drift, Burst::sparks(36, color).speed(340.0).life(0.6));
        tick.burst3d(at, drift, Burst::embers(12, color.blend(WHITE, 0.4)).size(7.0).life(0.5));
        if let Some(place) = View::following(witch, 0.0, tick.screen()).camera().to_screen(at, tick.screen())
        {
            let is_bonus = Some(points) != hazard.kind.points();
            tick.ripple(place, if is_bonus { 70.0 } else { 36.0 }, color);
            tick.float_number(place - Vec2::Y * 16.0, points, if is_bonus { GOLD } else { WHITE });
        }
    }

    pub fn deflected(&mut self, hazard: &Hazard, witch: Vec2, tick: &mut Tick) {
        tick.play(Sound::ZAP);
        tick.shake_up_to(0.3, 0.5);
        let from = if hazard.kind == Kind::Pillar { witch } else { hazard.landing }.extend(-1.3);
        tick.burst3d(from, Vec3::ZERO, Burst::sparks(20, magic::RING).speed(200.0));
        if hazard.kind.points().is_some() {
            let velocity = ((hazard.landing - witch).normalize_or(Vec2::Y) * 16.0).extend(-22.0);
            self.wrecks.rotate_right(1);
            self.wrecks[0] =
                Some(Wreck { kind: hazard.kind, from, velocity, thrown: tick.count() as f32 * DT });
        }
    }

    pub fn boss_hit(shot: &Shot, tick: &mut Tick) {
        let is_orb = shot.weapon == Weapon::Orb;
        tick.play(if is_orb { Sound::EXPLOSION.pitch(0.6) } else { Sound::HIT });
        tick.shake_up_to(if is_orb { 0.6 } else { 0.12 }, 0.7);
        let sparks =
            Burst::sparks(if is_orb { 90 } else { 12 }, if is_orb { magic::ORB } else { magic::RING });
        tick.burst3d(*shot.at + Vec3::Z * 3.0, Vec3::Z * 10.0, sparks.speed(600.0));
    }

    pub fn boss_destroyed(at: Vec3, tick: &mut Tick) {
        tick.play(Sound::BOOM);
        tick.shake(1.0);
        tick.flash_screen(WHITE);
        for color in [DANGER, GOLD, WHITE] {
            tick.burst3d(at, Vec3::Z * 25.0, Burst::sparks(140, color).speed(900.0).life(1.8));
            tick.burst3d(at, Vec3::Z * 10.0, Burst::embers(16, color).speed(300.0).size(30.0).life(1.2));
        }
    }

    pub fn witch_hit(witch: Vec2, tick: &mut Tick) {
        tick.play(Sound::HURT);
        tick.shake(0.9);
        tick.flash_screen(DANGER);
        for color in [DANGER, WHITE] {
            tick.burst3d(witch.extend(0.0), Vec3::ZERO, Burst::sparks(60, color).life(0.9));
        }
    }

    pub(super) fn draw(&self, enemies: &Enemies, frame: &mut Frame) {
        for &Wreck { kind, from, velocity, thrown } in self.wrecks.iter().flatten() {
            let age = (frame.time() - thrown).max(0.0);
            if age < WRECK_SECONDS {
                let (size, tumble) = (
                    Vec3::splat(1.0 - age / WRECK_SECONDS),
                    Quat::from_rotation_z(14.0 * age) * Quat::from_rotation_x(9.0 * age),
                );
                let draw = if kind == Kind::Meteor { Enemies::meteor } else { Enemies::invader };
                draw(
                    enemies,
                    frame,
                    Mat4::from_scale_rotation_translation(size, tumble, from + velocity * age),
                    enemies::color(kind),
                    0.0,
                );
            }
        }
    }
}
