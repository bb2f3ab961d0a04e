//! A run's snapshots, its saves, and the test that makers call.

use crate::probe::{Purse, config, probe};
use hotarubi_core::prelude::*;
use hotarubi_core::{Recording, RecordingError, Restore, RestoreError, Saves, SlotError, Snapshot};
use serde::{Deserialize, Serialize};

/// On each press it rings, shakes, sends and saves. From tick `forgets_on`, its score goes by a field that it skips.
#[derive(Default, Checksum, Restore)]
struct Bell {
    rings: u32,
    score: u64,
    forgets_on: u32,
    #[checksum(skip)]
    #[restore(skip)]
    bonus: u64,
}

impl Game for Bell {
    fn update(&mut self, tick: &mut Tick) {
        self.score += self.bonus;
        self.bonus += u64::from(tick.count() == self.forgets_on);
        if tick.input.pressed(Action::UP) {
            self.rings += 1;
            tick.play(Sound::CHIME);
            tick.shake(0.5);
            tick.send(b"ring");
            tick.save(&Purse { coins: self.rings }).unwrap();
        }
    }

    fn draw(&self, _: &mut Frame) {}
}

fn bell(forgets_on: u32) -> Cartridge {
    Cartridge::new(Config::new("bell").save::<Purse>().restore::<Bell>(), move |_| Bell {
        forgets_on,
        ..Bell::default()
    })
}

fn snapshot(run: &Run) -> Snapshot {
    let mut snapshot = Snapshot::default();
    run.snapshot(&mut snapshot).unwrap();
    snapshot
}

/// Runs a tick for each of `presses`, and says on which it was heard.
fn heard(run: &mut Run, presses: &[bool]) -> Vec<bool> {
    let ring = |&is_pressed: &bool| {
        if is_pressed {
            run.tap(Action::UP);
        }
        let trauma = run.trauma();
        run.ledger().mark_stored();
        run.step();
        let signs =
            [!run.sounds().is_empty(), run.sent().count() > 0, run.trauma() > trauma, run.ledger().is_urgent];
        assert!(signs == [true; 4] || signs == [false; 4], "{signs:?}");
        signs[0]
    };
    presses.iter().map(ring).collect()
}

#[test]
fn a_tick_that_is_run_again_is_silent_until_its_input_is_another() {
    let (yes, no) = (true, false);
    for (again, expected) in [
        ([no, yes, no, yes], [no, no, no, yes]),
        ([yes, yes, no, no], [yes, yes, no, no]),
        ([no, no, yes, no], [no, no, yes, no]),
    ] {
        let mut run = Run::new(&bell(0), Start::new(1));
        run.steps(58);
        let early = snapshot(&run);
        assert_eq!(heard(&mut run, &[no, yes, no]), [no, yes, no]);
        run.restore(&early).unwrap();
        assert_eq!((run.ticks(), run.saves().load::<Purse>()), (58, None));
        assert_eq!(heard(&mut run, &again), expected);

        let mut replay = Run::new(&bell(0), Start::new(0));
        replay.replay(run.recording()).unwrap();
        replay.steps(99);
        assert_eq!((replay.checksum(), replay.saves()), (run.checksum(), run.saves()));
    }
}

#[test]
fn a_snapshot_brings_its_recording_to_a_new_run_and_is_refused_by_any_other() {
    let mut run = Run::new(&bell(0), Start::new(1));
    heard(&mut run, &[true]);
    run.steps(70);
    let mut new = Run::new(&bell(0), Start::new(1));
    new.restore(&snapshot(&run)).unwrap();
    assert_eq!(new.recording(), run.recording());

    let mut other = Run::new(&bell(0), Start::new(2));
    other.steps(5);
    for foreign in [snapshot(&run), Snapshot::of(&7_u8), Snapshot::default()] {
        assert_eq!((other.restore(&foreign), other.ticks()), (Err(RestoreError::OtherRun), 5));
    }
    let mut plain = Run::new(&probe(config()), Start::new(1));
    assert_eq!(plain.check_restore(1).unwrap_err().refusal, Some(RestoreError::NotRestorable));
}

#[test]
fn the_restore_test_names_the_first_tick_that_reads_what_was_skipped() {
    Run::new(&bell(0), Start::new(1)).check_restore(200).unwrap();
    let fault = Run::new(&bell(100), Start::new(1)).check_restore(200).unwrap_err();
    assert_eq!((fault.tick, fault.refusal), (100, None));
    assert!(format!("{fault:?}").starts_with("tick 100 goes otherwise"));
}

#[test]
#[should_panic = "Config::restore takes the type of the game itself"]
fn restoring_another_type_is_found_at_once() {
    probe(config().restore::<Bell>());
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Letter(String);

impl Save for Letter {
    const VERSION: u32 = 3;
}

fn post_office(update: impl Fn(&mut Tick) + 'static) -> Cartridge {
    let config = Config::new("post").save::<Purse>().slots::<Letter>("letter").slots::<Purse>("letter-box");
    crate::probe::scripted(config, update)
}

#[test]
fn a_test_starts_from_saves_and_reads_what_was_saved() {
    let mut saves = Saves::new();
    saves.save(&Purse { coins: 4 }).unwrap();
    for name in ["letter-b", "letter-a", "letter-secret"] {
        saves.save_slot(name, &Letter(format!("for {name}"))).unwrap();
    }
    let game = post_office(|tick| {
        assert_eq!(tick.slots().collect::<Vec<_>>(), ["letter-a", "letter-b", "letter-secret"]);
        let Letter(text) = tick.load_slot("letter-a").unwrap();
        tick.save_slot("letter-box", &Purse { coins: text.len() as u32 }).unwrap();
        assert!(tick.delete_slot("letter-b") && !tick.delete_slot("letter-b"));
        assert!(
            tick.load_slot::<Purse>("letter-box").is_some() && tick.load_slot::<Purse>("letter-a").is_none()
        );
    });
    let mut run = Run::new(&game, Start::new(1).saves(&saves));
    run.step();
    let after = run.saves();
    assert_eq!(after.slots().collect::<Vec<_>>(), ["letter-a", "letter-box", "letter-secret"]);
    assert_eq!(
        (after.load(), after.load_slot("letter-box")),
        (Some(Purse { coins: 4 }), Some(Purse { coins: 12 }))
    );

    let file = run.recording().to_bytes();
    let holds = |text: &str| file.windows(text.len()).any(|bytes| bytes == text.as_bytes());
    assert!(holds("for letter-a") && !holds("for letter-secret"));
    let mut replay = Run::new(&game, Start::new(0));
    replay.replay(Recording::from_bytes(&file).unwrap()).unwrap();
    replay.step();
    assert_eq!(replay.saves().load_slot("letter-box"), Some(Purse { coins: 12 }));
    let changed = crate::probe::scripted(Config::new("post").slots::<Purse>("letter"), |_| {});
    assert_eq!(Run::new(&changed, Start::new(0)).replay(run.recording()), Err(RecordingError::OtherSave));
}

#[test]
fn slots_have_stated_limits() {
    let game = post_office(|tick| {
        let mut save = |name: &str, bytes: usize| tick.save_slot(name, &Letter("x".repeat(bytes)));
        for name in ["", "Letter", "letter/../x", "letter 1", &format!("letter{}", "s".repeat(59))] {
            assert_eq!(save(name, 1), Err(SlotError::BadName));
        }
        assert_eq!([save("note", 1), save("letter-box-2", 1)], [Err(SlotError::OtherType); 2]);
        assert_eq!(save("letter", 16 << 20), Err(SlotError::TooLarge));
        let large = [0, 1, 2, 3, 3, 4].map(|number| save(&format!("letter-{number}"), (16 << 20) - 1_000));
        assert_eq!(large.map(|result| result.err()), [None, None, None, None, None, Some(SlotError::Full)]);
        assert_eq!((4..300).filter(|number| save(&format!("letter-{number}"), 1).is_ok()).count(), 252);
    });
    Run::new(&game, Start::new(1)).step();
}
