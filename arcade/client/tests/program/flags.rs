use super::{arcade, refusal, report};
use std::fs;

#[test]
fn a_headless_run_needs_no_gpu_and_depends_on_its_seed_alone() {
    let args = |seed| ["survivor", "--headless", "--bot", "--seed", seed, "--ticks", "900"];
    let first = report(&args("1"));
    assert_eq!((first["ticks"].as_u64(), first["outcome"].as_str()), (Some(900), Some("playing")));
    assert!(first["score"].as_u64().unwrap() > 0);
    assert_ne!(first["hash"], report(&args("2"))["hash"]);
    let blind =
        arcade(&args("1")).env("VK_DRIVER_FILES", "none").env("VK_ICD_FILENAMES", "none").output().unwrap();
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&blind.stdout).unwrap(), first);
}

#[test]
fn a_headless_run_stops_at_its_outcome() {
    let ended = report(&["snake", "--headless", "--ticks", "100000"]);
    assert!(ended["outcome"] == "lost" && ended["ticks"].as_u64().unwrap() < 100_000, "{ended}");
}

#[test]
fn a_replay_takes_its_seed_from_the_recording_and_stops_where_that_ends() {
    let dir = tempfile::tempdir().unwrap();
    for game in arcade::games() {
        let path = dir.path().join(game.id());
        let (id, path) = (game.id(), path.to_str().unwrap());
        let played = report(&[id, "--headless", "--bot", "--seed", "7", "--ticks", "1234", "--record", path]);
        assert_eq!(report(&[id, "--headless", "--replay", path, "--seed", "8", "--ticks", "9999"]), played);
        assert_eq!(report(&["--headless", "--replay", path]), played);
    }
}

#[test]
fn a_bad_recording_is_refused_by_name() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("my run.hotarubi");
    let name = path.to_str().unwrap();
    report(&["snake", "--headless", "--bot", "--ticks", "300", "--record", name]);
    let good = fs::read(&path).unwrap();
    let newer = [&[good[0] + 1], &good[1..]].concat();
    let cases = [
        (&good[..], "blocks", "another game"),
        (&good[..good.len() / 2], "snake", "cut off"),
        (&newer[..], "snake", "newer"),
        (b"<!doctype html><html></html>", "snake", "not a Hotarubi recording"),
    ];
    for (bytes, game, cause) in cases {
        fs::write(&path, bytes).unwrap();
        let message = refusal(&[game, "--headless", "--replay", name]);
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
}

#[test]
fn an_unknown_game_flag_or_mode_lists_what_exists() {
    assert!(refusal(&["pong"]).contains("survivor, snake, blocks, breakout"));
    assert!(refusal(&["--headless"]).contains("survivor, snake"));
    assert!(refusal(&["snake", "--sede", "1"]).contains("--seed N"));
    assert!(refusal(&["survivor", "--mode", "hard"]).contains("normal, horde"));
    assert!(refusal(&["snake", "--ticks", "-1"]).contains("--ticks takes a whole number"));
}

#[test]
fn a_shot_changes_nothing_and_a_path_that_cannot_be_written_is_named() {
    let dir = tempfile::tempdir().unwrap();
    let (path, lost) = (dir.path().join("shot.png"), dir.path().join("missing/shot.png"));
    let shot = report(&["breakout", "--bot", "--ticks", "200", "--shot", path.to_str().unwrap()]);
    assert_eq!(shot, report(&["breakout", "--bot", "--ticks", "200", "--headless"]));
    assert!(fs::read(path).unwrap().starts_with(b"\x89PNG"));
    assert!(refusal(&["breakout", "--shot", lost.to_str().unwrap()]).contains("shot.png"));
}

#[test]
fn a_file_that_cannot_be_opened_is_refused_by_name() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("my avatar.vrm");
    let open = |game| refusal(&[game, "--headless", "--open", path.to_str().unwrap()]);
    assert!(open("stg").contains("my avatar.vrm: it is not there"));
    fs::write(&path, b"PK\x03\x04").unwrap();
    assert!(open("stg").contains("my avatar.vrm: it is a zip archive, not a model"));
    assert!(open("snake").contains("snake opens no file"));
}
