//! Ink, and the two characters as the game writes them. They are strokes, so they need no Japanese font.

use super::{Feedback, slate};
use crate::hand::{Attempt, Hand, WRITE_TICKS};
use crate::kana::ways;
use crate::rules::Move;
use hotarubi_core::{Ink, prelude::*};

/// In front of the particles.
const LAYER: i8 = 105;
const FADE_SECONDS: f32 = 0.55;
const FRESH: Color = Color::hex(0xfff1c9);
const PIECES: u32 = 20;

pub fn color(kind: Move) -> Color {
    if kind == Move::Fire { ORANGE } else { SKY }
}

/// The first `share` of a character, filling `area`.
pub fn character(kind: Move, area: Rect, share: f32, color: Color, glow: f32, frame: &mut Frame) {
    let way = ways(kind)[0];
    for (index, stroke) in way.iter().enumerate() {
        let at = |piece: u32| area.min() + area.size * stroke.at(piece as f32 / PIECES as f32) / 100.0;
        let drawn = (share * way.len() as f32 - index as f32).clamp(0.0, 1.0) * PIECES as f32;
        let width = 1.5 + 0.05 * area.size.x;
        for piece in 0..drawn as u32 {
            frame.capsule(at(piece), at(piece + 1), width, color).glow(0.3 * glow).layer(LAYER);
        }
    }
}

/// A character to trace, with its strokes numbered and a pen that shows the way.
pub fn guide(kind: Move, frame: &mut Frame) {
    let (area, way, color) = (slate(frame.screen()), ways(kind)[0], color(kind));
    frame.rect(area.center, area.size + 44.0, NIGHT.alpha(0.92)).round(16.0).layer(LAYER - 1);
    frame.rect(area.center, area.size + 44.0, color.alpha(0.6)).round(16.0).stroke(1.5).layer(LAYER - 1);
    let share = (frame.time() / 3.0).fract() * 1.25;
    character(kind, area, 1.0, NIGHT.blend(color, 0.3), 0.0, frame);
    character(kind, area, share, NIGHT.blend(color, 0.7), 0.0, frame);
    for (index, stroke) in way.iter().enumerate() {
        let at = |share: f32| area.min() + area.size * stroke.at(share) / 100.0;
        let start = at(0.0) - 13.0 * (at(0.05) - at(0.0)).normalize_or_zero();
        frame.circle(start, 9.5, color).layer(LAYER);
        frame.text(start, index + 1).size(15.0).color(NIGHT).center().bold().layer(LAYER);
        let along = share * way.len() as f32 - index as f32;
        if (0.0..1.0).contains(&along) {
            frame.circle(at(along), 7.0, WHITE).glow(1.2).layer(LAYER);
        }
    }
}

pub fn hand(hand: &Hand, frame: &mut Frame) {
    // It warms as the wait before it is read runs out.
    strokes(&hand.ink, 10.0, FRESH.blend(GOLD, hand.ink.progress()), 0.4, frame);
    if let Some(writing) = hand.auto {
        let share = (writing.spent + 1) as f32 / WRITE_TICKS as f32;
        let color = if writing.spent < WRITE_TICKS { FRESH } else { GOLD };
        character(writing.kind, slate(frame.screen()), share, color, 2.0, frame);
    }
}

/// What was read flares in its move's colour, and what was not goes dull.
pub fn fading(feedback: &Feedback, frame: &mut Frame) {
    let left = 1.0 - feedback.since.seconds(frame) / FADE_SECONDS;
    let (color, glow) = match (feedback.attempt, feedback.refusal) {
        (Attempt::Read(written), None) => (color(written.kind), left),
        _ => (GREY, 0.0),
    };
    strokes(&feedback.ink, 12.0 * left, color, glow, frame);
}

/// With a dark edge, which keeps it clear of the sun and the beams.
fn strokes(ink: &Ink, width: f32, color: Color, glow: f32, frame: &mut Frame) {
    for stroke in ink.strokes() {
        let mut from = Vec2::from(stroke[0]);
        for (index, to) in stroke.iter().copied().map(Vec2::from).enumerate() {
            // Halos add up, so a slow stroke's crowded points would glow more than a quick one's.
            if from.distance(to) >= 5.0 || index + 1 == stroke.len() {
                frame.capsule(from, to, 1.9 * width, NIGHT).layer(LAYER + 1);
                frame.capsule(from, to, width, color).glow(glow).layer(LAYER + 2);
                from = to;
            }
        }
    }
}
