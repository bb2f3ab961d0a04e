//! What players stored under a release. It must open for ever: add fixtures, and never replace one.

use hotarubi_core::{Recording, Run, Start};
use hotarubi_shell::{Catalog, Launch, Screen, Shell, System};
use std::collections::BTreeMap;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/program/fixtures/v1/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn a_recording_of_each_game_plays_to_its_score() {
    for (name, score) in [
        ("survivor", 6306),
        ("snake", 100),
        ("blocks", 2794),
        ("breakout", 5400),
        ("stg", 19600),
        ("duel", 1040),
        ("horde", 11682),
        ("siege", 9000),
        ("siege-last-small", 12755),
        ("siege-together", 1210),
        ("survivor-together", 4580),
    ] {
        let recording = Recording::from_bytes(&fixture(&format!("{name}.hotarubi"))).unwrap();
        let game = arcade::games().into_iter().find(|game| game.id() == recording.game()).unwrap();
        let (mut run, ticks) = (Run::new(&game, Start::new(0)), recording.ticks());
        run.replay(recording).unwrap();
        run.steps(u32::MAX);
        assert_eq!((run.ticks(), run.score(), run.diverged_by()), (ticks, score, None), "{name}");
    }
}

#[test]
fn a_survivor_s_career_carries_on() {
    let storage = BTreeMap::from([("survivor/data".into(), fixture("survivor-data.save"))]);
    let launch = Launch { game: Some(0), mode: Some("normal".into()), seed: Some(1), ..Launch::default() };
    let mut shell = Shell::new(
        Catalog { games: arcade::games(), lobby: None },
        launch,
        System::default(),
        Box::new(storage),
    );
    shell.resize(hotarubi_core::vec2(960.0, 540.0));
    let mut frames = (0..).map(|frame| f64::from(frame) / 10.0);
    while shell.screen() != Screen::Finished {
        // It stands still, and takes whatever each level offers.
        for down in [true, false] {
            shell.handle(hotarubi_shell::DeviceEvent::Key { key: hotarubi_core::Key::Enter, down });
        }
        shell.advance(frames.next().unwrap());
    }
    frames.take(30).for_each(|now| shell.advance(now));
    let texts: Vec<_> = shell.picture().texts().collect();
    let figure = |label| {
        texts[texts.iter().position(|&text| text == label).unwrap() + 1]
            .replace(',', "")
            .parse::<u64>()
            .unwrap()
    };
    assert_eq!((figure("ALL-TIME KILLS") - figure("KILLS"), shell.notice()), (123_456, None));
}

#[test]
fn a_siege_s_career_carries_on() {
    let storage = BTreeMap::from([("siege/data".into(), fixture("siege-data.save"))]);
    let catalog = Catalog { games: vec![siege::cartridge()], lobby: None };
    let launch = Launch { game: Some(0), ..Launch::default() };
    let mut shell = Shell::new(catalog, launch, System::default(), Box::new(storage));
    shell.resize(hotarubi_core::vec2(960.0, 540.0));
    shell.advance(0.0);
    assert!(shell.picture().texts().any(|text| text == "Most nights outlasted: 5 of 7"));
    assert_eq!(shell.notice(), None);
}
