//! The camera, and overlap tests.

use crate::checks::seeded;
use hotarubi_core::{Camera, Circle, Rect, Vec2, vec2};
use proptest::prelude::*;

const SCREEN: Vec2 = vec2(960.0, 540.0);

#[test]
fn a_camera_maps_between_the_world_and_the_screen() {
    let camera = Camera::new(vec2(1000.0, -50.0), 2.0);
    for (world, screen) in [(camera.center, SCREEN / 2.0), (vec2(1010.0, -55.0), vec2(500.0, 260.0))] {
        assert_eq!((camera.to_screen(world, SCREEN), camera.to_world(screen, SCREEN)), (screen, world));
    }
    let view = camera.view(SCREEN);
    assert_eq!((view.min(), view.max()), (vec2(760.0, -185.0), vec2(1240.0, 85.0)));
    assert_eq!(camera.within(Rect::new(Vec2::ZERO, vec2(2000.0, 100.0)), SCREEN).center, vec2(760.0, 0.0));
}

#[test]
fn touching_counts_and_a_hair_further_does_not() {
    let (circle, rect) = (Circle::new(Vec2::ZERO, 5.0), Rect::new(Vec2::ZERO, vec2(4.0, 2.0)));
    for (gap, touches) in [(0.0, true), (0.01, false)] {
        assert_eq!(circle.contains(vec2(3.0, 4.0 + gap)), touches);
        assert_eq!(circle.overlaps(Circle::new(vec2(6.0, 8.0 + gap), 5.0)), touches);
        assert_eq!(circle.overlaps_rect(Rect::new(vec2(5.0, 5.0 + gap), vec2(4.0, 2.0))), touches);
        assert_eq!(rect.contains(vec2(-2.0 - gap, 1.0)), touches);
        assert_eq!(rect.grown(1.0).overlaps(Rect::new(vec2(4.0 + gap, 0.0), Vec2::splat(2.0))), touches);
    }
}

#[test]
fn a_point_that_is_no_number_is_in_nothing() {
    assert!(!Circle::new(Vec2::ZERO, 5.0).contains(Vec2::NAN));
    assert!(!Rect::new(Vec2::ZERO, SCREEN).contains(Vec2::NAN));
    assert!(!Circle::new(Vec2::NAN, 5.0).overlaps_rect(Rect::new(Vec2::ZERO, SCREEN)));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_circle_meets_a_box_if_it_holds_one_of_its_points(
        x in -12..12i16, y in -12..12i16, radius in 0..8i16, width in 0..6i16, height in 0..6i16,
    ) {
        let point = |x: i16, y: i16| vec2(x.into(), y.into());
        let mut points = (-width..=width).flat_map(|x| (-height..=height).map(move |y| (x, y)));
        let holds_one = points.any(|at| (at.0 - x).pow(2) + (at.1 - y).pow(2) <= radius.pow(2));
        let rect = Rect::new(Vec2::ZERO, 2.0 * point(width, height));
        prop_assert_eq!(Circle::new(point(x, y), radius.into()).overlaps_rect(rect), holds_one);
    }
}

#[test]
fn atan2_takes_y_first_and_exp_is_of_e() {
    use hotarubi_core::math::{PI, atan2, exp};
    assert_eq!([atan2(1.0, 0.0), atan2(0.0, -1.0), exp(0.0)], [PI / 2.0, PI, 1.0]);
    crate::checks::assert_near(exp(1.0), std::f32::consts::E, 1e-6);
}
