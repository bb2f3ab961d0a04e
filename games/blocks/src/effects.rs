//! Sound and spectacle. The rules read none of it.

use crate::draw::{CELL, place};
use crate::field::{Field, ROWS, TOP, WIDTH};
use crate::piece::Piece;
use crate::score::{Feat, Spin};
use hotarubi_core::Restore;
use hotarubi_core::math::pow;
use hotarubi_core::prelude::*;

pub const SHIFT: Sound = Sound::new(Wave::Triangle, 520.0).length(0.03).gain(0.07);
pub const SWAP: Sound = Sound::new(Wave::Sine, 390.0).notes(&[0, 5], 0.04).length(0.09).gain(0.13).echo(0.2);
const TURN: Sound = Sound::new(Wave::Triangle, 620.0).sweep_to(880.0).length(0.05).gain(0.09);
const LOCK: Sound = Sound::new(Wave::Triangle, 220.0).sweep_to(130.0).length(0.07).gain(0.16);

/// The music changes every five levels.
pub fn music(level: u32) -> Track {
    match level {
        ..=5 => Track::new(23, Genre::Edm, Scale::Minor, 122.0),
        6..=10 => Track::new(31, Genre::Edm, Scale::YonanukiMinor, 136.0),
        _ => Track::new(47, Genre::Techno, Scale::Minor, 152.0),
    }
}

/// What is still being shown of things that have happened. Each tween falls from 1 to 0, unless it says otherwise.
#[derive(Default, Restore)]
pub struct Show {
    /// The last hard drop: where it ended, and the rows that it fell.
    pub slam: Option<(Piece, i32)>,
    pub slam_fade: Tween<f32>,
    /// The last piece to lock, unless it cleared a line.
    pub locked: Option<Piece>,
    pub lock_fade: Tween<f32>,
    /// The rows of the last clear, where they were, from the top row down.
    pub cleared: [bool; ROWS],
    pub collapse: Tween<f32>,
    pub feat: Feat,
    pub feat_fade: Tween<f32>,
    /// How excited the background is.
    pub surge: Tween<f32>,
    /// Follows the levels gained.
    pub hue: Tween<f32>,
    /// Rises from 0 to 1 as a lost stack goes grey.
    pub ruin: Tween<f32>,
}

fn fade(seconds: f32, ease: Ease, tick: &Tick) -> Tween<f32> {
    Tween::new(1.0, 0.0, seconds, ease, tick)
}

pub fn turned(piece: Piece, spin: Spin, tick: &mut Tick) {
    tick.play(if spin == Spin::None { TURN } else { Sound::GEM.volume(1.5) });
    if spin != Spin::None {
        tick.ripple(place(piece.at + 1), 2.5 * CELL, VIOLET);
    }
}

impl Show {
    pub fn slammed(&mut self, from: Piece, to: Piece, tick: &mut Tick) {
        (self.slam, self.slam_fade) = (Some((to, to.at.y - from.at.y)), fade(0.3, Ease::OutQuad, tick));
        tick.play(Sound::THUD.volume(0.7));
        let sparks =
            Burst::sparks(5, to.kind.color().blend(WHITE, 0.3)).toward(Vec2::NEG_Y, 2.6).speed(190.0);
        for cell in to.cells().into_iter().filter(|cell| cell.y == to.bottom()) {
            tick.burst(place(cell) + vec2(0.0, CELL / 2.0), sparks);
        }
    }

    /// `field` has the piece in it, and its full rows too.
    pub fn locked(&mut self, piece: Piece, field: &Field, tick: &mut Tick) {
        tick.play(LOCK);
        (self.locked, self.lock_fade) = (Some(piece), fade(0.2, Ease::OutQuad, tick));
        self.cleared = [false; ROWS];
        for (y, row) in field.full_rows() {
            self.cleared[(y - TOP) as usize] = true;
            (self.locked, self.slam, self.collapse) = (None, None, fade(0.25, Ease::InCubic, tick));
            for (x, kind) in (0..WIDTH).zip(row.iter().flatten()) {
                let outward = vec2(x as f32 - 4.5, -1.5);
                let sparks = Burst::sparks(4, kind.color().blend(WHITE, 0.2)).toward(outward, 1.4);
                tick.burst(place(ivec2(x, y)), sparks.speed(460.0).life(0.7).gravity(420.0));
            }
        }
    }

    pub fn celebrate(&mut self, feat: Feat, piece: Piece, tick: &mut Tick) {
        if feat.points == 0 {
            return;
        }
        let at = vec2(0.0, place(piece.at + 1).y);
        let is_great = feat.lines == 4 || feat.is_perfect || (feat.spin != Spin::None && feat.lines > 0);
        let strength = if is_great { 1.0 } else { 0.1 + 0.12 * feat.lines as f32 };
        (self.feat, self.feat_fade) = (feat, fade(1.4, Ease::Linear, tick));
        self.surge = Tween::new(strength, 0.0, 1.2, Ease::OutQuad, tick);
        // Each step of a combo is a whole tone higher.
        tick.play(Sound::CLEAR.pitch(0.75 * pow(2.0, feat.combo.min(8) as f32 / 6.0)).volume(0.9 + strength));
        tick.shake(0.55 * strength);
        if is_great {
            tick.play(if feat.is_perfect { Sound::POWER_UP } else { Sound::EXPLOSION });
            tick.ripple(at, 420.0, piece.kind.color());
            tick.flash_screen(piece.kind.color().alpha(0.05));
        }
    }

    pub fn level_up(&mut self, level: u32, tick: &mut Tick) {
        self.hue = Tween::new(self.hue.value(tick), level as f32 - 1.0, 1.5, Ease::InOutSine, tick);
        tick.play(Sound::LEVEL_UP);
        tick.music(music(level), 2.0);
        tick.float_text(vec2(0.0, -8.0 * CELL), Phrase::new("LEVEL UP", "レベルアップ"), GOLD);
    }

    pub fn finished(&mut self, outcome: Outcome, tick: &mut Tick) {
        if outcome == Outcome::Won {
            tick.play(Sound::WIN);
            for kind in crate::piece::Kind::all() {
                tick.burst(Vec2::ZERO, Burst::sparks(40, kind.color()).speed(700.0).life(1.5).gravity(260.0));
            }
        } else {
            self.ruin = Tween::new(0.0, 1.0, 0.6, Ease::Linear, tick);
            tick.play(Sound::LOSE);
            tick.shake(0.6);
        }
    }
}
