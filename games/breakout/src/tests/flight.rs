//! Balls fired at any speed and angle.

use crate::ball::*;
use crate::rules::PADDLE_Y;
use crate::wall::{Wall, *};
use hotarubi_core::prelude::*;
use proptest::prelude::{
    ProptestConfig, Strategy, any, prop_assert, prop_assert_eq, prop_assume, prop_oneof, proptest,
};
use proptest::test_runner::RngSeed;

/// In pixels.
const TOLERANCE: f32 = 0.05;
/// A paddle as wide as the court, so that no ball is lost.
const FLOOR: Rect = Rect::new(vec2(0.0, PADDLE_Y), vec2(COURT.size.x, 14.0));

/// A tick's travel, from a crawl to many times round the court.
fn any_distance() -> impl Strategy<Value = f32> {
    prop_oneof![0.05f32..15.0, 15.0f32..600.0, 600.0f32..200_000.0]
}

/// Any angle, and often one along an axis or a diagonal, or a hair off it.
fn any_heading() -> impl Strategy<Value = Vec2> {
    let exact = (0..8).prop_map(|eighth| Vec2::from_angle(eighth as f32 * TAU / 8.0).round().normalize());
    let near = (0..8, -0.003f32..0.003)
        .prop_map(|(eighth, hair)| Vec2::from_angle(eighth as f32 * TAU / 8.0 + hair));
    prop_oneof![4 => (0.0..TAU).prop_map(Vec2::from_angle), 1 => exact, 1 => near]
}

fn scattered(rng: &mut Rng) -> Wall {
    let density = rng.range(0.05..0.7);
    Wall::new(&[(); ROWS].map(|()| [(); COLUMNS].map(|()| if rng.chance(density) { b'#' } else { b'.' })))
}

fn clearance(wall: &Wall, at: Vec2) -> f32 {
    let sides = (COURT.max().x - at.x.abs()).min(at.y - COURT.min().y);
    wall.bricks().map(|(index, _)| Wall::area(index).nearest(at).distance(at)).fold(sides, f32::min) - RADIUS
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        max_global_rejects: 100_000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_ball_never_tunnels_sticks_or_flies_flat(seed in any::<u64>(), heading in any_heading(), a_tick in any_distance()) {
        let mut rng = Rng::new(seed);
        let wall = scattered(&mut rng);
        // Whole pixels put many balls exactly in line with a brick's edge.
        let at = vec2(rng.range(-280.0..280.0), rng.range(-295.0..100.0)).round();
        prop_assume!(clearance(&wall, at) >= 0.0);
        let (mut flight, mut distance, mut idle_legs) = (Flight { at, heading }, a_tick, 0);
        for _ in 0..60 {
            let from = flight.at;
            let hit = flight.fly(&mut distance, &wall, FLOOR, false);
            let samples = (from.distance(flight.at) / 3.0) as u32 + 1;
            for sample in 0..=samples {
                let at = from.lerp(flight.at, sample as f32 / samples as f32);
                prop_assert!(clearance(&wall, at) > -TOLERANCE && at.y < PADDLE_Y, "inside something at {at}");
            }
            prop_assert!((flight.heading.length() - 1.0).abs() < 1e-4);
            if hit.is_none() {
                distance = a_tick;
                continue;
            }
            prop_assert!(flight.heading.y.abs() > LEAST_CLIMB - 1e-4);
            if let Some(Hit::Brick(index)) = hit {
                prop_assert!(Wall::area(index).nearest(flight.at).distance(flight.at) < RADIUS + TOLERANCE);
            }
            idle_legs = if from.distance(flight.at) < 0.02 { idle_legs + 1 } else { 0 };
            prop_assert!(idle_legs < 4, "stuck at {from}");
        }
    }

    #[test]
    fn a_seam_is_one_flat_bounce(
        face in 0..4usize,
        off_seam in prop_oneof![-8.0f32..8.0, -0.01f32..0.01, 0.0f32..f32::MIN_POSITIVE],
        slant in prop_oneof![-1.2f32..1.2, 0.0f32..f32::MIN_POSITIVE],
        a_tick in any_distance(),
    ) {
        let wall = Wall::new(&[".....rrrr...."; 4]);
        let middle = Wall::area(COLUMNS + 6).max();
        let normal = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][face];
        // Against an upright face, the path is kept steep enough not to be corrected.
        let slant = if normal.y == 0.0 { (0.32 + slant.abs()).copysign(slant) } else { slant };
        let (touch, heading) = (middle + normal * (2.0 * BRICK + RADIUS), Vec2::from_angle(slant).rotate(-normal));
        let mut flight = Flight { at: touch + normal.perp() * off_seam - heading * 20.0, heading };
        let (mut hits, mut left) = (0, 40.0_f32);
        while left > 0.0 {
            let mut distance = a_tick.min(left);
            left -= distance;
            while flight.fly(&mut distance, &wall, FLOOR, false).is_some() {
                hits += 1;
                prop_assert_eq!(hits, 1);
            }
        }
        prop_assert_eq!(hits, 1);
        prop_assert!(flight.heading.distance(heading.reflect(normal)) < 0.01, "{flight:?}");
    }

    #[test]
    fn the_angle_off_the_paddle_is_its_offset_over_half_the_width(
        offset in -1.0f32..1.0, width in 60.0f32..150.0, slant in -1.2f32..1.2, distance in 31.0f32..100_000.0,
    ) {
        let paddle = Rect::new(vec2(40.0, PADDLE_Y), vec2(width, 14.0));
        let (touch, heading) = (vec2(40.0 + offset * width / 2.0, PADDLE_Y - 14.0), Vec2::from_angle(slant).perp());
        let (mut flight, mut left) = (Flight { at: touch - heading * 30.0, heading }, distance);
        prop_assert_eq!(flight.fly(&mut left, &Wall::new(&[""; 0]), paddle, false), Some(Hit::Paddle));
        prop_assert!((Vec2::NEG_Y.angle_to(flight.heading) - offset * WIDEST_ANGLE).abs() < 1e-3);
        prop_assert!((flight.heading.length() - 1.0).abs() < 1e-5 && (distance - left - 30.0).abs() < TOLERANCE);
    }
}

#[test]
fn a_ball_comes_out_of_a_corner_the_way_it_went_in() {
    let heading = vec2(-0.6, -0.8);
    let (mut flight, mut distance) = (Flight { at: COURT.min() + RADIUS - heading * 50.0, heading }, 100.0);
    while flight.fly(&mut distance, &Wall::new(&[""; 0]), FLOOR, false).is_some() {}
    assert!(flight.heading.distance(-heading) < 1e-4, "{flight:?}");
}

#[test]
fn a_paddle_moved_onto_a_falling_ball_sends_it_up_once() {
    let paddle = Rect::new(vec2(0.0, PADDLE_Y), vec2(92.0, 14.0));
    let (mut flight, mut distance) = (Flight { at: vec2(48.0, PADDLE_Y), heading: vec2(0.6, 0.8) }, 6.0);
    let hits = [(); 2].map(|()| flight.fly(&mut distance, &Wall::new(&[""; 0]), paddle, false));
    assert_eq!((hits, flight.heading), ([Some(Hit::Paddle), None], off_paddle(1.0)));
}
