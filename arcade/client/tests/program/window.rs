//! A real window and real keys, on an X server of the test's own.

use super::{arcade, report};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

struct Ending(Child);

impl Drop for Ending {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn keys_in_a_window_play_a_run_that_replays_headless() {
    if !["Xvfb", "xdotool"].into_iter().all(hotarubi_test_support::has_program) {
        return;
    }
    let server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp"])
        .stdout(Stdio::piped())
        .spawn();
    let (mut server, mut number) = (Ending(server.unwrap()), String::new());
    BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
    let (display, dir) = (format!(":{}", number.trim()), tempfile::tempdir().unwrap());
    let path = dir.path().join("run.hotarubi");
    let path = path.to_str().unwrap();
    let mut game =
        arcade(&["blocks", "--mode", "marathon", "--seed", "1", "--ticks", "300", "--record", path]);
    game.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").env("XDG_DATA_HOME", dir.path());
    let (mut game, start) = (Ending(game.stdout(Stdio::null()).spawn().unwrap()), Instant::now());
    let status = loop {
        if let Some(status) = game.0.try_wait().unwrap() {
            break status;
        }
        assert!(start.elapsed() < Duration::from_secs(180), "the window did not close at its tick limit");
        let keys =
            ["search", "--onlyvisible", "--name", "BLOCKS", "windowfocus", "key", "--window", "0", "space"];
        Command::new("xdotool").args(keys).env("DISPLAY", &display).output().unwrap();
        std::thread::sleep(Duration::from_millis(900));
    };
    assert!(status.success());
    let untouched = report(&["blocks", "--headless", "--seed", "1", "--ticks", "300"]);
    assert!(report(&["--headless", "--replay", path])["score"].as_u64() > untouched["score"].as_u64());
}
