//! Each hint, beside what is nearly it.

use hotarubi_gesture::Hints;

const UPRIGHT: [[f32; 2]; 2] = [[0.0, 0.0], [0.0, 100.0]];

fn beside_upright(marks: &[&[[f32; 2]]]) -> Hints {
    Hints::of(marks.iter().copied().chain([&UPRIGHT[..]]))
}

fn arc(radius: f32, turns: f32) -> Vec<[f32; 2]> {
    let point = |step: u8| libm::sincosf(std::f32::consts::TAU * turns * f32::from(step) / 40.0);
    (0..=40).map(point).map(|(sin, cos)| [80.0 + radius * cos, 30.0 + radius * sin]).collect()
}

#[test]
fn a_long_vertical_may_have_a_hook_but_may_not_lean() {
    assert_eq!(beside_upright(&[&[[0.0, 50.0], [80.0, 70.0]]]).long_vertical, Some([0.0, 0.5]));
    assert!(Hints::of(&[[[0.0, 0.0], [30.0, 0.0], [30.0, 100.0]]]).long_vertical.is_some());
    let leaning = [39.0, 41.0].map(|x| Hints::of(&[[[0.0, 0.0], [x, 100.0]]]).long_vertical.is_some());
    assert_eq!(leaning, [true, false]);
}

#[test]
fn a_circle_may_be_a_little_open_or_overwound_but_is_no_arc_or_zigzag() {
    for (radius, turns, expected) in
        [(12.0, 1.0, true), (12.0, 0.8, true), (12.0, 1.6, true), (12.0, 0.6, false), (45.0, 1.0, false)]
    {
        assert_eq!(
            beside_upright(&[&arc(radius, turns)]).small_circle.is_some(),
            expected,
            "{radius} {turns}"
        );
    }
    let [x, y] = beside_upright(&[&arc(10.0, 1.0)]).small_circle.unwrap();
    assert!((x - 8.0 / 9.0).abs() < 0.01 && (y - 0.3).abs() < 0.01);
    assert_eq!(
        beside_upright(&[&[[60.0, 10.0], [70.0, 30.0], [68.0, 8.0], [78.0, 28.0]]]).small_circle,
        None
    );
}

#[test]
fn ticks_are_two_short_and_together() {
    let tick = |x: f32, length: f32| [[x, 0.0], [x, length]];
    assert_eq!(beside_upright(&[&tick(60.0, 20.0), &tick(80.0, 20.0)]).two_ticks, Some([0.875, 0.1]));
    assert_eq!(beside_upright(&[&tick(60.0, 20.0)]).two_ticks, None);
    assert_eq!(beside_upright(&[&tick(20.0, 20.0), &tick(80.0, 20.0)]).two_ticks, None);
    assert_eq!(beside_upright(&[&tick(60.0, 50.0), &tick(80.0, 50.0)]).two_ticks, None);
}

#[test]
fn ink_is_measured_against_the_size() {
    assert_eq!(beside_upright(&[]).ink, 1.0);
    assert_eq!(beside_upright(&[&[[0.0, 0.0], [200.0, 0.0]]]).ink, 1.5);
}
