//! The picture. Nothing here changes a rule.

mod blasts;
mod cues;
mod enemies;
pub mod hud;
mod land;
mod magic;
mod parts;
pub mod rider;
pub mod view;
mod witch;

pub use blasts::Blasts;
pub use witch::Witch;

use crate::player::SPEED;
use crate::rules::Stg;
use crate::spawn::Spawn;
use crate::stages::Cue;
use hotarubi_assets::{Avatar, Motion, Picked};
use hotarubi_core::prelude::*;
use view::View;

const DANGER: Color = Color::hex(0xff0055);

/// The meshes, made once.
pub struct Art {
    witch: Witch,
    avatar: Picked<Avatar>,
    riding: Motion,
    land: land::Land,
    enemies: enemies::Enemies,
    magic: magic::Magic,
    /// Of radius 1, facing the viewer.
    disc: Mesh,
}

impl Art {
    pub fn new(avatar: Picked<Avatar>) -> Self {
        Self {
            witch: Witch::default(),
            avatar,
            riding: rider::riding(),
            land: land::Land::new(),
            enemies: enemies::Enemies::new(),
            magic: magic::Magic::new(),
            disc: Mesh::ring(1.0, 0.0, 40),
        }
    }

    /// The player's avatar if there is one, and else the witch.
    fn rider(&self, frame: &mut Frame, transform: Mat4) {
        match self.avatar.get(frame) {
            Some(avatar) => rider::draw(&avatar, &self.riding, &self.witch, frame, transform),
            None => self.witch.draw(frame, transform),
        }
    }
}

pub fn draw(game: &Stg, frame: &mut Frame) {
    let (state, art) = (&game.state, &*game.art);
    if state.is_title {
        return title(art, frame);
    }
    // Once the rules have ended, this counts the seconds since.
    let ended = (frame.time() - state.timeline.elapsed() as f32 * DT).max(0.0);
    let (at, lean) =
        (frame.now(state.player.at), frame.now(state.player.velocity) / SPEED / (1.0 + 9.0 * ended));
    let view = View::following(at, lean.x, frame.screen());
    let alert = state.boss.as_ref().map_or(0.0, |boss| (boss.age as f32 * DT / 2.0).min(1.0));
    art.land.draw(frame, view, state.stage, alert, frame.time());
    if let Some(Cue::Wave(_, spawns)) = state.timeline.current()
        && spawns.iter().any(|(spawn, _)| matches!(spawn, Spawn::Meteor | Spawn::Comet))
    {
        land::shower(frame, state.wave_age as f32 * DT);
    }

    let spin = if state.outcome == Outcome::Lost { 2.0 * TAU * Ease::OutCubic.apply(ended) } else { 0.0 };
    let turn = Quat::from_rotation_y(spin) * bank(lean);
    art.rider(frame, Mat4::from_scale_rotation_translation(Vec3::splat(0.9), turn, at.extend(0.0)));
    art.enemies.draw(game, ended, frame);
    if state.outcome == Outcome::Playing {
        art.magic.draw(game, at, frame);
    }
    state.blasts.draw(&art.enemies, frame);
    cues::draw(game, at, frame);
    frame.hud();
    hud::draw(state, frame);
}

/// She faces into the screen, and leans by her velocity as a part of her top speed.
pub fn bank(lean: Vec2) -> Quat {
    Quat::from_rotation_y(PI - 0.35 * lean.x)
        * Quat::from_rotation_z(0.6 * lean.x)
        * Quat::from_rotation_x(-0.3 * lean.y)
}

/// She flies toward the viewer, beside or above the menu.
fn title(art: &Art, frame: &mut Frame) {
    let (time, view) = (frame.time(), View::title(frame.screen()));
    frame.look().vignette = 0.3;
    art.land.draw(frame, view, 0, 0.0, -0.4 * time);
    let (place, distance) =
        if frame.is_portrait() { (vec2(270.0, 98.0), 11.5) } else { (vec2(186.0, 338.0), 6.0) };
    let at = view.to_world(place, distance);
    let turn = Quat::from_rotation_x(if frame.is_portrait() { 0.5 } else { 0.0 })
        * Quat::from_rotation_y(if frame.is_portrait() { 0.6 } else { 1.0 } + 0.12 * sin(0.5 * time));
    art.rider(frame, Mat4::from_rotation_translation(turn, at));
}
