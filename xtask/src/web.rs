//! `play` and `site`.

use crate::unexpected;
use anyhow::{Context, Result};
use hotarubi_cli::{Project, Server, Site, Wasm};
use lexopt::prelude::*;
use std::{fs, path::PathBuf};

pub const ARCADE: &str = "arcade";

fn site_dir(project: &Project) -> PathBuf {
    project.target_dir().join("site")
}

fn build(project: &Project, site: &Site) -> Result<()> {
    eprint!("{}", site.build(&Wasm::new(project)?)?);
    Ok(())
}

/// Builds the arcade as it ships, and returns its folder.
pub fn build_arcade(project: &Project) -> Result<PathBuf> {
    let dir = site_dir(project);
    build(project, &Site::new(ARCADE, &dir))?;
    Ok(dir)
}

pub fn play(project: &Project, mut args: lexopt::Parser) -> Result<()> {
    let (mut port, mut open_browser, mut data) = (8080, true, None);
    while let Some(arg) = args.next()? {
        match arg {
            Long("port") => port = args.value()?.parse().ok().context("--port takes a number up to 65535")?,
            Long("no-open") => open_browser = false,
            Long("data") => data = Some(PathBuf::from(args.value()?)),
            other => return Err(unexpected(other)),
        }
    }
    let server = Server::bind(port)?;
    if let Some(data) = data {
        fs::create_dir_all(&data).with_context(|| format!("cannot create {}", data.display()))?;
    }
    let dir = build_arcade(project)?;
    println!("{}", server.url());
    eprintln!("Serving the arcade. Ctrl-C stops it.");
    if open_browser && open::that_detached(server.url()).is_err() {
        eprintln!("No browser could be started: open the address above in one.");
    }
    server.serve(&dir)
}

pub fn site(project: &Project, mut args: lexopt::Parser) -> Result<()> {
    let (mut package, mut out) = (ARCADE.to_owned(), site_dir(project));
    let (mut quick, mut backend) = (false, None);
    while let Some(arg) = args.next()? {
        match arg {
            Long("quick") => quick = true,
            Long("backend") => backend = Some(args.value()?.string()?.parse()?),
            Long("package") => package = args.value()?.string()?,
            Long("out") => out = args.value()?.into(),
            other => return Err(unexpected(other)),
        }
    }
    let mut site = Site::new(package, out);
    if quick {
        site = site.quick();
    }
    if let Some(backend) = backend {
        site = site.only(backend);
    }
    build(project, &site)
}
