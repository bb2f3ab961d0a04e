//! Named saves, from a game to storage and to the player's own files.

use crate::keep::{self, Diary, cartridge};
use crate::rig::*;
use hotarubi_core::Recording;
use hotarubi_core::prelude::*;
use hotarubi_shell::{Request, Screen};

/// A new run writes `10 * shots` in the diary, and ends.
fn write(disk: &Disk, shots: usize) {
    let mut rig = Rig::keep(disk);
    rig.start();
    rig.play(&vec![Key::Z; shots]);
    rig.play(&[Key::N, Key::L]);
}

/// Each slot's name and score, as a new run finds them.
fn stored(disk: &Disk) -> Vec<(String, u64)> {
    let mut rig = Rig::keep(disk);
    rig.start();
    let saves = rig.shell.run().saves();
    saves.slots().map(|name| (name.into(), saves.load_slot(name).map_or(0, |Diary(score)| score))).collect()
}

fn download(rig: &mut Rig) -> (String, Vec<u8>) {
    match rig.shell.take_requests().pop() {
        Some(Request::Download { name, bytes }) => (name, bytes),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_slot_lasts_until_it_is_deleted_and_each_run_reads_it_afresh() {
    let disk = Disk::default();
    let mut rig = Rig::keep(&disk);
    for shots in [2, 3] {
        write(&disk, shots);
        rig.start();
        rig.play(&[Key::O]);
        assert_eq!((rig.game().score, rig.game().slots), (10 * shots as u64, 1));
        rig.shell.open_game(0);
    }
    rig.start();
    rig.play(&[Key::X]);
    assert_eq!((stored(&disk), disk.has("keep/slot-diary")), (vec![], false));
}

#[test]
fn a_run_waits_for_its_slots_only_when_they_may_have_changed() {
    let disk = Disk { is_slow: true, ..Disk::default() };
    write(&Disk { is_slow: false, ..disk.clone() }, 4);
    let mut rig = Rig::keep(&disk);
    rig.tap(Key::Enter);
    rig.frames(30);
    assert_eq!(rig.shell.screen(), Screen::Waiting);
    disk.answer();
    rig.frames(1);
    rig.play(&[Key::O, Key::Z, Key::N]);
    rig.taps(&[Key::Escape, Key::R]);
    rig.play(&[Key::O]);
    assert_eq!((rig.shell.screen(), rig.game().score), (Screen::Playing, 50));
}

#[test]
fn a_game_that_saves_on_every_tick_does_not_pile_up_writes() {
    let disk = Disk { large: Large::Lost, ..Disk::default() };
    let mut rig = Rig::keep(&disk);
    rig.start();
    (0..50).for_each(|_| rig.play(&[Key::Z, Key::N]));
    assert_eq!(disk.writes.get(), 1, "only the first has been put, with its stamp");
    rig.taps(&[Key::Escape, Key::R]);
    rig.play(&[Key::O]);
    assert_eq!(rig.game().score, 500);
}

#[test]
fn with_storage_full_or_blocked_the_player_is_told_and_the_older_slot_survives() {
    let disk = Disk::default();
    write(&disk, 1);
    for failing in [Disk { is_full: true, ..disk.clone() }, Disk { is_blocked: true, ..disk.clone() }] {
        let mut rig = Rig::keep(&failing);
        rig.start();
        rig.play(&[Key::Z, Key::Z, Key::N]);
        rig.tap(Key::Escape);
        assert!(rig.shell.notice().unwrap().contains("blocked or full"));
        rig.tap(Key::R);
        rig.play(&[Key::O]);
        assert_eq!((rig.game().score, stored(&disk)), (20, vec![("diary".into(), 10)]));
    }
}

#[test]
fn a_damaged_or_newer_slot_is_listed_reported_and_never_written_over() {
    let disk = Disk::default();
    write(&disk, 1);
    let good = disk.get("keep/slot-diary");
    for (bad, word) in [(good[..20].to_vec(), "damaged"), ([&[2], &good[1..]].concat(), "newer")] {
        disk.put("keep/slot-diary", &bad);
        let mut rig = Rig::keep(&disk);
        rig.start();
        rig.play(&[Key::O, Key::N, Key::L]);
        let notice = rig.shell.notice().unwrap();
        assert!(notice.contains(word) && notice.ends_with("keep/slot-diary"), "{notice}");
        assert_eq!((rig.game().score, rig.game().slots, disk.get("keep/slot-diary")), (1, 1, bad));
    }
}

#[test]
fn a_continued_run_keeps_the_slot_that_it_read_and_leaves_a_newer_one_in_place() {
    let disk = Disk::default();
    write(&disk, 1);
    let mut first = Rig::keep(&disk);
    first.start();
    first.play(&[Key::O, Key::Z]);
    first.shell.lose_focus();
    write(&disk, 7);

    let mut rig = Rig::new(cartridge(keep::plain_config()), &disk);
    rig.go_on();
    assert_eq!(rig.moment(), first.moment());
    rig.wait_out_the_count();
    rig.play(&[Key::X, Key::N, Key::L]);
    assert!(rig.shell.notice().unwrap().ends_with("diary-continued"));
    assert_eq!(stored(&disk), [("diary".into(), 70), ("diary-continued".into(), 20)]);
}

#[test]
fn a_journal_finds_its_slot_among_those_stored_or_says_that_it_is_gone() {
    let disk = Disk::default();
    write(&disk, 1);
    let mut first = Rig::keep(&Disk { large: Large::Lost, ..disk.clone() });
    first.start();
    first.play(&[Key::O, Key::Z]);
    first.shell.lose_focus();
    let mut rig = Rig::keep(&disk);
    rig.go_on();
    assert_eq!(rig.moment(), first.moment());

    write(&disk, 5);
    let mut rig = Rig::keep(&disk);
    rig.go_on();
    assert!(rig.shell.screen() == Screen::Title && rig.shell.notice().unwrap().contains("is gone"));
}

#[test]
fn the_best_run_is_watched_and_downloaded_with_the_slot_that_it_read() {
    let disk = Disk::default();
    write(&disk, 3);
    let mut best = Rig::keep(&disk);
    best.start();
    best.play(&[Key::O, Key::Z, Key::X, Key::L]);
    let mut rig = Rig::keep(&disk);
    rig.start();
    rig.play(&[Key::L]);
    rig.frames(60);
    rig.click("DOWNLOAD BEST");
    assert_eq!(Recording::from_bytes(&download(&mut rig).1).ok(), best.shell.last_recording());
    rig.click("WATCH BEST");
    rig.frames(10);
    assert_eq!((rig.moment(), rig.shell.notice(), stored(&disk)), (best.moment(), None, vec![]));
}

fn saves_screen(disk: &Disk) -> Rig {
    let mut rig = Rig::keep(disk);
    rig.click("SETTINGS");
    rig.click("SAVES");
    rig.frames(1);
    rig
}

#[test]
fn a_player_exports_a_slot_and_imports_it_beside_another() {
    let (here, there) = (Disk::default(), Disk::default());
    assert!(saves_screen(&here).shows("Nothing is saved yet."));
    write(&here, 2);
    write(&there, 9);
    let mut rig = saves_screen(&here);
    rig.click("EXPORT");
    let (name, file) = download(&mut rig);
    assert_eq!(name, "keep-diary.hotarubi-save");

    let mut rig = saves_screen(&there);
    rig.click("IMPORT");
    assert_eq!(rig.shell.take_requests(), [Request::Import]);
    for _ in 0..2 {
        rig.shell.import(&name, &file);
        assert!(rig.shows("Loaded diary-2"));
    }
    let newer = [&[2], &file[1..]].concat();
    for (bad, cause) in
        [(&file[..20], "cut off"), (&newer, "newer"), (b"PK\x03\x04", "not a save of this game")]
    {
        rig.shell.import("my file", bad);
        let notice = rig.shell.notice().unwrap();
        assert!(notice.contains(cause) && notice.ends_with("my file"), "{notice}");
    }
    assert_eq!(stored(&there), [("diary".into(), 90), ("diary-2".into(), 20)]);

    let mut other = Rig::new(cartridge(Config::new("other").slots::<Diary>("diary")), &there);
    other.shell.import(&name, &file);
    assert!(other.shell.notice().unwrap().contains("not a save of this game"));
}

#[test]
fn a_deletion_takes_a_second_thought_and_a_long_list_scrolls() {
    let disk = Disk::default();
    write(&disk, 1);
    for copy in 2..9 {
        disk.put(&format!("keep/slot-diary-{copy}"), &disk.get("keep/slot-diary"));
    }
    let mut rig = saves_screen(&disk);
    let is_in_view = |rig: &mut Rig, slot| rig.find(slot).y < rig.find("IMPORT").y - 60.0;
    assert!(is_in_view(&mut rig, "diary-4") && !is_in_view(&mut rig, "diary-5"));
    rig.taps(&[Key::Down; 5]);
    assert!(is_in_view(&mut rig, "diary-6"));
    rig.taps(&[Key::Up; 5]);
    for left in [7, 6] {
        let at = rig.find("DELETE");
        rig.click_at(at);
        rig.click_at(at);
        assert_eq!(stored(&disk).len(), left + 1);
        rig.frames(40);
        rig.click("SURE?");
        assert_eq!(stored(&disk).len(), left);
    }
    assert!(is_in_view(&mut rig, "diary-6") && !rig.shows("diary-2"));
    let mut plain = Rig::visit(&disk);
    plain.click("SETTINGS");
    assert!(!plain.shows("SAVES"));
}

const FIXTURES: [(&str, &[u8]); 4] = [
    ("keep/slot-diary", include_bytes!("fixtures/v1/diary.hotarubi-save")),
    ("keep/slots", include_bytes!("fixtures/v1/slots.save")),
    ("keep/continue", include_bytes!("fixtures/v1/continue.save")),
    ("keep/checkpoint", include_bytes!("fixtures/v1/checkpoint.save")),
];

/// They must open for ever: add fixtures, and never replace one.
#[test]
fn a_version_1_slot_and_kept_run_and_a_version_2_recording_open_whole() {
    let disk = Disk::default();
    FIXTURES.iter().for_each(|(key, bytes)| disk.put(key, bytes));
    assert_eq!(stored(&disk), [("diary".into(), 40)]);
    let mut rig = Rig::keep(&disk);
    assert_eq!((rig.go_on(), rig.moment(), rig.shell.notice()), (20, (104, 0xae56_a48e_ccc2_afde), None));

    let mut run = Run::new(&cartridge(keep::config()), Start::new(0));
    run.replay(Recording::from_bytes(include_bytes!("fixtures/v2/run.hotarubi")).unwrap()).unwrap();
    run.steps(999);
    assert_eq!((run.checksum(), run.score(), run.diverged_by()), (rig.moment().1, 40, None));
}
