//! Nothing that a player has earned or set is lost by closing a page, or by opening another.

use crate::probe::*;
use crate::recordings::replay;
use crate::rig::*;
use hotarubi_core::Language;
use hotarubi_core::host::Command;
use hotarubi_core::prelude::*;
use serde::{Deserialize, Serialize};

#[test]
fn a_best_is_stored_with_its_run_as_soon_as_the_player_pauses_or_looks_away() {
    let ways: [fn(&mut Rig); 2] = [|rig| rig.tap(Key::Escape), |rig| rig.shell.lose_focus()];
    for leave in ways {
        let disk = Disk::default();
        let mut rig = Rig::visit(&disk);
        rig.taps(&[Key::Enter, Key::Z]);
        rig.frames(5);
        leave(&mut rig);
        assert_eq!(Rig::visit(&disk).bests(), ["10"]);
        assert_eq!(replay(&probe(config()), &disk.get("probe/best-run-normal")).unwrap().score(), 10);

        rig.taps(&[Key::Escape, Key::L]);
        rig.frames(60);
        assert!(rig.shows("NEW BEST!"));
        assert_eq!(
            replay(&probe(config()), &disk.get("probe/best-run-normal")).unwrap().outcome(),
            Outcome::Lost
        );
    }
}

#[test]
fn each_tab_changes_only_what_it_was_asked_to() {
    let disk = Disk::default();
    let (mut first, mut second) = (Rig::visit(&disk), Rig::visit(&disk));
    second.click("SETTINGS");
    second.tap(Key::Down);
    second.taps(&[Key::Left; 10]);
    second.click("CONTROLS");
    second.click("Fire");
    second.tap(Key::K);
    second.shell.set_language(Language::Japanese);

    first.click("SETTINGS");
    first.taps(&[Key::Down; 5]);
    first.taps(&[Key::Right, Key::M]);

    let mut third = Rig::visit(&disk);
    assert!(third.shows("プレイ"));
    assert_eq!(third.audio(), [Command::Volume { effects: 0.0, music: 0.0 }]);
    third.tap(Key::M);
    third.frames(1);
    assert!(
        third
            .audio()
            .iter()
            .any(|it| matches!(it, Command::Volume { effects, music: 0.0 } if *effects > 0.5))
    );
    third.taps(&[Key::Enter, Key::K]);
    let seen = third.tick();
    assert_eq!((seen.presses, seen.speed), (vec![FIRE], 6));
}

#[test]
fn a_tab_takes_up_what_another_has_stored_when_it_is_told() {
    let disk = Disk::default();
    let (mut first, mut second) = (Rig::visit(&disk), Rig::visit(&disk));
    second.score(2);
    second.shell.set_language(Language::Japanese);
    first.shell.reload_stored();
    assert!(first.shows("ベスト 20"));
}

#[derive(Default, Serialize, Deserialize)]
struct Kills(u32);

impl Save for Kills {
    const VERSION: u32 = 1;

    fn merge(&mut self, base: &Self, stored: &Self) {
        self.0 += stored.0 - base.0;
    }
}

#[derive(Checksum)]
struct Hunt(u32);

impl Game for Hunt {
    fn update(&mut self, tick: &mut Tick) {
        self.0 += 1;
        tick.save_later(&Kills(self.0)).unwrap();
    }

    fn draw(&self, _: &mut Frame) {}
}

fn hunting(disk: &Disk) -> Rig {
    let game = Cartridge::new(Config::new("hunt").save::<Kills>(), |setup| Hunt(setup.load::<Kills>().0));
    let mut rig = Rig::new(game, disk);
    if rig.shows("CONTINUE") {
        rig.tap(Key::Down);
    }
    rig.tap(Key::Enter);
    rig
}

#[test]
fn runs_that_overlap_are_merged_and_a_later_save_is_written_only_on_leaving() {
    let disk = Disk::default();
    let (mut first, mut second) = (hunting(&disk), hunting(&disk));
    for _ in 0..3 {
        for (rig, ticks) in [(&mut first, 100), (&mut second, 10)] {
            let writes = disk.writes.get();
            rig.frames(ticks);
            assert_eq!(disk.writes.get(), writes);
            rig.taps(&[Key::Escape, Key::Escape]);
        }
    }
    first.frames(3);
    first.shell.close();
    assert_eq!(hunting(&disk).shell.run().game::<Hunt>().0, 333);
}

#[test]
fn a_run_starts_from_what_another_tab_saved_meanwhile() {
    let disk = Disk::default();
    let (mut first, mut second) = (Rig::visit(&disk), Rig::visit(&disk));
    for rig in [&mut first, &mut second] {
        rig.taps(&[Key::Enter, Key::B]);
        rig.frames(1);
    }
    assert_eq!(second.probe().coins, 2);
}

#[test]
fn a_type_that_is_not_the_game_s_is_neither_stored_nor_loaded_in_play_or_in_a_test() {
    for config in [Config::new("two").save::<Kills>().save::<Purse>(), Config::new("two")] {
        let game = Cartridge::new(config.clone(), |setup| Hunt(setup.load::<Kills>().0));
        start(&game).steps(3);
        let disk = Disk::default();
        let mut purse = Rig::new(probe(config_named("two")), &disk);
        purse.taps(&[Key::Enter, Key::B]);
        purse.frames(1);
        let stored = disk.get("two/data");

        let mut rig = Rig::new(game, &disk);
        rig.tap(Key::Enter);
        assert_eq!(rig.shell.run().game::<Hunt>().0, 0);
        rig.frames(3);
        rig.tap(Key::Escape);
        assert!(rig.shell.notice().unwrap().ends_with("Kills"));
        assert_eq!(disk.get("two/data"), stored);
    }
}
