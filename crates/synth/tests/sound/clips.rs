//! Recorded sound, through the same mixer.

use crate::measure::*;
use hotarubi_synth::{Clip, Command, Sound, Track};

const TONE: Sound = Sound::clip("tone");

/// A fifth of a second of 440 Hz at half of full scale, on the left alone. It holds whole cycles.
fn tape(rate: f32) -> Tape {
    let wave = |frame: i32| libm::sin(std::f64::consts::TAU * 440.0 * f64::from(frame) / 22_050.0) * 16_384.0;
    Tape::new(rate).with(Clip::new(
        "tone",
        22_050,
        true,
        (0..4410).flat_map(|frame| [wave(frame) as i16, 0]).collect(),
    ))
}

#[test]
fn a_clip_keeps_its_pitch_length_and_side_at_any_rate() {
    for (rate, pitch) in RATES.into_iter().flat_map(|rate| [(rate, 1.0), (rate, 2.0)]) {
        let tape =
            tape(rate).then([Command::Play(TONE.pitch(pitch)), Command::Play(Sound::clip("absent"))], 0.4);
        assert_near(tape.amplitude(440.0 * pitch, 0.02, 0.09), 0.25, 0.02);
        assert_near(tape.trimmed().len() as f32 / rate, 0.2 / pitch, 0.02);
        assert!(tape.frames.iter().all(|frame| frame[1] == 0.0));
    }
}

#[test]
fn music_and_loops_go_round_with_no_click_and_stop() {
    let loops = [
        (music(Track::clip("tone"), 0.0), Command::Music { track: None, fade: 0.0 }, 0.21),
        (Command::StartLoop { id: 3, sound: TONE }, Command::StopLoop { id: 3 }, 0.25),
    ];
    for (rate, (start, stop, level)) in RATES.into_iter().flat_map(|rate| loops.map(|each| (rate, each))) {
        let start = Command::from_words(&start.to_words()).unwrap();
        let tape = tape(rate).then([start], 0.33).then([start], 0.67).then([stop], 0.3);
        assert_near(tape.amplitude(440.0, 0.1, 0.9), level, 0.02);
        assert!(largest_step(&tape.left(0.0, 1.3)) < 1.05 * level * std::f32::consts::TAU * 440.0 / rate);
        assert_eq!(peak(&tape.left(1.1, 1.3)), 0.0);
    }
}

#[test]
fn a_flood_of_clips_never_clips_and_allocates_nothing() {
    let mut synth = hotarubi_synth::Synth::new(48_000.0);
    synth.add_clip(Clip::new("tone", 8000, false, vec![i16::MAX; 8000]));
    synth.add_clip(Clip::new("empty", 0, true, Vec::new()));
    synth.apply(music(Track::clip("empty"), 0.0));
    let mut frames = [[0.0; 2]; 256];
    let flood = allocation_counter::measure(|| {
        for round in 0..200 {
            (0..50).for_each(|play| synth.apply(Command::Play(TONE.pitch(play as f32).volume(round as f32))));
            synth.render(&mut frames);
            assert!(peak(frames.as_flattened()) <= 1.0);
        }
    });
    assert!(flood.count_total == 0 && peak(frames.as_flattened()) > 0.3);
}
