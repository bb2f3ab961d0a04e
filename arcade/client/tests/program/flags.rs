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

#[test]
fn a_bot_s_run_that_is_suspended_and_resumed_ends_as_one_left_alone() {
    let dir = tempfile::tempdir().unwrap();
    let [kept, whole, joined] =
        ["kept", "whole", "joined"].map(|name| dir.path().join(name).to_str().unwrap().to_owned());
    for game in arcade::games() {
        for mode in game.modes() {
            let (stops, end) =
                if mode == "horde" { (["0", "13", "31"], "45") } else { (["0", "431", "900"], "2000") };
            let play = |flags: &[&str]| report(&[&[game.id(), "--headless", "--bot"], flags].concat());
            let alone = play(&["--mode", mode, "--seed", "4", "--ticks", end, "--record", &whole]);
            play(&["--mode", mode, "--seed", "4", "--ticks", stops[0], "--suspend", &kept]);
            for stop in &stops[1..] {
                play(&["--resume", &kept, "--ticks", stop, "--suspend", &kept]);
            }
            assert_eq!(
                play(&["--resume", &kept, "--ticks", end, "--record", &joined]),
                alone,
                "{} {mode}",
                game.id()
            );
            assert_eq!(fs::read(&joined).unwrap(), fs::read(&whole).unwrap(), "{} {mode}", game.id());
        }
    }
}

#[test]
fn a_suspended_run_names_its_game_and_can_be_resumed_to_an_earlier_tick_or_past_its_end() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("kept");
    let kept = path.to_str().unwrap();
    report(&["duel", "--headless", "--bot", "--ticks", "500", "--suspend", kept]);
    let earlier = report(&["duel", "--headless", "--bot", "--ticks", "200"]);
    assert_eq!(report(&["--headless", "--bot", "--resume", kept, "--ticks", "200"]), earlier);
    let ended = report(&["snake", "--headless", "--suspend", kept]);
    assert_eq!(report(&["--headless", "--resume", kept]), ended);
}

#[test]
fn a_bad_suspended_run_is_refused_by_name() {
    let dir = tempfile::tempdir().unwrap();
    let (path, recorded) = (dir.path().join("my run"), dir.path().join("recorded"));
    let name = path.to_str().unwrap();
    report(&[
        "snake",
        "--headless",
        "--bot",
        "--ticks",
        "300",
        "--suspend",
        name,
        "--record",
        recorded.to_str().unwrap(),
    ]);
    assert!(refusal(&["--headless", "--replay", name]).contains("which --resume continues"));
    assert!(refusal(&["--headless", "--replay", name, "--resume", name]).contains("one of them"));
    let (good, recording) = (fs::read(&path).unwrap(), fs::read(recorded).unwrap());
    let (newer, mut flipped) = ([&[good[0] + 1], &good[1..]].concat(), good.clone());
    flipped[good.len() / 2] ^= 4;
    let cases = [
        (&good[..], "blocks", "another game, \"snake\""),
        (&good[..good.len() / 2], "snake", "cut off"),
        (&[], "snake", "cut off"),
        (&flipped, "snake", "damaged"),
        (&newer, "snake", "newer"),
        (&recording, "snake", "which --replay plays"),
        (b"<!doctype html><html></html>", "snake", "not a suspended Hotarubi run"),
    ];
    for (bytes, game, cause) in cases {
        fs::write(&path, bytes).unwrap();
        let message = refusal(&[game, "--headless", "--bot", "--resume", name, "--suspend", name]);
        assert!(message.contains(name) && message.contains(cause), "{message}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}
