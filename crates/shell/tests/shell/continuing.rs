//! A run that is left goes on where it was.

use crate::keep::{self, Keep, WAR, cartridge};
use crate::probe::{self, Purse};
use crate::rig::*;
use hotarubi_core::Restore;
use hotarubi_core::host::Command;
use hotarubi_core::prelude::*;
use hotarubi_shell::{Catalog, Launch, Screen, System};
use serde::{Deserialize, Serialize};

/// A run of some 1,500 ticks, with a score, a coin and other music.
fn long_run(mut rig: Rig) -> Rig {
    rig.start();
    rig.play(&[Key::Z, Key::B, Key::V]);
    rig.key(Key::D, true);
    rig.frames(1_400);
    rig.play(&[Key::Z]);
    rig.frames(96);
    rig
}

fn left(disk: &Disk) -> (u32, u64) {
    let mut rig = long_run(Rig::keep(disk));
    rig.shell.lose_focus();
    rig.moment()
}

#[test]
fn however_a_run_is_left_its_title_offers_to_continue_it() {
    let ways: [fn(&mut Rig); 4] = [
        |rig| rig.shell.lose_focus(),
        |rig| rig.shell.close(),
        |rig| rig.shell.open_game(0),
        |rig| rig.taps(&[Key::Escape, Key::Up, Key::Enter]),
    ];
    for leave in ways {
        let disk = Disk::default();
        assert!(!Rig::keep(&disk).shows("CONTINUE"));
        let mut first = long_run(Rig::keep(&disk));
        let moment = first.moment();
        leave(&mut first);
        assert_eq!(first.shows("CONTINUE"), first.shell.screen() == Screen::Title);

        let mut next = Rig::keep(&disk);
        assert!(next.shows("0:25"));
        assert_eq!((next.go_on(), next.moment(), next.shell.screen()), (0, moment, Screen::Playing));
        assert!(next.shows("3") && next.audio().contains(&Command::Music { track: Some(WAR), fade: 0.0 }));
    }
}

#[test]
fn a_continued_run_has_no_key_stuck_and_is_one_recording() {
    let disk = Disk::default();
    left(&disk);
    let mut rig = Rig::keep(&disk);
    rig.go_on();
    rig.wait_out_the_count();
    rig.play(&[Key::L]);
    rig.frames(60);
    assert!(rig.shows("NEW BEST!"));
    let recording = rig.shell.last_recording().unwrap();
    let mut replay = Run::new(&cartridge(keep::config()), Start::new(0));
    replay.replay(recording).unwrap();
    replay.steps(9_999);
    assert_eq!((replay.checksum(), replay.diverged_by(), replay.score()), (rig.moment().1, None, 20));
    assert!(!Rig::keep(&disk).shows("CONTINUE") && !disk.has("keep/checkpoint"));

    let disk = Disk::default();
    let mut rig = Rig::visit(&disk);
    rig.tap(Key::Enter);
    rig.key(Key::D, true);
    rig.frames(9);
    rig.shell.close();
    let mut rig = Rig::visit(&disk);
    rig.tap(Key::Enter);
    rig.frames(200);
    assert_eq!((rig.probe().seen[8].stick, rig.probe().seen[9].stick), (Vec2::X, Vec2::ZERO));
}

#[test]
fn a_closing_page_loses_its_last_checkpoint_and_the_rest_is_played_in_silence() {
    let disk = Disk::default();
    let moment = left(&disk);
    let journal = disk.get("keep/continue");
    let disk = Disk::default();
    drop(long_run(Rig::keep(&disk)));
    disk.put("keep/continue", &journal);

    let (mut rig, writes) = (Rig::keep(&disk), disk.writes.get());
    assert_eq!((rig.go_on(), rig.moment(), disk.writes.get()), (300, moment, writes));
    assert!(!rig.audio().contains(&Command::Play(Sound::ZAP)));
}

#[test]
fn after_a_crash_it_goes_on_from_the_last_checkpoint() {
    let disk = Disk::default();
    drop(long_run(Rig::keep(&disk)));
    let mut rig = Rig::keep(&disk);
    assert_eq!((rig.go_on(), rig.moment().0, rig.game().score), (0, 1_200, 10));
}

#[test]
fn without_a_snapshot_that_can_be_read_all_the_input_is_played_again() {
    #[derive(Checksum, Restore)]
    struct Later(Keep, #[checksum(skip)] u8);
    impl Game for Later {
        fn update(&mut self, tick: &mut Tick) {
            self.0.update(tick);
        }
        fn draw(&self, _: &mut Frame) {}
    }
    let disk = Disk::default();
    let moment = left(&disk);
    let mut later = Rig::new(
        Cartridge::new(keep::plain_config().restore::<Later>(), |_| Later(Keep::default(), 0)),
        &disk,
    );
    later.tap(Key::Enter);
    later.frames(3);
    assert_eq!((later.shell.screen(), later.moment()), (Screen::Playing, moment));

    let mut plain = Rig::new(cartridge(keep::plain_config()), &disk);
    assert_eq!((plain.go_on(), plain.moment()), (1_500, moment));
    disk.put("keep/checkpoint", b"?");
    let mut rig = Rig::keep(&disk);
    assert_eq!((rig.go_on(), rig.moment(), rig.shell.notice()), (1_500, moment, None));
}

#[test]
fn a_checkpoint_of_another_way_that_the_run_went_is_not_used() {
    let disk = Disk::default();
    left(&disk);
    let lost = Disk { large: Large::Lost, ..disk.clone() };
    let (mut first, mut second) = (Rig::keep(&disk), Rig::keep(&lost));
    for (rig, key) in [(&mut first, Key::Z), (&mut second, Key::W)] {
        rig.go_on();
        rig.wait_out_the_count();
        rig.play(&[key; 5]);
    }
    first.shell.close();
    second.frames(10);
    second.shell.close();
    let mut rig = Rig::keep(&disk);
    rig.go_on();
    assert_eq!((rig.moment(), rig.shell.notice()), (second.moment(), None));
}

#[test]
fn catching_up_is_spread_over_frames_and_can_be_given_up_or_looked_away_from() {
    let disk = Disk::default();
    let moment = left(&disk);
    let mut rig = Rig::new(cartridge(keep::plain_config()), &disk);
    let clock = std::cell::Cell::new(0.0);
    rig.shell.set_stopwatch(move || clock.replace(clock.get() + 0.000_102));
    for leave in [Key::Escape, Key::Backspace] {
        rig.tap(Key::Enter);
        rig.frames(1);
        rig.tap(Key::Enter);
        assert!(rig.shows("0:09 / 0:25"), "{:?}", rig.texts());
        rig.tap(leave);
        assert_eq!(rig.shell.screen(), Screen::Title);
    }
    rig.tap(Key::Enter);
    rig.shell.lose_focus();
    rig.frames(200);
    assert_eq!((rig.shell.screen(), rig.moment()), (Screen::Paused, moment));
}

#[test]
fn a_run_under_other_rules_is_refused_and_left_in_place() {
    let disk = Disk::default();
    left(&disk);
    let journal = disk.get("keep/continue");
    let unversioned = Cartridge::new(keep::plain_config(), |_| {
        let mut game = Keep::default();
        game.trail = 1;
        game
    });
    for game in [cartridge(keep::config().rules_version(2)), unversioned] {
        let mut rig = Rig::new(game, &disk);
        rig.go_on();
        assert!(
            rig.shell.screen() == Screen::Title && rig.shell.notice().unwrap().contains("another version")
        );
        assert_eq!(disk.get("keep/continue"), journal);
    }
}

#[test]
fn a_damaged_or_newer_journal_is_reported_and_left_untouched() {
    let disk = Disk::default();
    left(&disk);
    let good = disk.get("keep/continue");
    for (bad, word) in [(good[..good.len() / 2].to_vec(), "damaged"), ([&[2], &good[1..]].concat(), "newer")]
    {
        disk.put("keep/continue", &bad);
        let mut rig = Rig::keep(&disk);
        assert!(!rig.shows("CONTINUE") && rig.shell.notice().unwrap().contains(word));
        left(&disk);
        assert_eq!(disk.get("keep/continue"), bad);
    }
}

#[test]
fn with_storage_full_the_player_is_told_and_the_older_run_survives() {
    let disk = Disk::default();
    let older = left(&disk);
    let mut rig = Rig::keep(&Disk { is_full: true, ..disk.clone() });
    rig.start();
    rig.frames(700);
    rig.tap(Key::Escape);
    assert!(rig.shows("Saving is off: storage is blocked or full. "));
    rig.taps(&[Key::R, Key::L]);
    rig.frames(5);
    let mut rig = Rig::keep(&disk);
    assert_eq!((rig.go_on(), rig.moment()), (0, older));

    // Where only the large things fail, the journal still has all of it.
    let mut rig = Rig::keep(&Disk { large: Large::Refused, ..disk.clone() });
    rig.go_on();
    rig.frames(150);
    rig.tap(Key::Escape);
    assert!(rig.shell.notice().unwrap().contains("full"));
    let mut next = Rig::keep(&disk);
    assert_eq!((next.go_on(), next.moment()), (rig.moment().0 - older.0, rig.moment()));
}

#[test]
fn a_retry_gives_the_run_up_and_another_run_s_ending_does_not() {
    let disk = Disk::default();
    let moment = left(&disk);
    let mut rig = Rig::keep(&disk);
    rig.start();
    rig.play(&[Key::L]);
    let mut rig = Rig::keep(&disk);
    rig.go_on();
    assert_eq!(rig.moment(), moment);
    rig.taps(&[Key::Escape, Key::R]);
    assert!(!Rig::keep(&disk).shows("CONTINUE"));
}

#[test]
fn a_tab_that_stands_still_writes_over_nothing_and_a_title_follows_the_others() {
    let disk = Disk::default();
    let (mut watcher, mut idle) = (Rig::keep(&disk), long_run(Rig::keep(&disk)));
    idle.shell.lose_focus();
    watcher.shell.reload_stored();
    let mut stale = Rig::keep(&disk);
    watcher.go_on();
    watcher.wait_out_the_count();
    watcher.play(&[Key::L]);
    let writes = disk.writes.get();
    idle.shell.lose_focus();
    idle.shell.close();
    stale.click("CONTINUE");
    assert_eq!(
        (disk.writes.get(), stale.shell.screen(), stale.shows("CONTINUE")),
        (writes, Screen::Title, false)
    );
}

#[test]
fn a_bot_s_run_is_not_kept() {
    let (disk, catalog) = (Disk::default(), Catalog { games: vec![cartridge(keep::config())], lobby: None });
    let mut rig = Rig::with(catalog, Launch { bot: true, ..Launch::default() }, System::default(), &disk);
    rig.frames(700);
    rig.shell.close();
    assert_eq!((rig.moment().0, disk.writes.get()), (700, 0));
}

#[test]
fn a_continued_run_does_not_undo_what_another_has_saved() {
    for is_overtaken in [false, true] {
        let disk = Disk::default();
        left(&disk);
        if is_overtaken {
            let mut other = Rig::keep(&disk);
            other.start();
            other.play(&[Key::B, Key::B, Key::B, Key::L]);
        }
        let mut rig = Rig::keep(&disk);
        rig.go_on();
        rig.wait_out_the_count();
        rig.play(&[Key::B, Key::L]);
        assert_eq!((rig.game().coins, rig.shell.notice().is_some()), (2, is_overtaken));
        let mut next = Rig::keep(&disk);
        next.start();
        assert_eq!(next.shell.run().saves().load(), Some(Purse { coins: if is_overtaken { 4 } else { 2 } }));
    }
}

#[test]
fn a_save_that_merges_counts_each_run_once() {
    #[derive(Default, Serialize, Deserialize)]
    struct Kills(u32);
    impl Save for Kills {
        const VERSION: u32 = 1;
        fn merge(&mut self, base: &Self, stored: &Self) {
            self.0 += stored.0 - base.0;
        }
    }
    let hunting = |disk: &Disk| {
        let update = |kills: &mut u32, tick: &mut Tick| {
            *kills += 1;
            tick.save_later(&Kills(*kills)).unwrap();
        };
        Rig::new(probe::stage(Config::new("hunt").save::<Kills>(), update, |_, _| {}), disk)
    };
    let disk = Disk::default();
    // The other tab's run starts from nothing too, since this game never loads.
    let (mut other, mut rig) = (hunting(&disk), hunting(&disk));
    other.start();
    other.frames(7);
    rig.start();
    rig.frames(100);
    rig.shell.close();
    let journal = disk.get("hunt/continue");
    other.shell.close();
    disk.put("hunt/continue", &journal);

    let mut rig = hunting(&disk);
    rig.tap(Key::Enter);
    rig.frames(1);
    rig.wait_out_the_count();
    rig.frames(19);
    rig.tap(Key::Escape);
    rig.tap(Key::R);
    assert_eq!(rig.shell.run().saves().load::<Kills>().unwrap().0, 127);
}
