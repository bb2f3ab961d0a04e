//! Bad input, the wire format, and the promises that an audio thread needs.

use crate::measure::*;
use hotarubi_synth::{Command, Filter, Genre, Scale, Sound, Synth, Track, Wave};

const ABSURD: [f32; 9] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e-40, 0.0, -1.0, 1e6];

/// Every parameter in turn set to `value`.
fn commands_with(value: f32) -> Vec<Command> {
    let builders: [fn(Sound, f32) -> Sound; 20] = [
        |_, hz| Sound::new(Wave::Bell, hz),
        |sound, hz| sound.filter(Filter::HighPass, hz),
        |sound, hz| sound.vibrato(hz, 1.0),
        |sound, depth| sound.vibrato(5.0, depth),
        |sound, spacing| sound.notes(&[i8::MIN, 0, i8::MAX], spacing),
        |sound, ratio| sound.layer(sound.pitch(ratio).volume(ratio)),
        Sound::sweep_to,
        Sound::sweep_time,
        Sound::length,
        Sound::attack,
        Sound::hold,
        Sound::gain,
        Sound::noise,
        Sound::filter_to,
        Sound::resonance,
        Sound::drive,
        Sound::detune,
        Sound::echo,
        |sound, ratio| sound.pitch(ratio).pan(ratio),
        Sound::volume,
    ];
    let mut commands = vec![
        Command::Volume { effects: value, music: value },
        Command::Volume { effects: 1.0, music: 1.0 },
        music(Track::new(u32::MAX, Genre::Techno, Scale::Major, value), value),
    ];
    for (id, build) in (0..).zip(builders) {
        let sound = build(Sound::LASER, value);
        commands.extend([Command::Play(sound), Command::StartLoop { id, sound }]);
    }
    commands
}

/// Whatever came before, the output stayed in range, dies away, and a new sound plays as it should.
fn assert_recovers(tape: Tape) {
    let rate = tape.rate;
    let calm = [
        Command::StopLoops,
        Command::Music { track: None, fade: 0.0 },
        Command::Volume { effects: 1.0, music: 1.0 },
    ];
    let mut tape = tape.then(calm, 30.0);
    assert!(peak(tape.frames.as_flattened()) <= 1.0);
    tape.frames.clear();
    let (after, fresh) = (tape.then([Command::Play(Sound::GEM)], 0.2), Tape::of(Sound::GEM, rate, 0.2));
    assert_near(rms(&after.left(0.0, 0.2)), rms(&fresh.left(0.0, 0.2)), 0.001);
}

#[test]
fn absurd_parameters_cannot_poison_the_mix() {
    for rate in RATES {
        let commands = ABSURD.into_iter().flat_map(commands_with);
        assert_recovers(commands.fold(Tape::new(rate), |tape, command| tape.then([command], 0.02)));
    }
}

#[test]
fn random_words_cannot_poison_the_mix() {
    let mut state = 1_u64;
    let mut random = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 32) as u32
    };
    let mut tape = Tape::new(48_000.0);
    for _ in 0..3000 {
        let mut words = [0; Command::WORDS].map(|_| random() >> [0, 0, 1, 1, 30][random() as usize % 5]);
        words[0] = random() % 9;
        tape = tape.then(Command::from_words(&words), 0.003);
    }
    assert!(rms(&tape.left(0.0, 8.0)) > 0.001, "some of it should play");
    assert_recovers(tape);
}

#[test]
fn any_sample_rate_is_safe() {
    for rate in ABSURD {
        let mut synth = Synth::new(rate);
        let mut frames = vec![[0.0; 2]; 20_000];
        synth.apply(music(TRACKS[2], 0.0));
        synth.apply(Command::Play(Sound::ZAP));
        synth.render(&mut frames);
        assert!((0.05..=1.0).contains(&peak(frames.as_flattened())), "at {rate} Hz");
    }
}

#[test]
fn commands_survive_the_trip_as_words() {
    let mut commands = commands_with(0.25);
    commands.extend([
        Command::StopLoop { id: 7 },
        Command::StopLoops,
        Command::Music { track: None, fade: 2.0 },
    ]);
    commands.extend(TRACKS.map(|track| music(track, 0.5)));
    commands.push(music(Track::new(9, Genre::Edm, Scale::YonanukiMinor, 99.0), 0.0));
    for command in commands {
        assert_eq!(Command::from_words(&command.to_words()), Some(command));
    }
    assert_eq!(Command::from_words(&[0; Command::WORDS]), None);
}

#[test]
fn the_output_does_not_depend_on_the_buffer_size() {
    let render = |size| {
        let mut synth = Synth::new(44_100.0);
        let mut frames = vec![[0.0; 2]; 30_000];
        synth.apply(music(TRACKS[1], 0.1));
        synth.apply(Command::Play(Sound::BOOM));
        frames.chunks_mut(size).for_each(|buffer| synth.render(buffer));
        frames
    };
    assert!(render(1) == render(128) && render(128) == render(441));
}

#[test]
fn the_mixer_never_allocates() {
    let mut synth = Synth::new(48_000.0);
    let commands = commands_with(0.5);
    let mut frames = [[0.0; 2]; 4800];
    let allocations = allocation_counter::measure(|| {
        for track in TRACKS {
            for &command in &commands {
                synth.apply(command);
            }
            synth.apply(music(track, 1.0));
            for round in 0..(10.0 * track.seconds()) as usize {
                for index in 0..if round % 50 == 0 { 1000 } else { 0 } {
                    synth.apply(Command::Play(Sound::WIN.sweep_to(100.0 + index as f32)));
                }
                synth.render(&mut frames);
            }
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(peak(frames.as_flattened()) > 0.0);
}
