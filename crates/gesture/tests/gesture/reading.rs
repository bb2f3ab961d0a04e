//! What holds of every reading.

use crate::samples::Gesture;
use hotarubi_gesture::{Distortion, Hints, Recognizer, Unreadable};
use proptest::prelude::*;

const SLOPPY: Distortion = Distortion::NONE.rotate(0.2).stretch(0.25).warp(0.05);

fn shapes() -> [(char, Gesture); 6] {
    [
        ('+', vec![vec![[0.0, 1.0], [2.0, 1.0]], vec![[1.0, 0.0], [1.0, 2.0]]]),
        ('x', vec![vec![[0.0, 0.0], [2.0, 2.0]], vec![[2.0, 0.0], [0.0, 2.0]]]),
        ('T', vec![vec![[0.0, 0.0], [2.0, 0.0]], vec![[1.0, 0.0], [1.0, 2.0]]]),
        ('Z', vec![vec![[0.0, 0.0], [2.0, 0.0], [0.0, 2.0], [2.0, 2.0]]]),
        ('N', vec![vec![[0.0, 2.0], [0.0, 0.0], [2.0, 2.0], [2.0, 0.0]]]),
        ('|', vec![vec![[0.0, 0.0], [0.0, 2.0]]]),
    ]
}

fn recognizer_of(wanted: impl Fn(char) -> bool) -> Recognizer<char> {
    let mut recognizer = Recognizer::new();
    for (label, strokes) in shapes().into_iter().filter(|shape| wanted(shape.0)) {
        recognizer.add_with_variants(label, &strokes, (0..5).map(|seed| SLOPPY.random(seed))).unwrap();
    }
    recognizer
}

fn ranking(recognizer: &Recognizer<char>, strokes: &Gesture) -> Vec<(char, f32)> {
    recognizer.read(strokes).matches().map(|each| (*each.label, each.distance)).collect()
}

#[test]
fn a_template_is_itself_at_any_size_and_place() {
    let recognizer = recognizer_of(|_| true);
    assert_eq!(recognizer.templates(), 36);
    for (label, strokes) in shapes() {
        for (scale, shift) in [(1e-30, 0.0), (256.0, -5000.0), (1e38, -1e38)] {
            let moved =
                |stroke: &Vec<[f32; 2]>| stroke.iter().map(|at| at.map(|it| it * scale + shift)).collect();
            let best = recognizer.read(&strokes.iter().map(moved).collect::<Gesture>()).best().unwrap();
            assert!(*best.label == label && best.closeness > 0.95, "{label} at {scale}: {best:?}");
        }
    }
}

#[test]
fn distorted_shapes_are_read_whole_or_cut_into_pieces() {
    let (recognizer, mut right) = (recognizer_of(|_| true), [0; 2]);
    for (seed, (label, strokes)) in (100..400).zip(shapes().iter().cycle()) {
        let whole = SLOPPY.random(seed).apply(strokes);
        let cut =
            |stroke: &Vec<_>| [stroke[..=stroke.len() / 3].to_vec(), stroke[stroke.len() / 3..].to_vec()];
        for (strokes, right) in [&whole, &whole.iter().flat_map(cut).collect()].into_iter().zip(&mut right) {
            *right += u32::from(recognizer.read(strokes).best().is_ok_and(|best| best.label == label));
        }
    }
    assert!(right.iter().all(|&right| right >= 297), "{right:?} of 300");
}

#[test]
fn a_distortion_turns_stretches_and_bends() {
    let ends = |distortion: Distortion| {
        let line = distortion.apply(&[[[-10.0, 0.0], [10.0, 0.0]]]).remove(0);
        (line[line.len() - 1].map(f32::round), line.iter().any(|point| point[1] < -1.0))
    };
    assert_eq!(ends(Distortion::NONE), ([10.0, 0.0], false));
    assert_eq!(ends(Distortion::NONE.stretch(0.5)), ([15.0, 0.0], false));
    assert_eq!(ends(Distortion::NONE.rotate(std::f32::consts::FRAC_PI_2)).0, [0.0, 10.0]);
    assert_eq!(ends(Distortion::NONE.warp(0.1)), ([10.0, 1.0], true));
}

#[test]
fn it_says_why_a_gesture_is_unreadable() {
    let (recognizer, plus) = (recognizer_of(|_| true), &shapes()[0].1);
    let shapeless: [Gesture; 5] = [
        vec![],
        vec![vec![]],
        vec![vec![[3.0, 4.0]], vec![[9.0, 4.0]]],
        vec![vec![[3.0, 4.0]; 999]],
        vec![vec![[f32::NAN, 0.0], [1.0, f32::INFINITY], [1.0, 1.0]]],
    ];
    for strokes in shapeless {
        assert_eq!(recognizer.read(&strokes).best(), Err(Unreadable::NoShape));
        assert_eq!(Recognizer::new().add('.', &strokes), Err(Unreadable::NoShape));
        assert_eq!(Hints::of(&strokes), Hints::default());
    }
    let dash = [[[0.0, 0.0], [9.0, 0.0]]];
    assert_eq!(recognizer.read(&dash).best(), Err(Unreadable::TooFar));
    assert!(recognizer.clone().reach(9.0).margin(0.0).read(&dash).best().is_ok());
    assert_eq!(recognizer_of(|_| false).read(plus).best(), Err(Unreadable::TooFar));
    let mut twice = recognizer;
    twice.add('t', plus).unwrap();
    assert_eq!(twice.read(plus).best(), Err(Unreadable::Ambiguous));
}

#[test]
fn repeated_points_dots_and_values_that_are_not_finite_change_nothing() {
    let (recognizer, clean) = (recognizer_of(|_| true), SLOPPY.random(77).apply(&shapes()[3].1));
    let dirty = vec![clean[0].iter().flat_map(|&at| [at, [f32::NAN, 0.0], at]).collect(), vec![[50.0, 50.0]]];
    assert_eq!(ranking(&recognizer, &dirty), ranking(&recognizer, &clean));
}

#[test]
fn an_endless_scribble_gets_an_answer() {
    let point =
        |index: u32| [index.wrapping_mul(index) % 1009, index.wrapping_mul(7919) % 997].map(|it| it as f32);
    let (recognizer, points) = (recognizer_of(|_| true), (0..400_000).map(point).collect::<Vec<_>>());
    assert_eq!(recognizer.read([&points]).best(), Err(Unreadable::TooFar));
    assert_eq!(recognizer.read(points.chunks(2)).best(), Err(Unreadable::TooManyStrokes));
    let is_too_many =
        |count| recognizer.read(points.chunks(2).take(count)).best() == Err(Unreadable::TooManyStrokes);
    assert_eq!([128, 129].map(is_too_many), [false, true]);
}

#[test]
fn corrections_favour_and_rule_out_labels() {
    let (recognizer, plus) = (recognizer_of(|_| true), &shapes()[0].1);
    let best = |wanted, by| {
        let reading = recognizer.read_with(plus, |&label| if label == wanted { by } else { 0.0 });
        reading.matches().next().map(|best| (*best.label, best.closeness)).unwrap()
    };
    assert_eq!((best('N', -5.0), best('+', 0.125)), (('N', 1.0), ('+', 0.875)));
    assert_ne!(best('+', f32::INFINITY).0, '+');
}

/// Few values, so that strokes often tie in length and share their ends.
fn gestures() -> impl Strategy<Value = Gesture> {
    let figure = || prop_oneof![20 => (0..5u8).prop_map(f32::from), 5 => 0.0..5.0f32, 1 => any::<f32>(), 1 => Just(f32::NAN)];
    prop::collection::vec(prop::collection::vec([figure(), figure()], 0..6), 0..7)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn order_and_direction_change_no_bit(
        (strokes, mut mixed) in gestures().prop_flat_map(|strokes| (Just(strokes.clone()), Just(strokes).prop_shuffle())),
        reversed: u8,
    ) {
        mixed.iter_mut().enumerate().filter(|each| reversed >> each.0 & 1 == 1).for_each(|each| each.1.reverse());
        let recognizer = recognizer_of(|_| true);
        prop_assert_eq!(ranking(&recognizer, &mixed), ranking(&recognizer, &strokes));
        prop_assert_eq!(Hints::of(&mixed), Hints::of(&strokes));
    }

    #[test]
    fn giving_up_early_changes_no_ranking(strokes in gestures()) {
        let alone = |(label, _)| ranking(&recognizer_of(|each| each == label), &strokes);
        let mut expected: Vec<_> = shapes().into_iter().flat_map(alone).collect();
        expected.sort_by(|a, b| a.1.total_cmp(&b.1));
        expected.truncate(3);
        prop_assert_eq!(ranking(&recognizer_of(|_| true), &strokes), expected);
    }
}
