//! Installs whatever the tests need and this machine lacks.

use anyhow::{Context, Result, ensure};
use hotarubi_cli::{Project, Wasm, cargo, run, status, succeeds};
use std::{env, fs, io, path::Path, process::Command};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// A Debian package, with any program whose presence makes it unnecessary, wherever that came from.
type Package = (&'static str, Option<&'static str>);

const FOR_BUILDING: [Package; 3] =
    [("libasound2-dev", None), ("libudev-dev", None), ("pkg-config", Some("pkg-config"))];
const FOR_TESTING: [Package; 17] = [
    ("chromium", Some("chromium")),
    ("chromium-headless-shell", Some("chromium-headless-shell")),
    ("ffmpeg", Some("ffmpeg")),
    ("firefox-esr", Some("firefox-esr")),
    ("fonts-noto-cjk", None),
    ("libegl1", None),
    ("libgl1", None),
    ("libgl1-mesa-dri", None),
    ("libvulkan1", None),
    ("libxkbcommon-x11-0", None),
    ("mesa-vulkan-drivers", None),
    ("nodejs", Some("node")),
    ("npm", Some(NPM)),
    ("tiled", Some("tmxrasterizer")),
    ("unzip", Some("unzip")),
    ("xdotool", Some("xdotool")),
    ("xvfb", Some("Xvfb")),
];

pub fn install_missing(project: &Project) -> Result<()> {
    install_for_building()?;
    system_packages(&FOR_TESTING)?;
    node_packages(project.root())?;
    Wasm::new(project)?.with_threads().map(drop)
}

/// Only what it takes to format, lint and build natively.
pub fn install_for_building() -> Result<()> {
    system_packages(&FOR_BUILDING)?;
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if !succeeds(cargo().args([subcommand, "--version"])) {
            let added = run(Command::new("rustup").args(["component", "add", component]));
            added.with_context(|| format!("the tests need {component}"))?;
        }
    }
    Ok(())
}

fn system_packages(packages: &[Package]) -> Result<()> {
    let missing: Vec<_> = packages
        .iter()
        .copied()
        .filter(|&(package, program)| !program.is_some_and(is_on_path) && !is_installed(package))
        .map(|(package, _)| package)
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    let names = missing.join(" ");
    if !is_on_path("apt-get") {
        eprintln!("note: the tests may need this system's equivalents of these Debian packages: {names}");
        return Ok(());
    }
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0");
    ensure!(is_root || is_on_path("sudo"), "run this as root first: apt-get install {names}");
    let apt_get = || {
        // Through `env`, since sudo drops the caller's variables.
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args((!is_root).then_some("env")).args([
            "DEBIAN_FRONTEND=noninteractive",
            "apt-get",
            "--quiet",
        ]);
        command.stdout(io::stderr());
        command
    };
    status("Installing", &names);
    run(apt_get().arg("update"))
        .and_then(|()| run(apt_get().args(["install", "--yes", "--no-install-recommends"]).args(&missing)))
        .with_context(|| format!("apt-get could not install {names}"))
}

fn is_installed(package: &str) -> bool {
    let query =
        Command::new("dpkg-query").args(["--show", "--showformat=${db:Status-Status}\n", package]).output();
    query.is_ok_and(|query| String::from_utf8_lossy(&query.stdout).lines().any(|state| state == "installed"))
}

fn is_on_path(program: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|dir| dir.join(program).is_file())
}

pub fn node_packages(root: &Path) -> Result<()> {
    let modified = |file: &str| fs::metadata(root.join(file)).and_then(|file| file.modified()).ok();
    // npm writes its own copy of the lock file last, so an interrupted install has none.
    if modified("node_modules/.package-lock.json") >= modified("package-lock.json") {
        return Ok(());
    }
    status("Installing", "the JavaScript tools");
    let mut npm = Command::new(NPM);
    run(npm
        .args(["ci", "--ignore-scripts", "--no-audit", "--no-fund"])
        .current_dir(root)
        .stdout(io::stderr()))
}
