//! A fox-masked fighter, and its shield.

use super::{Since, arena::Spot};
use crate::rules::{Fighter, PERFECT_TICKS, SHIELD_TICKS, Shield, WAIT_TICKS};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

/// The hip, neck, head, front and back hands, and front and back feet.
type Pose = [[f32; 2]; 7];

const IDLE: Pose = [[-4., -64.], [2., -112.], [7., -135.], [46., -104.], [18., -84.], [34., 0.], [-38., 0.]];
const WRITE: Pose =
    [[-2., -64.], [8., -111.], [15., -133.], [56., -124.], [-30., -80.], [34., 0.], [-38., 0.]];
const FIRE: Pose = [[-4., -52.], [12., -98.], [20., -121.], [64., -110.], [62., -90.], [46., 0.], [-58., 0.]];
const GUARD: Pose =
    [[-14., -52.], [-6., -99.], [-2., -122.], [46., -108.], [26., -112.], [34., 0.], [-48., 0.]];
const HURT: Pose =
    [[-28., -66.], [-52., -108.], [-66., -126.], [-4., -128.], [-14., -84.], [24., -18.], [-40., 0.]];
const DOWN: Pose =
    [[30., -13.], [-16., -17.], [-39., -22.], [24., -30.], [28., -14.], [102., -6.], [88., -4.]];
const WIN: Pose = [[0., -72.], [2., -121.], [3., -144.], [30., -176.], [-20., -78.], [22., 0.], [-22., 0.]];

/// The share of the way to a new pose that is gone each tick.
const SNAP: f32 = 0.22;
const HURT_TICKS: u32 = 24;
const INK: Color = Color::hex(0x0b0a24);

#[derive(Clone, Copy, Restore)]
pub struct Figure {
    joints: [Smooth<Vec2>; 7],
    hurt: Option<Since>,
    flash: Flash,
}

impl Figure {
    pub fn new() -> Self {
        Self { joints: IDLE.map(|joint| Smooth::new(joint.into())), hurt: None, flash: Flash::default() }
    }

    pub fn hurt(&mut self, tick: &Tick) {
        self.hurt = Some(Since::now(tick));
        self.flash.start(tick);
    }

    pub fn update(&mut self, fighter: &Fighter, is_writing: bool, has_won: Option<bool>, tick: &Tick) {
        let time = tick.count() as f32 * DT;
        let pose = match has_won {
            _ if self.hurt.is_some_and(|since| since.ticks(tick) < HURT_TICKS) => HURT,
            Some(true) => WIN,
            Some(false) => DOWN,
            None if fighter.hp == 0 => DOWN,
            None if matches!(fighter.shield, Shield::Up { .. }) => GUARD,
            None if fighter.beams().next().is_some() => FIRE,
            None if is_writing => WRITE,
            None => IDLE,
        };
        let mut targets = pose.map(Vec2::from);
        if pose != DOWN {
            targets[..5].iter_mut().for_each(|joint| joint.y += 2.5 * sin(7.3 * time));
        }
        if pose == WRITE {
            targets[3] += vec2(9.0 * sin(13.0 * time), 22.0 * sin(9.0 * time));
        }
        for (joint, target) in self.joints.iter_mut().zip(targets) {
            joint.move_to(joint.lerp(target, SNAP), tick);
        }
    }

    pub fn draw(&self, spot: Spot, frame: &mut Frame) {
        let [hip, neck, head, hand, back_hand, foot, back_foot] = self.joints.map(|joint| frame.now(joint));
        let (time, flash, Spot { color, scale, .. }) = (frame.time(), frame.now(self.flash), spot);
        frame.light(spot.at(hip), 150.0 * scale, color.alpha(0.1));
        frame.rect(spot.at(vec2(0.0, 8.0)), vec2(140.0, 3.0) * scale, color.alpha(0.5)).round(2.0).glow(1.0);

        // The scarf streams out behind.
        let scarf =
            |step: f32| neck + vec2(-7.0 * step, -0.6 * step + 0.9 * step * sin(0.7 * step - 9.0 * time));
        for step in (0..12).map(|step| step as f32) {
            let (from, to) = (spot.at(scarf(step)), spot.at(scarf(step + 1.0)));
            frame.capsule(from, to, (11.0 - 0.75 * step) * scale, color).glow(0.25);
        }
        let shoulder = neck.lerp(hip, 0.16);
        let limb = |from: Vec2, to: Vec2, length: f32, [upper, lower]: [f32; 2]| {
            let slack = (length * length - from.distance_squared(to)).max(0.0).sqrt() / 2.0;
            let joint = from.midpoint(to) + (to - from).perp().normalize_or_zero() * slack * length.signum();
            [(from, joint, upper), (joint, to, lower)]
        };
        let body = [
            limb(hip, back_foot, -80.0, [21.0, 14.0]),
            limb(hip, foot, -80.0, [21.0, 14.0]),
            [(hip, shoulder, 22.0), (shoulder.lerp(hip, 0.25), shoulder, 29.0)],
        ];
        let [arm, back_arm] = [hand, back_hand].map(|hand| limb(shoulder, hand, 58.0, [13.0, 10.0]));
        // Each part is drawn wide in colour and then filled, which leaves one outline round all its bones.
        for part in [&back_arm, body.as_flattened(), &arm] {
            for (paint, extra, glow) in [(color, 5.0, 0.5), (INK, 0.0, 0.0)] {
                for &(from, to, width) in part {
                    frame
                        .capsule(spot.at(from), spot.at(to), (width + extra) * scale, paint)
                        .glow(glow)
                        .flash(flash);
                }
            }
        }
        let up = (neck - hip).normalize_or(Vec2::NEG_Y);
        let belt = [-11.0, 11.0].map(|aside| spot.at(hip + 8.0 * up + aside * up.perp()));
        frame.capsule(belt[0], belt[1], 6.0 * scale, GOLD);
        for hand in [back_hand, hand] {
            frame.circle(spot.at(hand), 6.5 * scale, WHITE.blend(color, 0.3)).glow(0.4);
        }
        mask(head, (head - neck).normalize_or(Vec2::NEG_Y), spot, frame);
    }
}

fn mask(head: Vec2, up: Vec2, spot: Spot, frame: &mut Frame) {
    let (paper, scale) = (Color::hex(0xdcdcf0), spot.scale);
    let at = |ahead: f32, above: f32| spot.at(head + ahead * up.perp() + above * up);
    let mut triangle = |center: Vec2, tip: Vec2, color| {
        frame.polygon(center, center.distance(tip), 3, color).rotate((tip - center).to_angle());
    };
    for ear in [-9.0, 6.0] {
        triangle(at(ear, 17.0), at(1.3 * ear - 1.0, 31.0), paper);
        triangle(at(ear, 19.0), at(1.15 * ear - 0.5, 26.0), spot.color);
    }
    triangle(at(14.0, -4.0), at(29.0, -7.0), paper);
    frame.circle(at(0.0, 0.0), 18.0 * scale, paper);
    frame.circle(at(27.0, -6.5), 2.6 * scale, INK);
    frame.capsule(at(3.0, 5.5), at(13.0, 1.0), 4.2 * scale, INK);
    for whisker in [-5.0, -10.5] {
        frame.capsule(at(-6.0, whisker + 2.0), at(4.0, whisker), 2.4 * scale, RED);
    }
}

/// A honeycomb, gold while it would reflect. The wait after a wasted one is a grey outline that is redrawn.
pub fn shield(shield: Shield, spot: Spot, frame: &mut Frame) {
    let (center, radius) = (spot.muzzle(), 84.0 * spot.scale);
    let corner = |index: u32| Vec2::from_angle(TAU * (index as f32 + 0.5) / 6.0);
    match shield {
        Shield::Ready => {}
        Shield::Up { age, .. } => {
            let color = if age <= PERFECT_TICKS { GOLD } else { spot.color };
            let age = f32::from(age) + frame.blend();
            let radius = radius * Ease::OutBack.apply(age / 7.0);
            let color = color.alpha((f32::from(SHIELD_TICKS) + 4.0 - age) / 14.0);
            frame.polygon(center, radius, 6, color.alpha(0.05)).rotate(PI / 6.0).additive();
            frame.polygon(center, radius, 6, color).rotate(PI / 6.0).stroke(4.0).glow(1.5);
            for (across, down) in (-2..=2i8).flat_map(|across| (-2..=2i8).map(move |down| (across, down))) {
                if (across + down).abs() <= 2 {
                    let offset = corner(0) * f32::from(across) + corner(1) * f32::from(down);
                    let shimmer = color.alpha(0.4 + 0.3 * sin(2.5 * offset.length() - 0.35 * age));
                    frame
                        .polygon(center + offset * 0.345 * radius, 0.18 * radius, 6, shimmer)
                        .stroke(1.6)
                        .additive();
                }
            }
        }
        Shield::Waiting(left) => {
            let (radius, sides) = (0.45 * radius, 6.0 * (1.0 - f32::from(left) / f32::from(WAIT_TICKS)));
            frame.polygon(center, radius, 6, GREY.alpha(0.25)).rotate(PI / 6.0).stroke(2.0);
            for side in 0..sides.ceil() as u32 {
                let [from, to] = [side + 4, side + 5].map(|index| center + radius * corner(index));
                frame.capsule(from, from.lerp(to, (sides - side as f32).min(1.0)), 4.0, GREY);
            }
        }
    }
}
