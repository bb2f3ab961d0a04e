//! The arcade as a user runs it.

mod flags;
mod formats;
mod games;
mod restoring;
mod screens;
#[cfg(target_os = "linux")]
mod window;

use serde_json::Value;
use std::process::Command;

fn arcade(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_arcade"));
    command.args(args);
    command
}

/// The one line of JSON that a successful run prints.
fn report(args: &[&str]) -> Value {
    let output = arcade(args).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(text.lines().count(), 1);
    serde_json::from_str(&text).unwrap()
}

/// What a refused run says. A panic would exit with 101.
fn refusal(args: &[&str]) -> String {
    let output = arcade(args).output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// With those that are played together, which a bot needs no room for.
fn modes(game: &hotarubi_core::Cartridge) -> impl Iterator<Item = &'static str> + use<> {
    let modes = game.spec().modes.iter();
    modes.filter(|mode| !mode.is_online || mode.seats > 0).map(|mode| mode.name)
}
