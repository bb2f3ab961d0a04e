//! Files on their way through the shell, brought by hand as a host would.

use crate::kit::{Blank, Gltf, frame};
use hotarubi_assets::{Asset, Map, Model, Picked, open};
use hotarubi_core::RecordingError;
use hotarubi_core::host::Load;
use hotarubi_core::prelude::*;
use hotarubi_shell::{Catalog, DeviceEvent, Launch, Request, Screen, Shell, System};
use std::collections::BTreeMap;

fn shell(game: Cartridge, launch: Launch) -> Shell {
    let mut shell = Shell::new(
        Catalog { games: vec![game], lobby: None },
        launch,
        System::default(),
        Box::new(BTreeMap::new()),
    );
    shell.resize(vec2(960.0, 540.0));
    shell
}

fn needing(path: &str) -> Shell {
    let model = Asset::<Model>::new(path);
    let game = Cartridge::new(Config::new("viewer").load(&model), move |_| {
        assert_eq!(model.get().bounds().1.x, 1.0);
        Blank
    });
    shell(game, Launch { bot: true, ..Launch::default() })
}

fn shows(shell: &mut Shell, text: &str) -> bool {
    shell.advance(0.0);
    shell.picture().texts().any(|shown| shown == text)
}

#[test]
fn a_game_waits_behind_a_progress_screen_for_its_file_and_those_that_it_names() {
    let (mut shell, gltf) = (needing("art/ship.gltf"), Gltf::triangle());
    let load = shell.loads()[0].clone();
    assert_eq!([load.next_wanted(), load.next_wanted()], [Some("art/ship.gltf".into()), None]);
    load.note_progress("art/ship.gltf", 0.25);
    assert!(shows(&mut shell, "25%"));
    load.receive("art/ship.gltf", Ok(gltf.text("ship.bin")));
    assert!(shows(&mut shell, "50%") && shell.screen() == Screen::Loading);
    assert_eq!(load.next_wanted().unwrap(), "art/ship.bin");
    load.receive("art/ship.bin", Ok(gltf.buffer));
    shell.advance(0.0);
    assert_eq!(shell.screen(), Screen::Playing);
}

#[test]
fn a_failure_stays_on_the_screen_with_its_file_and_cause() {
    let mut shell = needing("ship.gltf");
    let load = shell.loads()[0].clone();
    load.receive("ship.gltf", Ok(Gltf::triangle().text("ship.bin")));
    load.receive("ship.bin", Err("the server answered 404".into()));
    assert!(shows(&mut shell, "Could not load ship.gltf: it needs ship.bin: the server answered 404"));
    assert_eq!(shell.screen(), Screen::Loading);
}

#[test]
fn the_title_asks_for_a_file_and_then_offers_the_default_again() {
    let picked = Picked::<Model>::default();
    let mut shell = shell(
        Cartridge::new(Config::new("viewer").pick("SHIP", "glb", &picked), |_| Blank),
        Launch::default(),
    );
    let tap = |shell: &mut Shell, key| [true, false].map(|down| shell.handle(DeviceEvent::Key { key, down }));
    assert!(shows(&mut shell, "SHIP"));
    tap(&mut shell, Key::Down);
    tap(&mut shell, Key::Enter);
    assert_eq!(shell.take_requests(), [Request::Pick]);

    picked.restart(Some("mine.glb"));
    picked.receive("mine.glb", Ok(Gltf::triangle().glb()));
    assert!(picked.get(&frame()).is_some() && shows(&mut shell, "REMOVE MY FILE"));
    tap(&mut shell, Key::Enter);
    assert!(picked.get(&frame()).is_none() && shows(&mut shell, "SHIP"));

    picked.restart(Some("empty.glb"));
    picked.receive("empty.glb", Ok(Vec::new()));
    shell.report_pick("empty.glb", picked.status());
    assert!(shows(&mut shell, "Could not load empty.glb: it is empty. Choose a whole .glb file."));
    shell.set_language(hotarubi_core::Language::Japanese);
    shell.report_pick("empty.glb", picked.status());
    assert!(shows(
        &mut shell,
        "読み込めませんでした： empty.glb　壊れていない .glb ファイルをえらんでください。"
    ));
    tap(&mut shell, Key::Up);
    tap(&mut shell, Key::Enter);
    assert_eq!((shell.screen(), shell.notice()), (Screen::Playing, None));
}

#[test]
fn the_disk_is_read_from_the_package() {
    assert!(open::<Vec<u8>>("Cargo.toml").unwrap().starts_with(b"[package]"));
    assert_eq!(open::<Vec<u8>>("src").unwrap_err().to_string(), "src: it is not a file");
    assert_eq!(open::<Vec<u8>>("absent.glb").unwrap_err().to_string(), "absent.glb: it is not there");
}

#[test]
fn a_clip_goes_to_the_synthesiser_once_and_one_that_was_not_loaded_is_reported() {
    let [theme, forgotten] = ["theme.wav", "other.wav"].map(Asset::<Clip>::new);
    for (played, notice) in [(&theme, false), (&forgotten, true)] {
        let config = Config::new("radio").load(&theme).title_music(played.track());
        let mut shell = shell(Cartridge::new(config, |_| Blank), Launch::default());
        theme.receive("theme.wav", Ok(crate::audio::wav(1, 1, 16, &[0; 8])));
        shell.advance(0.0);
        let ids: Vec<_> = shell.new_clips().iter().map(Clip::id).collect();
        assert_eq!((ids.len(), shell.new_clips().len(), shell.notice().is_some()), (1, 0, notice));
        assert_eq!(shell.drain_audio().any(|command| command.clip() == Some(ids[0])), !notice);
    }
}

#[test]
fn a_recording_outlives_new_art_and_new_levels_but_not_a_change_to_its_map() {
    let run_on = |levels: &[(&str, u8)]| {
        let config = levels.iter().fold(Config::new("maze"), |config, (cells, shade)| {
            let map = Asset::<Map>::new("a.tmx");
            map.receive("a.tmx", Ok(crate::maps::tmx("", &crate::maps::layer("ground", cells)).into()));
            map.receive("tiles.png", Ok(crate::kit::png(32, 8, [*shade; 3])));
            config.load(&map)
        });
        Run::new(&Cartridge::new(config, |_| Blank), Start::new(1))
    };
    let recording = run_on(&[("1,0,0,2", 0)]).recording();
    assert_eq!(run_on(&[("3,3,3,3", 0), ("1,0,0,2", 99)]).replay(recording.clone()), Ok(()));
    assert_eq!(run_on(&[("1,0,1,2", 0)]).replay(recording), Err(RecordingError::OtherFiles));
}
