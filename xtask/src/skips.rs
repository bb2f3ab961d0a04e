//! The tests that could not run on this machine. Each adds a line to one file, and the run ends by printing them.

use anyhow::Result;
use hotarubi_cli::Project;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

/// Tells tests where the file is. `tests/support` and `tests/browser/skips.mjs` read it.
pub const VARIABLE: &str = "HOTARUBI_SKIPS";

pub fn file(project: &Project) -> PathBuf {
    project.target_dir().join("skips.txt")
}

pub fn clear(project: &Project) -> Result<()> {
    fs::create_dir_all(project.target_dir())?;
    Ok(fs::write(file(project), "")?)
}

pub fn note(project: &Project, test: &str, reason: &str) -> Result<()> {
    Ok(writeln!(File::options().append(true).open(file(project))?, "{test}: {reason}")?)
}

pub fn print(project: &Project) -> Result<()> {
    let text = fs::read_to_string(file(project))?;
    let mut lines: Vec<_> = text.lines().collect();
    // A test may ask for several files.
    lines.sort();
    lines.dedup();
    eprintln!("{:>12} {}", "skipped", lines.len());
    lines.iter().for_each(|line| eprintln!("{:>12} {line}", ""));
    Ok(())
}
