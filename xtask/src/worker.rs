//! `worker`: the arcade as a Cloudflare Worker, built and run on a local workerd.

use crate::web::{self, Serving};
use crate::{setup, unexpected};
use anyhow::{Context, Result, ensure};
use hotarubi_cli::{Profile, Project, build_worker};
use lexopt::prelude::*;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fmt::Write, fs};

pub const PACKAGE: &str = "arcade-worker";

/// Builds the Worker's modules, with workerd's configuration beside them, and returns their folder.
pub fn build(project: &Project, profile: Profile) -> Result<PathBuf> {
    // The tests' Worker mostly waits, so optimising it would take longer than it saves.
    let options: &[&str] = match profile {
        Profile::Shipped => &[],
        Profile::Quick => &["--config=profile.web-quick.opt-level=0", "--features=panic-route"],
    };
    let dir = project.target_dir().join(match profile {
        Profile::Shipped => "worker",
        Profile::Quick => "test-worker",
    });
    if dir.exists() {
        fs::remove_dir_all(&dir)?;
    }
    build_worker(&web::wasm_for(project, profile)?, PACKAGE, profile, options, &dir)?;

    // workerd takes the first module as the entry, and finds no others by itself.
    let mut names = Vec::new();
    list_files(&dir, "", &mut names)?;
    names.sort_by_key(|name| name != "index.js");
    let mut list = String::from("using Workerd = import \"/workerd/workerd.capnp\";\n");
    list += "const modules :List(Workerd.Worker.Module) = [\n";
    for name in names {
        let kind = if name.ends_with(".wasm") { "wasm" } else { "esModule" };
        writeln!(list, "  (name = {name:?}, {kind} = embed {name:?}),")?;
    }
    fs::write(dir.join("modules.capnp"), list + "];\n")?;
    for name in ["config.capnp", "assets.js"] {
        fs::copy(project.root().join("arcade/worker/local").join(name), dir.join(name))?;
    }
    Ok(dir)
}

fn list_files(dir: &Path, prefix: &str, names: &mut Vec<String>) -> Result<()> {
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        match entry.file_type()?.is_dir() {
            true => list_files(&entry.path(), &format!("{name}/"), names)?,
            false => names.push(name),
        }
    }
    Ok(())
}

/// The program itself, rather than npm's wrapper, which would leave it running when killed.
pub fn workerd(project: &Project) -> Result<PathBuf> {
    setup::node_packages(project.root())?;
    let script = "process.stdout.write(require('workerd').default)";
    let found = Command::new("node").args(["-e", script]).current_dir(project.root()).output();
    let found = found.context("workerd comes from npm, and needs Node")?;
    ensure!(found.status.success(), "npm has no workerd for this system");
    Ok(String::from_utf8(found.stdout)?.into())
}

pub fn worker(project: &Project, mut args: lexopt::Parser) -> Result<()> {
    let (mut serving, mut only_builds) =
        (Serving::new(8787, project.target_dir().join("worker-data")), false);
    while let Some(arg) = args.next()? {
        match arg {
            Long("port") => serving.port = web::port(&mut args)?,
            Long("data") => serving.data = args.value()?.into(),
            Long("build-only") => only_builds = true,
            other => return Err(unexpected(other)),
        }
    }
    if only_builds {
        return web::build_arcade(project, Profile::Shipped).and(build(project, Profile::Shipped)).map(drop);
    }
    let reserved = serving.reserve()?;
    let (mut workerd, site, dir) = (
        Command::new(workerd(project)?),
        web::build_arcade(project, Profile::Shipped)?,
        build(project, Profile::Shipped)?,
    );
    println!("{}", reserved.url());
    drop(reserved);
    workerd
        .arg("serve")
        .arg(dir.join("config.capnp"))
        .arg(format!("--socket-addr=http=127.0.0.1:{}", serving.port));
    workerd.arg(format!("-dsite={}", site.display())).arg(format!("-ddata={}", serving.data.display()));
    web::hand_over(&mut workerd)
}
