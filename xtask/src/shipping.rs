//! `shipping`: from nothing to a zip that plays, as a new user would, outside the checkout. It builds the engine
//! from scratch, so it is no stage of `test`.

use crate::{setup, unexpected};
use anyhow::{Context, Result, ensure};
use hotarubi_cli::{Project, cargo, run, status};
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const CRATES: [&str; 12] = [
    "hotarubi",
    "hotarubi-assets",
    "hotarubi-cli",
    "hotarubi-core",
    "hotarubi-crowd",
    "hotarubi-derive",
    "hotarubi-gesture",
    "hotarubi-render",
    "hotarubi-rooms",
    "hotarubi-server",
    "hotarubi-shell",
    "hotarubi-synth",
];

pub fn shipping(project: &Project, mut args: lexopt::Parser) -> Result<()> {
    if let Some(arg) = args.next()? {
        return Err(unexpected(arg));
    }
    setup::install_missing(project)?;
    let scratch = tempfile::tempdir()?;
    // Shared, so that the second way builds only the engine's own crates.
    let target = scratch.path().join("target");

    let (home, url) = (scratch.path().join("from git"), format!("file://{}", project.root().display()));
    ship(project, &home, &target, &["--locked", "--git", &url, "hotarubi-cli"], "rev =")?;

    // The packages stand in for those that a registry would serve.
    let (home, mut patches) = (scratch.path().join("from packages"), String::from("[patch.crates-io]\n"));
    let packages = CRATES.into_iter().flat_map(|name| ["--package", name]);
    run(cargo()
        .args(["package", "--no-verify", "--target-dir"])
        .arg(&target)
        .args(packages)
        .current_dir(project.root()))?;
    fs::create_dir_all(home.join(".cargo"))?;
    for name in CRATES {
        run(Command::new("tar")
            .arg("-xzf")
            .arg(target.join(format!("package/{name}-{VERSION}.crate")))
            .current_dir(&home))?;
        patches += &format!("{name}.path = \"{name}-{VERSION}\"\n");
    }
    fs::write(home.join(".cargo/config.toml"), patches)?;
    ship(project, &home, &target, &["--path", &format!("hotarubi-cli-{VERSION}")], "version =")
}

/// `source` says where to install the command from, and the new game's engine must then have `mark`.
fn ship(project: &Project, home: &Path, target: &Path, source: &[&str], mark: &str) -> Result<()> {
    let (began, game) = (Instant::now(), home.join("my game"));
    fs::create_dir_all(home)?;
    run(cargo()
        .args(["install", "--root", "."])
        .args(source)
        .env("CARGO_TARGET_DIR", target)
        .current_dir(home))?;
    let hotarubi = || Command::new(home.join("bin/hotarubi").with_extension(env::consts::EXE_EXTENSION));
    run(hotarubi().arg("new").arg(&game))?;
    let manifest = fs::read_to_string(game.join("Cargo.toml"))?;
    let engine = manifest.lines().find(|line| line.starts_with("hotarubi =")).context("no engine")?;
    ensure!(engine.contains(mark), "the game has the wrong engine: {engine}");
    run(hotarubi().args(["build", "--zip"]).env("CARGO_TARGET_DIR", target).current_dir(&game))?;
    status("Shipped", format_args!("in {} s", began.elapsed().as_secs()));

    let site = home.join("unzipped");
    run(Command::new("unzip").arg("-q").arg(game.join("dist.zip")).arg("-d").arg(&site))?;
    let mut node = Command::new("node");
    run(node
        .args(["--test", "tests/browser/shipped.mjs"])
        .env("HOTARUBI_SITE", site)
        .current_dir(project.root()))
}
