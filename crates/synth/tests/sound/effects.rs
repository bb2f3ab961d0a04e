//! Builders, loops, and floods of sounds.

use crate::measure::*;
use hotarubi_synth::{Command, Filter, Sound, Wave};

const RATE: f32 = 48_000.0;
const TONE: Sound = Sound::new(Wave::Sine, 200.0).hold(1.0).length(1.0).gain(0.1);
const SAW: Sound = Sound::new(Wave::Saw, 200.0).hold(1.0).length(1.0).gain(0.1);

#[test]
fn pitch_volume_and_pan_place_a_sound() {
    assert_near(Tape::of(TONE.pitch(1.5).volume(2.0), RATE, 1.0).amplitude(300.0, 0.1, 0.9), 0.2, 0.01);
    let left = Tape::of(TONE.pan(-1.0), RATE, 1.0);
    assert_near(left.amplitude(200.0, 0.1, 0.9), 0.1 * 2f32.sqrt(), 0.01);
    assert!(left.frames.iter().all(|frame| frame[1] == 0.0));
}

#[test]
fn filters_keep_their_side_of_the_cutoff() {
    let gain = |sound: Sound, hz| {
        Tape::of(sound, RATE, 1.0).amplitude(hz, 0.1, 0.9) / Tape::of(SAW, RATE, 1.0).amplitude(hz, 0.1, 0.9)
    };
    for (filter, kept, cut) in [
        (Filter::LowPass, 200.0, 4000.0),
        (Filter::HighPass, 4000.0, 200.0),
        (Filter::BandPass, 1000.0, 16_000.0),
    ] {
        assert_near(gain(SAW.filter(filter, 1000.0), kept), 1.0, 0.02);
        assert!(gain(SAW.filter(filter, 1000.0), cut) < 0.1);
    }
    assert!(gain(SAW.filter(Filter::LowPass, 1000.0).resonance(1.0), 1000.0) > 8.0);
    let closing = Tape::of(SAW.filter(Filter::LowPass, 8000.0).filter_to(250.0), RATE, 1.0);
    assert!(closing.amplitude(2000.0, 0.0, 0.1) > 20.0 * closing.amplitude(2000.0, 0.85, 0.95));
}

#[test]
fn vibrato_swings_by_its_depth() {
    let cycles = cycles(&Tape::of(TONE.pitch(4.0).vibrato(5.0, 12.0), RATE, 0.9).trimmed(), RATE);
    assert_near(cycles.iter().map(|cycle| cycle.1).fold(0.0, f32::max), 1600.0, 0.01);
    assert_near(cycles.iter().map(|cycle| cycle.1).fold(f32::MAX, f32::min), 400.0, 0.01);
}

#[test]
fn only_a_sound_sent_to_the_echo_has_one() {
    assert_eq!(peak(&Tape::of(Sound::GEM, RATE, 1.0).left(0.07, 1.0)), 0.0);
    assert!(peak(&Tape::of(Sound::GEM.echo(0.5), RATE, 1.0).left(0.14, 0.2)) > 0.02);
}

#[test]
fn a_thousand_hits_sound_big_and_never_clip() {
    for rate in RATES {
        let one = Tape::of(Sound::HIT, rate, 0.3);
        let same = (0..1000).map(|_| Sound::HIT);
        let varied = (0..1000)
            .map(|index| Sound::HIT.pitch(0.8 + index as f32 / 2500.0).pan(index as f32 / 500.0 - 1.0));
        let distinct = (0..1000).map(|index| Sound::HIT.sweep_to(40.0 + index as f32).volume(4.0));
        for hits in [same.collect::<Vec<_>>(), varied.collect(), distinct.collect()] {
            let many = Tape::new(rate).then(hits.into_iter().map(Command::Play), 0.3);
            let loudest = peak(many.frames.as_flattened());
            assert!(loudest <= 1.0);
            assert!(rms(&many.left(0.0, 0.3)) > 2.0 * rms(&one.left(0.0, 0.3)));
            // Clipping would leave flat tops.
            assert!(many.frames.iter().filter(|frame| frame[0].abs() > 0.9999 * loudest).count() < 20);
        }
    }
}

#[test]
fn a_flood_of_hits_leaves_room_for_other_sounds() {
    let hits = || (0..1000).map(|index| Command::Play(Sound::HIT.pitch(0.5 + index as f32 / 2000.0)));
    let tape = Tape::new(RATE).then(hits().chain([Command::Play(Sound::LEVEL_UP)]), 1.0 / 60.0);
    let tape = (0..30).fold(tape, |tape, _| tape.then(hits(), 1.0 / 60.0));
    assert!(tape.amplitude(1046.5, 0.215, 0.3) > 0.02);
}

#[test]
fn a_full_pool_drops_voices_without_a_click() {
    let tone =
        |index: usize| Sound::new(Wave::Sine, 50.0 + index as f32 / 4.0).attack(0.01).length(5.0).gain(0.02);
    let tape = (0..200).fold(Tape::new(RATE), |tape, index| tape.then([Command::Play(tone(index))], 0.0123));
    let samples = tape.left(0.0, 2.4);
    assert!(largest_step(&difference(&samples[1..], &samples)) < 0.002);
}

#[test]
fn a_loop_holds_changes_and_stops_without_a_click() {
    for rate in RATES {
        let start = |id, sound: Sound| Command::StartLoop { id, sound: sound.attack(0.01) };
        let tape = Tape::new(rate)
            .then([start(1, TONE), start(2, TONE.pitch(1.5))], 3.0)
            .then([start(1, TONE.pitch(0.5))], 1.0)
            .then([Command::StopLoop { id: 1 }, Command::StopLoop { id: 99 }], 1.0)
            .then([Command::StopLoops], 1.0);
        for (time, levels) in [(2.2, [0.0, 0.1, 0.1]), (3.2, [0.1, 0.0, 0.1]), (4.2, [0.0, 0.0, 0.1])] {
            for (hz, level) in [100.0, 200.0, 300.0].into_iter().zip(levels) {
                assert!((tape.amplitude(hz, time, time + 0.5) - level).abs() < 0.002, "{hz} Hz at {time} s");
            }
        }
        assert_eq!(peak(&tape.left(5.1, 6.0)), 0.0);
        // The two sines at their steepest.
        assert!(largest_step(&tape.left(0.0, 6.0)) < 1.05 * 0.1 * std::f32::consts::TAU * 500.0 / rate);
    }
}

#[test]
fn a_loop_repeats_its_notes() {
    let tape = Tape::new(RATE).then([Command::StartLoop { id: 0, sound: TONE.notes(&[0, 12], 0.5) }], 2.0);
    for (time, hz) in [(0.1, 200.0), (0.6, 400.0), (1.1, 200.0), (1.6, 400.0)] {
        assert_near(tape.amplitude(hz, time, time + 0.3), 0.1, 0.01);
    }
}
