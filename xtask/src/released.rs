//! The stage `released`: what was written and recorded with each release still works. `tests/released` has a
//! folder for each, named after its commit.
//!
//! Old programs go to rustc with the very libraries that the other stages use. In a workspace of their own, Cargo
//! would choose other features, and spend minutes on building wgpu again.

use crate::skips;
use crate::workspace::Build;
use anyhow::{Context, Result, ensure};
use hotarubi_cli::{Project, cargo, read, run, status, succeeds};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Where a release keeps the packages that use only the public interface, each after those that it needs.
const PROGRAMS: [&str; 3] = ["games", "arcade/client", "examples"];

/// Each library's file, by the name that code calls it.
type Libraries = BTreeMap<String, PathBuf>;

pub fn check(project: &Project) -> Result<()> {
    let libraries = Build::make()?.libraries;
    for entry in fs::read_dir(project.root().join("tests/released"))? {
        let kept = entry?.path();
        let commit = kept.file_name().and_then(|name| name.to_str()).context("a release has no name")?;
        let out = project.target_dir().join("released").join(commit);
        if out.exists() {
            fs::remove_dir_all(&out)?;
        }
        fs::create_dir_all(&out)?;

        status("Checking", format_args!("the interface of {commit}"));
        let mut listing = rustc(project, &out, libraries.iter());
        run(listing.args(["--edition=2024", "--crate-type=lib", "--emit=metadata"]).arg(kept.join("api.rs")))
            .with_context(|| format!("a program written against {commit} would no longer build"))?;

        let git = || {
            let mut git = Command::new("git");
            git.current_dir(project.root());
            git
        };
        if !succeeds(git().args(["cat-file", "-e", &format!("{commit}^{{commit}}")])) {
            skips::note(
                project,
                &format!("the games and recordings of {commit}"),
                "there is no git history",
            )?;
            continue;
        }
        let tree = out.join("tree");
        fs::create_dir(&tree)?;
        run(git().args(["archive", commit, "--output"]).arg(out.join("tree.tar")))?;
        run(Command::new("tar").args(["-xf", "../tree.tar"]).current_dir(&tree))?;
        let packages = packages_in(&tree)?;
        check_features(&packages, &packages_in(project.root())?)?;
        build_programs(project, &packages, &tree, &out, libraries.clone())?;
        play_recordings(&kept, &tree, &out)?;
    }
    Ok(())
}

fn packages_in(workspace: &Path) -> Result<Vec<Value>> {
    let json = read(cargo().args(["metadata", "--no-deps", "--format-version=1"]).current_dir(workspace))?;
    Ok(serde_json::from_value(serde_json::from_str::<Value>(&json)?["packages"].take())?)
}

/// A game's manifest names features, so they are part of the interface.
fn check_features(then: &[Value], now: &[Value]) -> Result<()> {
    // Only packages that may be published have no `publish` list.
    for old in then.iter().filter(|package| package["publish"].is_null()) {
        let new = now.iter().find(|package| package["name"] == old["name"]);
        let new = new.with_context(|| format!("the package {} is gone", old["name"]))?;
        for feature in old["features"].as_object().into_iter().flat_map(|features| features.keys()) {
            ensure!(new["features"].get(feature).is_some(), "{} has lost its feature {feature}", old["name"]);
        }
    }
    Ok(())
}

fn build_programs(
    project: &Project,
    packages: &[Value],
    tree: &Path,
    out: &Path,
    mut libraries: Libraries,
) -> Result<()> {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let items = |value: &Value| value.as_array().cloned().unwrap_or_default();
    for folder in PROGRAMS {
        for package in packages {
            let manifest = PathBuf::from(text(&package["manifest_path"]));
            if !manifest.starts_with(tree.join(folder)) {
                continue;
            }
            status("Building", format_args!("{} as it was released", text(&package["name"])));
            let mut needs: Vec<_> =
                items(&package["dependencies"]).iter().map(|need| text(&need["name"])).collect();
            // Cargo lists a package's library first.
            for target in items(&package["targets"]) {
                let name = text(&target["name"]).replace('-', "_");
                let is_needed = |(library, _): &(&String, _)| {
                    needs.iter().any(|need| need.replace('-', "_") == **library)
                };
                let mut rustc = rustc(project, out, libraries.iter().filter(is_needed));
                rustc.args(["--crate-name", &name, "--edition", &text(&package["edition"])]);
                match text(&target["kind"][0]).as_str() {
                    "lib" => {
                        rustc.args(["--crate-type=lib", "-Copt-level=1"]);
                        libraries.insert(name.clone(), out.join(format!("lib{name}.rlib")));
                        needs.push(name);
                    }
                    "bin" => {}
                    // They have no recordings to play. Elsewhere, an example is a tool of the repository's.
                    "example" if folder == "examples" => _ = rustc.arg("--emit=metadata"),
                    _ => continue,
                }
                let source = text(&target["src_path"]);
                run(rustc.arg(&source)).with_context(|| format!("{source} no longer builds"))?;
            }
        }
    }
    Ok(())
}

fn rustc<'a>(
    project: &Project,
    out: &Path,
    libraries: impl Iterator<Item = (&'a String, &'a PathBuf)>,
) -> Command {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.args(["--cap-lints=allow", "--out-dir"]).arg(out);
    for folder in [&project.target_dir().join("debug/deps"), out] {
        rustc.arg(format!("-Ldependency={}", folder.display()));
    }
    rustc.args(libraries.map(|(name, file)| format!("--extern={name}={}", file.display())));
    rustc
}

/// Each line of `recordings.txt` has a package's folder, its program, a recording, and what the release printed on playing it.
/// A recording is beside that file, or else in the release.
fn play_recordings(kept: &Path, tree: &Path, out: &Path) -> Result<()> {
    for line in fs::read_to_string(kept.join("recordings.txt"))?.lines() {
        let [folder, program, name, report] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            anyhow::bail!("recordings.txt has a line that is too short: {line}");
        };
        let recording = if kept.join(name).exists() { kept.join(name) } else { tree.join(folder).join(name) };
        let mut game = Command::new(out.join(program));
        game.args(["--headless", "--replay"]).arg(recording).env("CARGO_MANIFEST_DIR", tree.join(folder));
        let played = read(&mut game).with_context(|| format!("{name} no longer plays"))?;
        ensure!(played.trim() == report, "{name} ended as {report}, and now as {played}");
        status("Played", name);
    }
    Ok(())
}
