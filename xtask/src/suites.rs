//! Runs programs of tests side by side. `cargo test` takes them in turn, and most end with one long test on one core.

use crate::skips;
use crate::workspace::Suite;
use anyhow::{Context, Result, ensure};
use hotarubi_cli::{Project, status};
use std::ffi::OsStr;
use std::process::Command;
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

/// Runs them all, even after one fails. `variables` go into each one's environment.
pub fn run(project: &Project, mut suites: Vec<Suite>, variables: &[(&str, &OsStr)]) -> Result<()> {
    ensure!(!suites.is_empty(), "there are no tests to run");
    suites.sort_by(|a, b| (&a.package_dir, &a.name).cmp(&(&b.package_dir, &b.name)));
    let (waiting, failed) = (Mutex::new(suites.iter()), Mutex::new(Vec::new()));
    let next = || waiting.lock().expect("no runner panics").next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(suite) = next() {
                    if let Err(error) = run_one(project, suite, variables) {
                        failed.lock().expect("no runner panics").push(format!("{error:#}"));
                    }
                }
            });
        }
    });
    let failed = failed.into_inner()?;
    ensure!(failed.is_empty(), "{}", failed.join("\n"));
    Ok(())
}

fn run_one(project: &Project, suite: &Suite, variables: &[(&str, &OsStr)]) -> Result<()> {
    let folder = suite.package_dir.strip_prefix(project.root())?;
    let (name, start) = (format!("{} {}", folder.display(), suite.name), Instant::now());
    let mut tests = Command::new(&suite.program);
    // As Cargo would run it.
    tests.current_dir(&suite.package_dir).env("CARGO_MANIFEST_DIR", &suite.package_dir);
    tests.env(skips::VARIABLE, skips::file(project)).envs(variables.iter().copied());
    let output = tests.arg("--quiet").output().with_context(|| format!("cannot start {name}"))?;
    let report = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() {
        eprintln!("{report}{}", String::from_utf8_lossy(&output.stderr));
        anyhow::bail!("{name} failed");
    }
    let counts = report.split("test result: ok. ").last().and_then(|result| result.split(';').next());
    status(
        "Tested",
        format_args!("{name}: {}, in {:.1} s", counts.unwrap_or_default(), start.elapsed().as_secs_f32()),
    );
    Ok(())
}
