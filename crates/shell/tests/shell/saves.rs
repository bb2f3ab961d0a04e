//! What lasts between visits, and what happens when it cannot.

use crate::formats::{SAVES, arcade, reseal, stocked};
use crate::probe::*;
use crate::recordings::replay;
use crate::rig::*;
use hotarubi_core::prelude::*;
use hotarubi_core::{Language, OldSave};
use hotarubi_shell::{Catalog, Launch, Request, Screen, System};
use serde::{Deserialize, Serialize};

fn bank(rig: &mut Rig, coins: u32) {
    rig.tap(Key::Enter);
    (0..coins).for_each(|_| rig.tap(Key::B));
    rig.frames(coins + 1);
}

#[test]
fn a_save_is_loaded_on_a_retry_and_on_the_next_visit_under_its_game_s_id() {
    let disk = Disk::default();
    let mut rig = Rig::visit(&disk);
    bank(&mut rig, 2);
    rig.taps(&[Key::Escape, Key::R]);
    assert_eq!((rig.shell.run().ticks(), rig.probe().coins), (0, 2));
    for (id, coins) in [("probe", 2), ("other", 0)] {
        let mut rig = Rig::new(probe(config_named(id)), &disk);
        rig.tap(Key::Enter);
        assert_eq!(rig.probe().coins, coins);
    }
}

#[test]
fn what_was_loaded_is_in_the_recording() {
    let disk = Disk::default();
    bank(&mut Rig::visit(&disk), 2);
    let mut rig = Rig::visit(&disk);
    bank(&mut rig, 1);
    let run = replay(&probe(config()), &rig.shell.last_recording().unwrap().to_bytes()).unwrap();
    assert_eq!((run.game::<Probe>().coins, run.diverged_by()), (3, None));
}

#[derive(Default, Serialize, Deserialize)]
struct Wallet {
    name: String,
    cents: u32,
}

impl Save for Wallet {
    const VERSION: u32 = 2;

    fn migrate(old: OldSave) -> Option<Self> {
        let Purse { coins } = old.read().filter(|_| old.version() == 1)?;
        (coins < 5).then(|| Self { name: "old".into(), cents: 100 * coins })
    }
}

fn with_wallet(disk: &Disk) -> Rig {
    let build = |setup: &mut Setup| {
        let mut probe = Probe::default();
        probe.coins = setup.load::<Wallet>().cents;
        probe
    };
    let mut rig = Rig::new(Cartridge::new(config().save::<Wallet>(), build), disk);
    rig.tap(Key::Enter);
    rig
}

#[test]
fn an_old_save_is_migrated_or_else_reported() {
    for (coins, cents, is_reported) in [(3, 300, false), (5, 0, true)] {
        let disk = Disk::default();
        bank(&mut Rig::visit(&disk), coins);
        let rig = with_wallet(&disk);
        assert_eq!((rig.probe().coins, rig.shell.notice().is_some()), (cents, is_reported));
    }
}

fn saving(wallet: impl Fn() -> Wallet + 'static, config: Config, disk: &Disk) -> Rig {
    let update = move |fitted: &mut bool, tick: &mut Tick| *fitted = tick.save(&wallet()).is_ok();
    let mut rig = Rig::new(stage(config, update, |_, _| {}), disk);
    rig.tap(Key::Enter);
    rig.frames(10);
    rig
}

#[test]
fn a_game_s_newer_save_is_left_for_the_newer_game() {
    let disk = Disk::default();
    saving(|| Wallet { name: "蛍".into(), cents: 7 }, config().save::<Wallet>(), &disk);
    let mut rig = Rig::visit(&disk);
    bank(&mut rig, 1);
    assert!(rig.shell.notice().unwrap().contains("newer version"));
    assert_eq!((rig.probe().coins, with_wallet(&disk).probe().coins), (1, 7));
}

#[test]
fn an_unchanged_save_is_written_once_and_one_past_64_kib_never() {
    for (length, fits) in [(65_000, true), (65_536, false)] {
        let disk = Disk::default();
        let rig =
            saving(move || Wallet { name: "x".repeat(length), cents: 0 }, config().save::<Wallet>(), &disk);
        assert_eq!((rig.shell.run().game::<Stage<bool>>().state, disk.writes.get()), (fits, u32::from(fits)));
    }
}

#[test]
fn a_save_that_would_not_load_again_is_reported_and_not_stored() {
    #[derive(Default, Serialize, Deserialize)]
    struct Lopsided {
        #[serde(skip_deserializing)]
        coins: u32,
    }
    impl Save for Lopsided {
        const VERSION: u32 = 1;
    }
    let disk = Disk::default();
    let game = scripted(config().save::<Lopsided>(), |tick| tick.save(&Lopsided { coins: 1 }).unwrap());
    let mut rig = Rig::new(game, &disk);
    rig.tap(Key::Enter);
    rig.frames(3);
    assert!(rig.shell.notice().unwrap().ends_with("probe/data"));
    assert_eq!(disk.writes.get(), 0);
}

/// Does all that writes to storage, and returns each notice on the way.
fn store_everything(disk: &Disk) -> Vec<String> {
    let mut rig = arcade(disk);
    rig.shell.set_language(Language::English);
    rig.shell.open_game(0);
    rig.click("SETTINGS");
    rig.click("CONTROLS");
    rig.click("RESET");
    rig.taps(&[Key::Escape, Key::Escape]);
    bank(&mut rig, 1);
    rig.tap(Key::L);
    rig.frames(60);
    rig.score(9);
    assert!(rig.shows("NEW BEST!"));
    rig.texts().into_iter().filter(|text| text.to_lowercase().contains("saving is off")).collect()
}

#[test]
fn each_damaged_or_newer_save_is_reported_and_left_untouched() {
    let healthy = stocked();
    assert_eq!(store_everything(&healthy), [""; 0]);
    for (key, good) in SAVES {
        assert_ne!(healthy.get(key), good, "{key} was never written, so this proves nothing");
        let mut flipped = good.to_vec();
        flipped[good.len() - 9] ^= 1;
        let newer = reseal([&[3], &good[1..]].concat());
        let cut = good[..good.len() / 2].to_vec();
        for (bad, word) in [(flipped, "damaged"), (cut, "damaged"), (vec![], "damaged"), (newer, "newer")] {
            let disk = stocked();
            disk.put(key, &bad);
            let notices = store_everything(&disk);
            assert!(notices[0].contains(word) && notices[0].ends_with(key), "{key}: {notices:?}");
            assert_eq!(disk.get(key), bad);
        }
    }
}

#[test]
fn damaged_bests_do_not_let_a_worse_run_replace_the_best_recording() {
    let disk = stocked();
    disk.put("probe/best", b"?");
    Rig::visit(&disk).score(1);
    assert_eq!(disk.get("probe/best-run-normal"), stocked().get("probe/best-run-normal"));
}

#[test]
fn with_storage_blocked_or_full_the_game_runs_and_says_that_saving_is_off() {
    for disk in [Disk { is_blocked: true, ..Disk::default() }, Disk { is_full: true, ..Disk::default() }] {
        assert_eq!(store_everything(&disk), ["Saving is off: storage is blocked or full. "]);
        let mut rig = Rig::visit(&disk);
        rig.score(3);
        rig.score(1);
        assert!(rig.shows("BEST 30") && !rig.shows("WATCH BEST"));
    }
}

#[test]
fn mutant_saves_with_a_good_checksum_never_panic() {
    let mut rng = Rng::new(1);
    for round in 0..300 {
        let (disk, (key, good)) = (stocked(), SAVES[round % 5]);
        let mut bytes = good.to_vec();
        bytes[15 + rng.below(good.len() as u32 - 23) as usize] = rng.bits() as u8 >> rng.below(8);
        disk.put(key, &reseal(bytes));
        let mut rig = Rig::visit(&disk);
        rig.shell.last_game();
        rig.shell.open_settings();
        rig.taps(&[Key::Right, Key::Down, Key::Right, Key::Down, Key::Right]);
        rig.frames(1);
        rig.taps(&[Key::Escape, Key::Enter]);
        assert!((2..=8).contains(&rig.tick().speed));
    }
}

#[test]
fn only_a_higher_score_is_a_best_and_it_lasts() {
    let disk = Disk::default();
    let mut rig = Rig::visit(&disk);
    for (shots, is_best) in [(0, false), (2, true), (2, false), (1, false), (3, true)] {
        rig.score(shots);
        assert_eq!(rig.shows("NEW BEST!"), is_best);
    }
    assert!(Rig::visit(&disk).shows("BEST 30"));
}

#[test]
fn a_race_keeps_the_fastest_win() {
    let mut rig = Rig::visit(&Disk::default());
    for (ticks, end, best) in [
        (10, Key::L, None),
        (90, Key::V, Some("0:01.50")),
        (120, Key::V, Some("0:01.50")),
        (60, Key::V, Some("0:01.00")),
    ] {
        rig.click("SPRINT");
        rig.tap(Key::Z);
        rig.frames(ticks - 1);
        rig.tap(end);
        rig.frames(60);
        assert_eq!(rig.bests(), Vec::from_iter(best));
        rig.tap(Key::Escape);
    }
}

#[test]
fn a_run_that_is_given_up_counts() {
    let ways: [fn(&mut Rig); 3] =
        [|rig| rig.shell.close(), |rig| rig.taps(&[Key::Escape, Key::R]), |rig| rig.shell.open_game(0)];
    for give_up in ways {
        let mut rig = Rig::probing(config());
        rig.tap(Key::Z);
        rig.frames(1);
        give_up(&mut rig);
        assert_eq!(rig.bests(), ["10"]);
    }
}

#[test]
fn a_second_tab_does_not_overwrite_a_better_result() {
    let disk = Disk::default();
    let (mut first, mut second) = (Rig::visit(&disk), Rig::visit(&disk));
    first.score(5);
    let best_run = disk.get("probe/best-run-normal");
    second.score(2);
    assert_eq!((second.bests(), disk.get("probe/best-run-normal")), (vec!["50".into()], best_run));
}

#[test]
fn the_bot_and_the_demo_load_and_store_nothing() {
    for bot in [true, false] {
        let (disk, catalog) = (stocked(), Catalog { games: vec![probe(config())], lobby: None });
        let mut rig = Rig::with(catalog, Launch { bot, ..Launch::default() }, System::default(), &disk);
        rig.frames(100);
        assert_eq!(rig.probe().coins, 1);
        rig.frames(200);
        assert_eq!(
            (rig.shell.screen(), disk.writes.get()),
            (if bot { Screen::Finished } else { Screen::Title }, 0)
        );
    }
}

#[test]
fn the_best_run_can_be_watched_and_downloaded_on_a_later_visit() {
    let disk = Disk::default();
    let mut rig = Rig::visit(&disk);
    rig.score(4);
    let (checksum, bytes) = (rig.shell.run().checksum(), rig.shell.last_recording().unwrap().to_bytes());

    let mut rig = Rig::visit(&disk);
    rig.score(1);
    rig.click("DOWNLOAD BEST");
    assert_eq!(
        rig.shell.take_requests(),
        [Request::Download { name: "probe-normal-best.hotarubi".into(), bytes }]
    );
    rig.click("WATCH BEST");
    assert!(rig.shows("REPLAY"));
    rig.frames(70);
    assert_eq!((rig.shell.run().checksum(), rig.shows("NEW BEST!")), (checksum, false));
    rig.score(5);
    assert_eq!(rig.bests(), ["50"]);
}

#[test]
fn a_best_run_under_older_rules_is_refused_with_a_notice() {
    let disk = Disk::default();
    Rig::visit(&disk).score(4);
    let mut rig = Rig::new(probe(config().rules_version(2)), &disk);
    rig.score(1);
    rig.click("WATCH BEST");
    assert!(rig.shell.screen() == Screen::Finished && rig.shell.notice().unwrap().contains("other rules"));
}
