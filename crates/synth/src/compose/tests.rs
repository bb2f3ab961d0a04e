//! Properties of the notes, for every genre and scale.

use super::*;
use crate::Scale;
use std::collections::BTreeSet;

fn scores() -> impl Iterator<Item = Score> {
    let kinds = Genre::ALL.into_iter().flat_map(|genre| Scale::ALL.map(|scale| (genre, scale)));
    kinds
        .flat_map(|(genre, scale)| (0..40).map(move |seed| Score::new(Track::new(seed, genre, scale, 120.0))))
}

/// The melody's onsets and pitches over two bars of the loop.
fn phrase(score: &Score, index: u32) -> Vec<(u32, i32)> {
    (0..32).filter_map(|step| Some((step, score.moment(32 * index + step).note?.pitch))).collect()
}

#[test]
fn melodies_keep_to_their_scale_and_rest_on_the_chord() {
    for score in scores() {
        let scale: &[i32] = match score.track.scale {
            Scale::Major => &[0, 2, 4, 5, 7, 9, 11],
            Scale::Minor => &[0, 2, 3, 5, 7, 8, 10],
            Scale::Dorian => &[0, 2, 3, 5, 7, 9, 10],
            Scale::Yonanuki => &[0, 2, 4, 7, 9],
            Scale::YonanukiMinor => &[0, 2, 3, 7, 8],
        };
        for step in 0..LOOP_STEPS {
            let now = score.moment(step);
            let Some(Note { pitch, harmony, steps }) = now.note else { continue };
            let place = format!("{:?}, step {step}", score.track);
            assert!(scale.contains(&(pitch - score.key.pitch(0)).rem_euclid(12)), "{place}");
            assert!(now.chord.has(pitch) || (now.step != 0 && steps <= 3), "{place}");
            assert!(now.chord.has(harmony) && (3..=14).contains(&(pitch - harmony)), "{place}");
            assert!((52..=92).contains(&pitch), "{place}: {pitch}");
        }
    }
}

#[test]
fn every_chord_is_major_or_minor() {
    for score in scores() {
        for step in (0..LOOP_STEPS).step_by(16) {
            let chord = score.moment(step).chord;
            assert!(chord.has(chord.bass() + 7), "{:?}, step {step}", score.track);
        }
    }
}

#[test]
fn a_motif_is_stated_varied_restated_and_answered() {
    for score in scores() {
        let [statement, variation, again, answer] = [0, 1, 2, 3].map(|index| phrase(&score, index));
        let onsets = |phrase: &[(u32, i32)], end| -> Vec<_> {
            phrase.iter().map(|note| note.0).filter(|&step| step < end).collect()
        };
        assert_eq!(onsets(&statement, 32), onsets(&again, 32));
        for developed in [&variation, &answer] {
            assert_eq!(onsets(&statement, 16), onsets(developed, 16));
        }
        assert!(variation != statement || answer != statement, "{:?}", score.track);
        assert!(answer.last().is_some_and(|note| note.0 <= 24), "the answer ends on a long note");
        let pitches: BTreeSet<_> =
            [statement, variation, answer].concat().iter().map(|note| note.1).collect();
        assert!(pitches.len() >= 3, "{:?} drones", score.track);
    }
}

#[test]
fn seeds_give_different_tunes() {
    let tune = |seed| {
        let score = Score::new(Track::new(seed, Genre::Edm, Scale::Minor, 128.0));
        let notes = (0..4).flat_map(|index| phrase(&score, index));
        notes.map(|(step, pitch)| (step, pitch - score.key.pitch(0))).collect::<Vec<_>>()
    };
    assert!((0..100).map(tune).collect::<BTreeSet<_>>().len() >= 95);
}
