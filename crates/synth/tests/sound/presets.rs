//! Each preset's pitch, length and level.

use crate::measure::*;
use hotarubi_synth::Sound;
use libm::powf;

/// Checks every cycle of an exponential sweep, and its exponential decay to 0.01.
fn check_sweep(sound: Sound, from_hz: f32, to_hz: f32, length: f32, gain: f32) {
    for rate in RATES {
        let samples = Tape::of(sound, rate, 0.5).trimmed();
        assert_near(samples.len() as f32 / rate, length, 0.02);
        let cycles = cycles(&samples, rate);
        assert!(cycles.len() >= 10);
        for (time, hz) in cycles {
            assert_near(hz, from_hz * powf(to_hz / from_hz, time / length), 0.01);
        }
        let is_crest = |three: &[f32]| three[1] > three[0] && three[1] >= three[2];
        for (index, three) in samples.windows(3).enumerate().filter(|(_, three)| is_crest(three)) {
            let time = index as f32 / rate;
            if (0.002..length - 0.003).contains(&time) {
                assert_near(three[1], gain * powf(0.01 / gain, time / length), 0.06);
            }
        }
    }
}

#[test]
fn hit_falls_from_320_to_60_hz_in_80_ms() {
    check_sweep(Sound::HIT, 320.0, 60.0, 0.08, 0.2);
}

#[test]
fn gem_rises_from_880_to_1320_hz_in_60_ms() {
    check_sweep(Sound::GEM, 880.0, 1320.0, 0.06, 0.12);
}

#[test]
fn level_up_is_four_notes_70_ms_apart() {
    for rate in RATES {
        let tape = Tape::of(Sound::LEVEL_UP, rate, 1.0);
        assert_near(tape.trimmed().len() as f32 / rate, 0.21 + 0.25, 0.005);
        for (index, hz) in [523.25, 659.25, 783.99, 1046.5].into_iter().enumerate() {
            let start = 0.07 * index as f32;
            let level = |hz, from, to| tape.amplitude(hz, start + from, start + to);
            // A triangle's fundamental is 8/π² of its peak.
            assert_near(level(hz, 0.005, 0.065), 0.81 * 0.25 * powf(0.04, 0.035 / 0.25), 0.05);
            assert!(level(hz, 0.0, 0.25) > level(hz * 1.003, 0.0, 0.25).max(level(hz / 1.003, 0.0, 0.25)));
            assert!(index == 0 || level(hz, -0.06, 0.0) < 0.002, "{hz} Hz starts early");
            assert!(level(hz, 0.255, 0.315) < 0.002, "{hz} Hz ends late");
        }
    }
}

/// With the seconds that each lasts, echoes aside, and a pitch that it holds at first, if any.
const OTHERS: [(&str, Sound, f32, Option<f32>); 19] = [
    ("chime", Sound::CHIME, 0.51, Some(1046.5)),
    ("shoot", Sound::SHOOT, 0.08, None),
    ("laser", Sound::LASER, 0.26, None),
    ("zap", Sound::ZAP, 0.17, None),
    ("explosion", Sound::EXPLOSION, 0.5, None),
    ("boom", Sound::BOOM, 1.5, None),
    ("hurt", Sound::HURT, 0.28, None),
    ("bounce", Sound::BOUNCE, 0.11, Some(440.0)),
    ("blip", Sound::BLIP, 0.045, Some(880.0)),
    ("select", Sound::SELECT, 0.185, Some(659.25)),
    ("back", Sound::BACK, 0.165, Some(523.25)),
    ("thud", Sound::THUD, 0.17, None),
    ("whoosh", Sound::WHOOSH, 0.38, None),
    ("power up", Sound::POWER_UP, 0.392, Some(392.0)),
    ("clear", Sound::CLEAR, 0.51, Some(783.99)),
    ("alarm", Sound::ALARM, 0.82, Some(740.0)),
    ("win", Sound::WIN, 1.5, Some(392.0)),
    ("lose", Sound::LOSE, 1.4, Some(392.0)),
    ("hum", Sound::HUM, 0.6, None),
];

#[test]
fn every_other_preset_has_its_length_and_pitch_at_a_usable_level() {
    for (name, sound, length, pitch) in OTHERS {
        for rate in RATES {
            let tape = Tape::of(sound, rate, 5.0);
            let loudest = peak(tape.frames.as_flattened());
            assert!((0.05..0.56).contains(&loudest), "{name} peaks at {loudest}");
            assert!(peak(&tape.left(length - 0.02, length)) > 0.001, "{name} ends early");
            assert!(peak(&tape.left(length + 0.005, 5.0)) < 0.25 * loudest, "{name} ends late");
            assert!(peak(&tape.left(4.0, 5.0)) < 1e-4, "{name} rings on");
            if let Some(hz) = pitch {
                let level = |hz| tape.amplitude(hz, 0.015, 0.06);
                assert!(
                    level(hz) > level(hz * 1.06).max(level(hz / 1.06)).max(0.01),
                    "{name} is off {hz} Hz"
                );
            }
        }
    }
}
