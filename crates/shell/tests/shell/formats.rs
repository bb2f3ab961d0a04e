//! Files that version 1 wrote. They must open for ever: add fixtures, and never replace one.

use crate::probe::*;
use crate::recordings::replay;
use crate::rig::*;
use hotarubi_core::Language;
use hotarubi_core::host::Command;
use hotarubi_core::prelude::*;
use hotarubi_shell::{Catalog, Launch, System};

const RECORDING: &[u8] = include_bytes!("fixtures/v1/run.hotarubi");
pub const SAVES: [(&str, &[u8]); 6] = [
    ("settings", include_bytes!("fixtures/v1/settings.save")),
    ("last-game", include_bytes!("fixtures/v1/last-game.save")),
    ("probe/controls", include_bytes!("fixtures/v1/controls.save")),
    ("probe/best", include_bytes!("fixtures/v1/best.save")),
    ("probe/data", include_bytes!("fixtures/v1/data.save")),
    ("probe/best-run-normal", RECORDING),
];

/// Puts the checksum at a file's end right.
pub fn reseal(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 8);
    bytes.extend(bytes.checksum(0).to_le_bytes());
    bytes
}

pub fn stocked() -> Disk {
    let disk = Disk::default();
    SAVES.iter().for_each(|(key, bytes)| disk.put(key, bytes));
    disk
}

/// In the lobby of two games, the probe first.
pub fn arcade(disk: &Disk) -> Rig {
    let games = vec![probe(config()), probe(config_named("second"))];
    let catalog = Catalog { games, lobby: Some(probe(config_named("lobby"))) };
    Rig::with(catalog, Launch::default(), System::default(), disk)
}

#[test]
fn a_version_1_recording_plays_whole() {
    let run = replay(&probe(config()), RECORDING).unwrap();
    assert_eq!(
        (run.ticks(), run.score(), run.outcome(), run.game::<Probe>().coins),
        (130, 30, Outcome::Lost, 2)
    );
    assert_eq!((run.checksum(), run.diverged_by()), (0x6dd7_1de3_9ed4_1f8f, None));
}

#[test]
fn version_1_saves_open_whole() {
    let disk = stocked();
    let mut rig = arcade(&disk);
    assert_eq!((rig.shell.language(), rig.shell.last_game()), (Language::Japanese, Some(1)));
    assert_eq!(rig.bests(), ["30", "0:01.51"]);
    assert_eq!(rig.audio(), [Command::Volume { effects: 0.0, music: 0.0 }]);
    rig.tap(Key::M);
    rig.wait(0.0);
    assert_eq!(rig.audio().last(), Some(&Command::Volume { effects: 1.0, music: 0.25 }));

    rig.shell.open_game(0);
    rig.taps(&[Key::Enter, Key::X]);
    rig.buttons(&[Button::RightBumper]);
    rig.frames(1);
    assert_eq!((rig.tick().speed, rig.probe().coins, rig.probe().presses()), (2, 2, vec![FIRE, FIRE]));
    assert_eq!(rig.shell.notice(), None);

    let mut rig = Rig::new(scripted(config(), |tick| tick.shake(1.0)), &disk);
    rig.tap(Key::Enter);
    rig.frames(1);
    assert_near(rig.shell.picture().shake.length(), 0.9 * 18.0, 1e-4);
    assert_eq!(rig.shell.picture().hit_flash, 0.25);
}
