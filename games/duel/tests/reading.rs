//! ド and パ, from machines and from people.

#[path = "../../../crates/gesture/examples/classify/samples.rs"]
mod samples;

use duel::kana::{Reader, Written, templates};
use duel::rules::Move;
use hotarubi_core::Rng;
use hotarubi_gesture::Distortion;
use samples::Gesture;

const SLOPPY: Distortion = Distortion::NONE.rotate(0.2).stretch(0.25).warp(0.04);

fn read(reader: &Reader, strokes: &Gesture) -> Option<Written> {
    reader.read(strokes.iter().map(Vec::as_slice))
}

/// The eight ways, without their variants.
fn ways() -> Vec<(Move, Gesture)> {
    templates().step_by(6).collect()
}

#[test]
fn each_of_the_48_templates_is_read_with_full_marks() {
    let reader = Reader::default();
    assert_eq!(templates().count(), 48);
    for (index, (kind, strokes)) in templates().enumerate() {
        assert_eq!(read(&reader, &strokes), Some(Written { kind, penmanship: 100 }), "{index}");
    }
}

#[test]
fn distorted_characters_are_read_in_any_order_and_direction() {
    let (reader, mut rng, mut right) = (Reader::default(), Rng::new(1), 0);
    for (seed, (kind, way)) in (0..300).zip(ways().iter().cycle()) {
        let mut strokes = SLOPPY.random(seed).apply(way);
        for figure in strokes.iter_mut().flatten().flatten() {
            *figure += rng.range(-0.5..0.5);
        }
        let answer = read(&reader, &strokes);
        right += u32::from(answer.is_some_and(|answer| answer.kind == *kind));
        rng.shuffle(&mut strokes);
        strokes.iter_mut().filter(|_| rng.chance(0.5)).for_each(|stroke| stroke.reverse());
        assert_eq!(read(&reader, &strokes), answer);
    }
    println!("{right} of 300 distorted characters are read");
    assert!(right >= 297);
}

#[test]
fn a_shakier_hand_gets_lower_marks() {
    let (reader, ways) = (Reader::default(), ways());
    let marks = [0.02, 0.05, 0.08].map(|warp| {
        let written = (0..80)
            .zip(ways.iter().cycle())
            .map(|(seed, way)| Distortion::NONE.warp(warp).random(seed).apply(&way.1));
        written.filter_map(|strokes| read(&reader, &strokes)).map(|it| u32::from(it.penmanship)).sum::<u32>()
    });
    assert!(marks[0] > marks[1] && marks[1] > marks[2], "{marks:?}");
}

#[test]
fn scribbles_cast_nothing() {
    let (reader, mut rng) = (Reader::default(), Rng::new(2));
    let mut scribble = || -> Gesture {
        let stroke =
            |_| (0..8 + rng.below(12)).map(|_| [rng.range(0.0..200.0), rng.range(0.0..200.0)]).collect();
        (0..3).map(stroke).collect()
    };
    for count in 0..900 {
        let mut strokes = scribble();
        strokes.truncate(1 + count % 3);
        assert_eq!(read(&reader, &strokes), None, "{strokes:?}");
    }
    let lines: [Gesture; 4] = [
        vec![],
        vec![vec![[1.0, 1.0]]],
        vec![vec![[0.0, 0.0], [0.0, 99.0]]],
        vec![vec![[0.0, 0.0], [99.0, 0.0]]],
    ];
    assert_eq!(lines.map(|strokes| read(&reader, &strokes)), [None; 4]);
}

/// The templates and hints were tuned on the odd-numbered Omniglot writers and the traced kana, and on no others.
#[test]
fn people_are_read_and_other_kana_cast_nothing() {
    let Some(path) = hotarubi_test_support::data("strokes/kana.jsonl") else { return };
    let (reader, mut tallies) = (Reader::default(), [[0; 4]; 2]);
    for sample in samples::load(path.as_ref()).unwrap() {
        let is_held_out = sample.writer.ends_with(['0', '2', '4', '6', '8']);
        let [moves, right, others, false_casts] = &mut tallies[usize::from(is_held_out)];
        let answer = read(&reader, &sample.strokes).map(|it| if it.kind == Move::Fire { "pa" } else { "do" });
        if sample.expect == "none" {
            *others += 1;
            *false_casts += u32::from(answer.is_some());
        } else {
            assert!(
                answer.is_none_or(|answer| answer == sample.expect),
                "line {} is the opposite",
                sample.line
            );
            *moves += 1;
            *right += u32::from(answer.is_some());
        }
    }
    println!("moves, read, other kana, cast; tuned on and then held out: {tallies:?}");
    for [moves, right, others, false_casts] in tallies {
        assert!(moves > 100 && 100 * right >= 97 * moves && others > 200 && 50 * false_casts <= others);
    }
}

#[test]
fn the_wrong_mark_or_a_broken_one_never_casts_the_other_move() {
    let (reader, ways) = (Reader::default(), ways());
    let [to, pa] = [&ways[0].1, &ways[4].1];
    // Its left leg is as upright as a ト's stem.
    let steep_ha = [vec![[30.0, 10.0], [27.0, 60.0], [14.0, 96.0]], vec![[44.0, 16.0], [84.0, 80.0]]];
    let cases = [
        ([&steep_ha[..], &to[2..]].concat(), Move::Guard),
        ([&steep_ha[..], &[pa[2][..15].to_vec()]].concat(), Move::Guard),
        ([&to[..2], &pa[2..]].concat(), Move::Fire),
    ];
    for (index, (strokes, other)) in cases.iter().enumerate() {
        assert_ne!(read(&reader, strokes).map(|written| written.kind), Some(*other), "{index}");
    }
}
