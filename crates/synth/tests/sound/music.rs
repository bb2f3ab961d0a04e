//! Tracks: their loops, levels and changes.

use crate::measure::*;
use hotarubi_synth::{Command, Sound};

const RATE: f32 = 48_000.0;
const AMBIENT: hotarubi_synth::Track = TRACKS[0];

#[test]
fn a_track_loops_with_no_click_gap_or_drift() {
    for rate in RATES {
        for track in TRACKS {
            let seam = track.seconds();
            let tape = Tape::new(rate).then([music(track, 0.0)], 2.0 * seam + 0.5);
            assert!(rms(&tape.left(seam - 0.02, seam)) > 0.003, "{track:?} has a gap");
            // The first beat would hide a click, so take it away: it is how the tape began.
            // What is left is the loop's end ringing on, which must be as smooth as it was before.
            let before = tape.left(seam - 0.02, seam);
            let after =
                tape.frames[(seam * rate) as usize..].iter().zip(&tape.frames).map(|(a, b)| a[0] - b[0]);
            let after: Vec<_> = after.take(before.len() / 4).collect();
            assert!(rms(&after[64..]) > 0.3 * rms(&before), "{track:?} is cut off");
            assert!(
                largest_step(&[&before[..], &after].concat()) < 1.5 * largest_step(&before),
                "{track:?} clicks"
            );
            let [second, third] = [seam, 2.0 * seam].map(|time| tape.left(time - 0.4, time + 0.4));
            assert!(rms(&difference(&second, &third)) < 0.02 * rms(&second), "{track:?} does not repeat");
        }
    }
}

#[test]
fn every_bar_is_audible_and_wide() {
    for track in TRACKS {
        let tape = Tape::new(RATE).then([music(track, 0.0)], track.seconds());
        for (bar, frames) in tape.frames.chunks_exact(tape.frames.len() / 32).enumerate() {
            let channel =
                |sign: f32| rms(&frames.iter().map(|[l, r]| (l + sign * r) / 2.0).collect::<Vec<_>>());
            let (middle, side) = (channel(1.0), channel(-1.0));
            assert!((0.025..0.15).contains(&middle), "{track:?}, bar {bar}: level {middle}");
            assert!((0.1..0.9).contains(&(side / middle)), "{track:?}, bar {bar}: width {}", side / middle);
        }
    }
}

#[test]
fn the_same_track_again_carries_on() {
    let undisturbed = Tape::new(RATE).then([music(AMBIENT, 0.0)], 2.0);
    let asked_twice = Tape::new(RATE).then([music(AMBIENT, 0.0)], 1.0).then([music(AMBIENT, 0.5)], 1.0);
    assert!(undisturbed.frames == asked_twice.frames);
}

#[test]
fn a_cut_is_prompt_and_has_no_click() {
    let tape = Tape::new(RATE)
        .then([music(AMBIENT, 0.0)], 1.6)
        .then([Command::Music { track: None, fade: 0.0 }], 0.5);
    assert!(rms(&tape.left(1.59, 1.6)) > 0.02);
    assert!(largest_step(&tape.left(1.6, 1.62)) <= 1.2 * largest_step(&tape.left(1.58, 1.6)));
    assert_eq!(peak(&tape.left(1.61, 2.0)), 0.0);
}

#[test]
fn a_crossfade_passes_from_one_track_to_the_other() {
    let both = Tape::new(RATE).then([music(AMBIENT, 0.0)], 1.0).then([music(TRACKS[2], 2.0)], 3.0);
    let old = Tape::new(RATE).then([music(AMBIENT, 0.0)], 4.0);
    let new = Tape::new(RATE).then([], 1.0).then([music(TRACKS[2], 0.0)], 3.0);
    for (from, to, old_share, new_share) in
        [(1.0, 1.02, 1.0, 0.0), (1.98, 2.02, 0.707, 0.707), (3.1, 4.0, 0.0, 1.0)]
    {
        let pairs = old.left(from, to).into_iter().zip(new.left(from, to));
        let expected: Vec<_> = pairs.map(|(old, new)| old * old_share + new * new_share).collect();
        assert!(rms(&difference(&both.left(from, to), &expected)) < 0.05 * rms(&expected), "at {from} s");
    }
}

#[test]
fn the_last_of_many_quick_changes_wins() {
    let changes = TRACKS.into_iter().fold(Tape::new(RATE), |tape, track| tape.then([music(track, 1.0)], 0.5));
    let changes = changes.then([], 6.5);
    let alone = Tape::new(RATE).then([], 1.0).then([music(TRACKS[2], 0.0)], 7.0);
    // It starts up to 6 ms late, while the deck that it takes over falls silent.
    let error =
        |blocks: usize| rms(&difference(&changes.left(3.0, 8.0)[32 * blocks..], &alone.left(3.0, 8.0)));
    assert!((0..10).any(|blocks| error(blocks) < 1e-3));
}

#[test]
fn effects_neither_take_the_musics_voices_nor_turn_it_down() {
    let din = |start: Option<Command>| {
        let booms =
            || (0..100).map(|index| Command::Play(Sound::BOOM.sweep_to(300.0 + index as f32).volume(4.0)));
        (0..60).fold(Tape::new(RATE).then(start, 0.0), |tape, _| tape.then(booms(), 1.0 / 60.0))
    };
    let (both, effects) = (din(Some(music(TRACKS[1], 0.0))), din(None));
    let alone = Tape::new(RATE).then([music(TRACKS[1], 0.0)], 1.0);
    let music_in_mix = difference(&both.left(0.0, 1.0), &effects.left(0.0, 1.0));
    assert!(peak(&difference(&music_in_mix, &alone.left(0.0, 1.0))) < 1e-6);
    assert!(peak(both.frames.as_flattened()) <= 1.0);
}

#[test]
fn each_volume_sets_its_own_part() {
    let level = |effects, music, command| {
        rms(&Tape::new(RATE)
            .then([Command::Volume { effects, music }], 0.1)
            .then([command], 0.5)
            .left(0.1, 0.6))
    };
    let (effect, track) = (Command::Play(Sound::WIN), music(AMBIENT, 0.0));
    assert_near(level(0.5, 0.0, effect), 0.5 * level(1.0, 1.0, effect), 0.001);
    assert_near(level(0.0, 0.5, track), 0.5 * level(1.0, 1.0, track), 0.001);
    assert_eq!(level(0.0, 1.0, effect) + level(1.0, 0.0, track), 0.0);
}
