//! Beams, from the charge to the afterglow.

use super::{Arena, writing};
use crate::hand::READ_TICKS;
use crate::rules::{Beam, CHARGE_TICKS, Duel, LANE, Move, PERFECT_TICKS, SHIELD_TICKS, Side, Stage};
use hotarubi_core::prelude::*;

const AFTERGLOW_SECONDS: f32 = 0.35;
/// The length of a piece of the spiral round a beam, in logical pixels.
const SPIRAL_STEP: f32 = 7.0;

pub fn draw(beam: Beam, side: Side, arena: &Arena, frame: &mut Frame) {
    let (spot, color, time) = (arena.spot(side), arena.beam_color(side, beam.returns), frame.time());
    let (muzzle, width) = (spot.muzzle(), 16.0 + 1.1 * f32::from(beam.power));
    if let Stage::Charging(left) = beam.stage {
        let done = 1.0 - (f32::from(left) + 1.0 - frame.blend()) / f32::from(CHARGE_TICKS + 1);
        let risen = Ease::OutBack.apply(2.5 * done);
        let area = Rect::new(muzzle.lerp(spot.overhead(), risen), Vec2::splat(84.0 * spot.scale * risen));
        frame.light(area.center, area.size.x * 1.2, color.alpha(0.3 * done));
        writing::character(Move::Fire, area, 1.0, color.blend(WHITE, 0.5 * done), 1.5, frame);
        for ray in 0..12 {
            let (way, far) =
                (Vec2::from_angle(ray as f32 * 2.4), 1.0 - (2.6 * time + 0.37 * ray as f32).fract());
            let reach = way * 100.0 * spot.scale * far;
            frame.spark(muzzle + 1.35 * reach, muzzle + reach, 3.0, color.alpha(1.0 - far));
        }
        return orb(muzzle, 0.45 * width * spot.scale * done, color, frame);
    }
    let behind = if beam.stage == Stage::Flying { beam.speed as f32 * (1.0 - frame.blend()) } else { 0.0 };
    let (head, scale) = arena.along(side, (beam.distance as f32 - behind).max(0.0));
    let (aim, length, width) = (arena.aim(side), muzzle.distance(head), width * scale);
    frame.beam(muzzle, head, 0.75 * width, color.alpha(0.8));
    frame.spark(head - aim * length.min(230.0), head, 0.75 * width, color.alpha(0.45));
    for strand in [0.0, PI] {
        let point = |step: u32| {
            let back = step as f32 * SPIRAL_STEP;
            let swing = sin(back * 0.05 + 16.0 * time + strand) * (0.62 - 0.3 * back / length.max(1.0));
            head - aim * back + aim.perp() * width * swing
        };
        for step in 0..(length / SPIRAL_STEP) as u32 {
            frame.capsule(point(step), point(step + 1), 2.0, color.blend(WHITE, 0.2));
        }
    }
    orb(muzzle, 0.2 * width, color, frame);
    orb(head, 0.42 * width, color, frame);
}

fn orb(at: Vec2, radius: f32, color: Color, frame: &mut Frame) {
    let time = frame.time();
    let radius = radius * (1.0 + 0.08 * sin(40.0 * time));
    frame.light(at, 5.5 * radius, color.alpha(0.4));
    frame.star(at, 2.4 * radius, 0.45 * radius, 4, color).rotate(3.0 * time).additive();
    frame.circle(at, radius, color).glow(1.5);
    frame.circle(at, 0.7 * radius, WHITE).glow(1.0);
}

/// A beam that has ended `length` from its owner draws in toward that point.
pub fn afterglow(side: Side, length: u32, returns: u8, age: f32, arena: &Arena, frame: &mut Frame) {
    let left = 1.0 - age / AFTERGLOW_SECONDS;
    if left > 0.0 {
        let (head, scale) = arena.along(side, length as f32);
        let tail = head.lerp(arena.spot(side).muzzle(), left);
        frame.beam(tail, head, 44.0 * scale * left, arena.beam_color(side, returns).alpha(left));
    }
}

/// Marks where the nearest beam's head should be as the last stroke of a ド ends: gold to reflect it, and
/// blue to guard.
pub fn timing_marks(duel: &Duel, me: Side, arena: &Arena, frame: &mut Frame) {
    let Some(beam) = duel.fighter(me.other()).beams().max_by_key(|beam| beam.distance) else { return };
    let across = arena.aim(me).perp();
    for lead in (1..SHIELD_TICKS).step_by(4) {
        let distance = (READ_TICKS + u32::from(lead)) * beam.speed;
        if distance < LANE {
            let (at, scale) = arena.along(me, distance as f32);
            let (color, width) = if lead <= PERFECT_TICKS { (GOLD, 5.0) } else { (BLUE, 3.5) };
            for way in [across * scale, -across * scale] {
                frame.capsule(at + way * 30.0, at + way * (32.0 + 2.5 * width), width, color).glow(0.7);
            }
        }
    }
}
