//! Runs as files: played back exactly, or refused by name.

use crate::formats::reseal;
use crate::probe::*;
use crate::rig::*;
use hotarubi_core::host::PointerPhase::{Down, Move, Up};
use hotarubi_core::prelude::*;
use hotarubi_core::{Recording, RecordingError};
use hotarubi_shell::Screen;

/// Plays with every device, at uneven frame rates, through a turn of the screen and a pause.
pub fn session(rig: &mut Rig) {
    rig.taps(&[Key::Enter, Key::Z, Key::Z, Key::B]);
    rig.key(Key::D, true);
    rig.wait(3.0 / 60.0);
    rig.click_at(vec2(400.25, 300.0));
    rig.pad(0, &[Button::West], vec2(-0.3, 0.6));
    rig.frames(70);
    rig.tap(Key::Escape);
    rig.click("SETTINGS");
    rig.click("Speed");
    rig.tap(Key::Left);
    rig.resize(540.0, 960.0);
    rig.taps(&[Key::Escape, Key::Escape]);
    rig.pad(0, &[], Vec2::ZERO);
    rig.finger(1, Down, 200.0, 700.0);
    for step in 0..40 {
        rig.finger(1, Move, 200.0 + 3.0 * step as f32, 700.0);
        rig.wait(0.011);
    }
    rig.finger(1, Up, 320.0, 700.0);
    rig.frames(30);
}

fn recorded() -> Vec<u8> {
    let mut rig = Rig::visit(&Disk::default());
    session(&mut rig);
    rig.shell.last_recording().unwrap().to_bytes()
}

pub fn replay(cartridge: &Cartridge, bytes: &[u8]) -> Result<Run, RecordingError> {
    let (recording, mut run) = (Recording::from_bytes(bytes)?, Run::new(cartridge, Start::new(999)));
    run.replay(recording)?;
    run.steps(1000);
    Ok(run)
}

fn refusal(config: Config, bytes: &[u8]) -> RecordingError {
    replay(&probe(config), bytes).err().unwrap()
}

#[test]
fn a_person_s_run_replays_tick_for_tick_and_stops_where_it_ends() {
    let mut rig = Rig::visit(&Disk::default());
    session(&mut rig);
    let recording = rig.shell.last_recording().unwrap();
    let mut run = replay(&probe(config()), &recording.to_bytes()).unwrap();
    run.step();
    let seen = &run.game::<Probe>().seen;
    assert_eq!(seen, &rig.probe().seen);
    assert_eq!(
        [0, seen.len() - 1].map(|tick| (seen[tick].screen.x, seen[tick].speed)),
        [(960.0, 4), (540.0, 2)]
    );
    assert_eq!((run.checksum(), run.diverged_by()), (rig.shell.run().checksum(), None));
    assert_eq!((run.ticks(), run.is_over(), run.outcome()), (recording.ticks(), true, Outcome::Playing));
    assert_eq!(run.recording(), recording);
}

#[test]
fn a_replay_in_the_shell_ignores_the_viewer_s_devices_and_window_and_stores_nothing() {
    let (disk, bytes) = (Disk::default(), recorded());
    let mut rig = Rig::visit(&disk);
    rig.shell.replay(Recording::from_bytes(&bytes).unwrap()).unwrap();
    for _ in 0..20 {
        rig.taps(&[Key::Z, Key::W]);
        rig.resize(300.0, 900.0);
        rig.frames(10);
    }
    assert_eq!(rig.shell.run().checksum(), replay(&probe(config()), &bytes).unwrap().checksum());
    assert!(rig.shows("END OF REPLAY"));
    assert_eq!((disk.writes.get(), rig.shell.notice()), (0, None));
}

#[test]
fn the_bot_the_mode_and_being_unattended_are_replayed() {
    let mut run = Run::new(&probe(config()), Start::new(5).bot().mode("sprint"));
    run.steps(1000);
    let again = replay(&probe(config()), &run.recording().to_bytes()).unwrap();
    assert_eq!((again.outcome(), again.ticks(), again.recording()), (Outcome::Lost, 201, run.recording()));

    let asks = stage(config(), |alone: &mut bool, tick| *alone = tick.is_unattended(), |_, _| {});
    let mut run = Run::new(&asks, Start::new(5).unattended());
    run.step();
    assert!(replay(&asks, &run.recording().to_bytes()).unwrap().game::<Stage<bool>>().state);
}

#[test]
fn a_recording_of_no_ticks_replays_as_none() {
    let bytes = start(&probe(config())).recording().to_bytes();
    assert_eq!(replay(&probe(config()), &bytes).unwrap().ticks(), 0);
}

#[test]
fn a_recording_survives_new_reordered_and_rebound_actions() {
    const NEW: Action = Action::new("new", Phrase::plain("New"));
    const LATER: &[Action] = &[NEW, LOSE, WIN, BANK, FIRE.keys(&[Key::X])];
    const DIALS: &[Dial] = &[Dial::new("other", Phrase::plain(""), 0), SPEED];
    let later = Config::new("probe").actions(LATER).dials(DIALS).portrait(540.0, 960.0).save::<Purse>();
    let run = replay(&probe(later), &recorded()).unwrap();
    assert_eq!((run.score(), run.diverged_by()), (30, None));
}

#[test]
fn changed_rules_are_noticed_within_a_second_and_the_player_is_told() {
    let changed = Cartridge::new(config(), |_| {
        let mut probe = Probe::default();
        probe.trail = 1;
        probe
    });
    assert_eq!(replay(&changed, &recorded()).unwrap().diverged_by(), Some(60));
    let mut rig = Rig::new(changed, &Disk::default());
    rig.shell.replay(Recording::from_bytes(&recorded()).unwrap()).unwrap();
    rig.frames(200);
    assert!(rig.shell.notice().unwrap().contains("other rules"));
}

#[test]
fn a_replay_that_ends_before_its_recording_has_diverged() {
    #[derive(Checksum)]
    struct Sudden(bool);
    impl Game for Sudden {
        fn update(&mut self, tick: &mut Tick) {
            self.0 = tick.count() == 10;
        }
        fn draw(&self, _: &mut Frame) {}
        fn outcome(&self) -> Outcome {
            if self.0 { Outcome::Lost } else { Outcome::Playing }
        }
    }
    let run = replay(&Cartridge::new(config(), |_| Sudden(false)), &recorded()).unwrap();
    assert_eq!(run.diverged_by(), Some(10));
}

#[test]
fn a_recording_cut_off_at_any_byte_says_so() {
    let bytes = recorded();
    for length in 0..bytes.len() {
        assert_eq!(Recording::from_bytes(&bytes[..length]), Err(RecordingError::CutOff), "at {length}");
    }
}

#[test]
fn any_flipped_bit_or_added_byte_is_refused() {
    let mut bytes = recorded();
    for bit in 0..8 * bytes.len() {
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(Recording::from_bytes(&bytes).is_err(), "bit {bit}");
        bytes[bit / 8] ^= 1 << (bit % 8);
    }
    bytes.push(b'\n');
    assert_eq!(Recording::from_bytes(&bytes), Err(RecordingError::Damaged));
}

#[test]
fn foreign_newer_and_oversized_files_are_refused_by_name() {
    for foreign in
        [&b"\x89PNG\r\n\x1a\n"[..], b"{\"ticks\": 3}", b"x", include_bytes!("fixtures/v1/settings.save")]
    {
        assert_eq!(Recording::from_bytes(foreign), Err(RecordingError::NotARecording));
    }
    // The format's version, and the simulation's, which follows the game's id and the rules' version.
    for place in [0, b"\x01HOTARUBI-RUN\x05probe\x01".len()] {
        let mut bytes = recorded();
        bytes[place] += 1;
        assert_eq!(Recording::from_bytes(&reseal(bytes)), Err(RecordingError::Newer));
    }
    assert_eq!(Recording::from_bytes(&vec![1; Recording::MAX_BYTES + 1]), Err(RecordingError::TooLong));
}

/// A file made by hand from `docs/formats.md`.
fn handmade(actions: &[&str], saved: &[u8], ticks: u32, journal: &[u8]) -> Vec<u8> {
    let body = (
        "probe",
        1u32,
        1u32,
        7u64,
        "normal",
        false,
        actions,
        &["speed"][..],
        saved,
        ticks,
        journal,
        [0u8; 0].as_slice(),
    );
    reseal([&b"\x01HOTARUBI-RUN"[..], &postcard::to_allocvec(&body).unwrap(), &[0; 8]].concat())
}

#[test]
fn a_whole_file_with_impossible_contents_is_refused() {
    let skip_then_press = [0, 2, 1, 0, 0, 0];
    let run = replay(&probe(config()), &handmade(&["fire"], &[], 5, &skip_then_press)).unwrap();
    assert_eq!((run.ticks(), &run.game::<Probe>().seen[1].presses), (5, &vec![FIRE]));

    // An action, a player, a pointer and a dial out of range; an unknown entry; half an entry.
    for journal in [&[1, 0, 0, 1][..], &[1, 0, 4, 0], &[1, 4, 11, 0, 0, 0], &[1, 6, 1, 0], &[9], &[1, 0]] {
        assert_eq!(refusal(config(), &handmade(&["fire"], &[], 5, journal)), RecordingError::Damaged);
    }
    assert_eq!(refusal(config(), &handmade(&[], &[], 24 * 3600 * 60 + 1, &[])), RecordingError::TooLong);
    assert_eq!(refusal(config(), &handmade(&["fire"; 33], &[], 5, &[])), RecordingError::Damaged);
    assert_eq!(refusal(config(), &handmade(&[], &vec![1; 65_537], 5, &[])), RecordingError::Damaged);
    assert_eq!(refusal(config(), &handmade(&[], &[2, 0], 5, &[])), RecordingError::OtherSave);
}

#[test]
fn another_game_s_recording_is_refused_by_name_and_changes_nothing() {
    let bytes = recorded();
    let other = refusal(config_named("snake"), &bytes);
    assert_eq!(other.to_string(), "it is a recording of another game, \"probe\"");
    assert_eq!(refusal(config().rules_version(2), &bytes), RecordingError::OtherRules(1));
    assert_eq!(refusal(Config::new("probe"), &bytes), RecordingError::Unknown("fire".into()));
    assert_eq!(refusal(config().dials(&[]), &bytes), RecordingError::Unknown("speed".into()));

    let mut rig = Rig::new(probe(config_named("snake")), &Disk::default());
    assert_eq!(rig.shell.replay(Recording::from_bytes(&bytes).unwrap()), Err(other));
    assert_eq!(rig.shell.screen(), Screen::Title);
}

#[test]
fn mutants_with_a_good_checksum_never_panic() {
    let (original, cartridge, mut rng, mut played) = (recorded(), probe(config()), Rng::new(1), 0);
    for _ in 0..3000 {
        let mut bytes = original.clone();
        for _ in 0..=rng.below(4) {
            let place = rng.below(bytes.len() as u32) as usize;
            match rng.below(8) {
                0 => _ = bytes.remove(place),
                1 => bytes.insert(place, 0xff),
                2..5 => bytes[place] = rng.below(12) as u8,
                _ => bytes[place] = rng.bits() as u8,
            }
        }
        played += u32::from(replay(&cartridge, &reseal(bytes)).is_ok());
    }
    assert!((100..2900).contains(&played), "{played} played, so the mutants test only one outcome");
}
