//! What tells the player about depth: shadows, the reticle, and marks where things will pass her.

use super::{DANGER, enemies, magic};
use crate::boss;
use crate::hazard::Kind;
use crate::rules::Stg;
use crate::shot::Weapon;
use hotarubi_core::prelude::*;

/// A mark shows this many seconds before its hazard arrives.
const NOTICE: f32 = 1.4;

/// She is drawn at `witch`.
pub fn draw(game: &Stg, witch: Vec2, frame: &mut Frame) {
    let disc = &game.art.disc;
    shadow(frame, disc, witch.extend(0.0), 0.8, magic::RING);
    if let Some(boss) = game.state.boss.as_ref().filter(|boss| boss.health > 0) {
        shadow(frame, disc, frame.now(boss.at).extend(boss::DEPTH), boss::RADIUS, DANGER);
    }
    if game.outcome() != Outcome::Playing {
        return;
    }
    for hazard in game.hazards.iter().filter(|hazard| hazard.due > 0 && hazard.kind != Kind::Pillar) {
        let (at, color) = (frame.now(hazard.at), enemies::color(hazard.kind));
        if hazard.kind != Kind::Bolt {
            shadow(frame, disc, at, hazard.kind.radius(), color);
        }
        let left = -at.z / hazard.velocity.z / NOTICE;
        let strength = (1.0 - left).clamp(0.0, 0.25)
            * 4.0
            * (1.6 - hazard.landing.distance(witch) / 3.5).clamp(0.0, 1.0);
        if strength > 0.0 {
            let (mark, reach) = (hazard.landing.extend(0.0), hazard.kind.reach_squared().sqrt());
            let (color, width) =
                if hazard.threatens(witch) { (DANGER, 2.4) } else { (color.alpha(0.3), 1.1) };
            frame.mesh(disc, mark, color.alpha(strength)).scale(reach).wire(width).glow(1.5);
            frame.mesh(disc, mark, color.alpha(0.6 * strength)).scale(reach * (1.0 - left)).wire(1.0);
        }
    }
    reticle(game, witch, frame);
}

/// A dark spot with a bright edge, since the ground is dark too, and a thread up to what casts it.
fn shadow(frame: &mut Frame, disc: &Mesh, at: Vec3, radius: f32, color: Color) {
    let (foot, flat) = (at.with_y(0.06), Quat::from_rotation_x(-PI / 2.0));
    frame.mesh(disc, foot, BLACK.blend(color, 0.18).alpha(0.85)).rotate(flat).scale(radius);
    frame.mesh(disc, foot + Vec3::Y * 0.02, color.alpha(0.7)).rotate(flat).scale(radius).wire(1.2).additive();
    frame.line3d(foot, at - Vec3::Y * radius, 1.0, color.alpha(0.12)).additive();
}

/// Two sights on her line of fire. They close up and turn gold when a shot would hit.
fn reticle(game: &Stg, witch: Vec2, frame: &mut Frame) {
    let weapon = if game.state.player.gathered() == Some(1.0) { Weapon::Orb } else { Weapon::Ring };
    let is_on_boss = game
        .state
        .boss
        .as_ref()
        .is_some_and(|boss| weapon.touches_boss(witch, boss.place(weapon.ticks_to_boss())));
    let is_locked = is_on_boss
        || game
            .hazards
            .iter()
            .any(|hazard| hazard.kind.points().is_some() && weapon.would_meet(witch, hazard));
    let (color, size) = if is_locked { (GOLD, 0.75) } else { (magic::RING.alpha(0.55), 0.95) };
    for depth in [-14.0, -36.0] {
        for way in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
            let corner = (witch + way * size).extend(depth);
            for arm in [Vec2::X, Vec2::Y] {
                frame.line3d(corner, corner - (way * arm * 0.4).extend(0.0), 1.6, color).glow(1.0);
            }
        }
    }
}
