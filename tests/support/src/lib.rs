//! Finds what a test needs from outside the repository. A test that must do without says so here, and
//! `cargo xtask test` counts it.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::{env, thread};

/// The path of a file or folder of the public data sets, in the folder that `HOTARUBI_TEST_DATA` names.
pub fn data(name: &str) -> Option<String> {
    let Ok(folder) = env::var("HOTARUBI_TEST_DATA") else {
        skip("HOTARUBI_TEST_DATA is not set");
        return None;
    };
    Some(format!("{folder}/{name}"))
}

/// Whether a program is on `PATH`.
///
/// # Panics
/// If it is not and `CI` is set, since the tests' set-up should have installed it.
pub fn has_program(name: &str) -> bool {
    if env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|dir| dir.join(name).is_file()) {
        return true;
    }
    assert!(env::var_os("CI").is_none(), "{name} is not installed, and under CI that fails");
    skip(&format!("{name} is not installed"));
    false
}

/// Counts the running test as skipped.
pub fn skip(reason: &str) {
    let line = format!("{}: {reason}\n", thread::current().name().unwrap_or("a test"));
    // Not `eprint!`, which the harness hides for a test that passes.
    write!(io::stderr(), "skipped {line}").expect("stderr is open");
    if let Some(path) = env::var_os("HOTARUBI_SKIPS") {
        let file = File::options().create(true).append(true).open(path);
        file.and_then(|mut file| file.write_all(line.as_bytes())).expect("HOTARUBI_SKIPS names a file");
    }
}

/// Runs another tool with no display, such as ffmpeg or Tiled, and gives what it printed. `None` if it is not installed.
///
/// # Panics
/// If it fails.
pub fn run_tool(name: &str, folder: &Path, args: &[&str]) -> Option<Vec<u8>> {
    has_program(name).then(|| {
        let mut tool = Command::new(name);
        tool.args(args)
            .current_dir(folder)
            .env("QT_QPA_PLATFORM", "offscreen")
            .env("XDG_CONFIG_HOME", folder);
        let output = tool.output().expect("it is on PATH");
        assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    })
}
