//! The formant voice.

use crate::measure::*;
use hotarubi_synth::Sound;

/// At a level pitch of 100 Hz, so that there is a harmonic at each hundred.
fn said(text: &str, rate: f32) -> Tape {
    Tape::of(Sound::say(text).pitch(100.0 / 150.0).sweep_to(150.0), rate, 2.0)
}

fn loudest_harmonic(tape: &Tape, hundreds: std::ops::RangeInclusive<u16>, from: f32, to: f32) -> f32 {
    let level = |hz: &f32| tape.amplitude(*hz, from, to) * hz;
    hundreds.map(|each| 100.0 * f32::from(each)).max_by(|a, b| level(a).total_cmp(&level(b))).unwrap()
}

#[test]
fn each_vowel_has_its_two_formants() {
    for (vowel, first, second, between) in [
        ("a", 780.0, 1250.0, 10),
        ("i", 330.0, 2200.0, 10),
        ("u", 350.0, 1000.0, 7),
        ("e", 490.0, 1900.0, 10),
        ("o", 500.0, 850.0, 7),
    ] {
        for rate in RATES {
            let tape = said(&vowel.repeat(4), rate);
            assert_near(loudest_harmonic(&tape, 2..=between, 0.1, 0.3), first, 0.15);
            assert_near(
                loudest_harmonic(&tape, between..=(second / 100.0) as u16 + 3, 0.1, 0.3),
                second,
                0.07,
            );
        }
    }
}

#[test]
fn the_mouth_moves_from_one_letter_to_the_next() {
    let tape = said("oooiii", RATES[0]);
    assert!(loudest_harmonic(&tape, 7..=24, 0.1, 0.3) < 1000.0);
    assert!(loudest_harmonic(&tape, 7..=24, 0.44, 0.54) > 2000.0);
}

#[test]
fn a_stop_shuts_then_bursts_and_only_some_are_voiced() {
    let [pa, da] = ["paa", "daa"].map(|text| said(text, RATES[0]));
    assert!(peak(&pa.left(0.0, 0.04)) < 1e-4 && peak(&pa.left(0.046, 0.06)) > 0.01);
    assert!(da.amplitude(100.0, 0.0, 0.025) > 0.005);
    let hiss = said("sss", RATES[0]).left(0.05, 0.25);
    assert!(rms(&difference(&hiss[1..], &hiss)) > 0.5 * rms(&hiss), "an s is mostly high noise");
}

#[test]
fn speech_takes_its_letters_time_at_a_usable_level_and_can_be_stretched() {
    for rate in RATES {
        for (sound, seconds) in
            [(Sound::say("doo"), 0.29), (Sound::say("W-i,n!"), 0.3), (Sound::say("aei").length(1.0), 1.0)]
        {
            let samples = Tape::of(sound, rate, 2.0).trimmed();
            assert_near(samples.len() as f32 / rate, seconds, 0.02);
            assert!((0.15..0.56).contains(&peak(&samples)), "{}", peak(&samples));
        }
    }
}

#[test]
fn text_with_no_letters_is_silent_and_a_long_one_is_cut() {
    assert_eq!(peak(said("ドパ?", RATES[0]).frames.as_flattened()), 0.0);
    assert_eq!(Sound::say(&"a".repeat(999)), Sound::say(&"a".repeat(16)));
}
