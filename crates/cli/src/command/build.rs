//! `hotarubi build`.

use super::{Game, spelling};
use anyhow::{Context, Result, ensure};
use hotarubi_cli::{Backend, Profile, Site, Wasm, build_worker, status};
use std::fs::{self, File};
use std::path::Path;
use zip::{ZipWriter, write::SimpleFileOptions};

/// itch.io's limits for a game that is played in the browser. Sizes are as extracted.
const MAX_FILES: usize = 1000;
const MAX_PATH_CHARACTERS: usize = 240;
const MAX_FILE_BYTES: u64 = 200_000_000;
const MAX_TOTAL_BYTES: u64 = 500_000_000;

#[derive(clap::Args)]
pub struct Options {
    /// Also write dist.zip, as itch.io takes it
    #[arg(long)]
    zip: bool,
    /// Add bundles with threads, which a page takes where its host sends the headers for them
    #[arg(long)]
    threads: bool,
    /// Also write dist-worker/, the game's server as a Cloudflare Worker
    #[arg(long)]
    worker: bool,
    /// For this repository's tests, and no part of the stable interface
    #[arg(long, hide = true)]
    quick: bool,
    #[command(flatten)]
    game: Game,
}

pub fn build(options: &Options) -> Result<()> {
    let (project, package) = options.game.find()?;
    let dir = project.package_dir(&package)?;
    spelling::check(dir)?;
    let server = project.server_of(&package).filter(|_| options.worker);
    ensure!(
        server.is_some() || !options.worker,
        "--worker needs a game with a server, as `hotarubi new --template together` makes"
    );
    let dist = dir.join("dist");
    let profile = if options.quick { Profile::Quick } else { Profile::Shipped };
    let threaded = if options.threads { Backend::ALL } else { &[] };
    let sizes = Site::new(&package, &dist).profile(profile).threads(threaded).build(&Wasm::new(&project)?)?;
    print!("{sizes}");
    status("Wrote", format_args!("{}. A player downloads one bundle, webgpu or webgl2.", dist.display()));
    if options.threads {
        status(
            "Threads",
            "are used where the host sends the two headers in dist/_headers. Elsewhere the game runs on one.",
        );
    }
    if let Some(server) = server {
        let out = dir.join("dist-worker");
        build_worker(&Wasm::new(&project)?, server, profile, &[], &out)?;
        // Cloudflare takes no underscore in a name.
        let settings =
            include_str!("../../templates/wrangler.toml").replace("{{name}}", &package.replace('_', "-"));
        if !dir.join("wrangler.toml").exists() {
            fs::write(dir.join("wrangler.toml"), settings)?;
        }
        status("Wrote", format_args!("{}. `npx wrangler deploy` sends it, with dist/.", out.display()));
    }
    if options.zip {
        let path = dir.join("dist.zip");
        let mut files = Vec::new();
        for name in sizes.names() {
            files.push((name, fs::metadata(dist.join(name))?.len()));
        }
        check_itch_limits(&files).context("itch.io would refuse the zip, so none was written")?;
        zip(&dist, sizes.names(), &path).with_context(|| format!("cannot write {}", path.display()))?;
        status("Wrote", path.display());
    }
    Ok(())
}

/// Takes each file's path and size.
fn check_itch_limits(files: &[(&str, u64)]) -> Result<()> {
    ensure!(files.len() <= MAX_FILES, "it has {} files, and may have 1,000", files.len());
    for &(name, bytes) in files {
        ensure!(name.chars().count() <= MAX_PATH_CHARACTERS, "the path {name} has over 240 characters");
        ensure!(bytes <= MAX_FILE_BYTES, "{name} is larger than 200 MB");
    }
    ensure!(
        files.iter().map(|file| file.1).sum::<u64>() <= MAX_TOTAL_BYTES,
        "its files are over 500 MB in all"
    );
    Ok(())
}

fn zip<'a>(dist: &Path, names: impl Iterator<Item = &'a str>, path: &Path) -> Result<()> {
    let mut archive = ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for name in names {
        archive.start_file(name, SimpleFileOptions::default())?;
        std::io::copy(&mut File::open(dist.join(name))?, &mut archive)?;
    }
    Ok(fs::write(path, archive.finish()?.into_inner())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_itch_would_refuse_is_named() {
        let (fitting, long) = ("絵".repeat(240), "a".repeat(241));
        assert!(check_itch_limits(&[(&*fitting, 500_000); 1000]).is_ok());
        for (files, cause) in [
            (vec![("a", 1); 1001], "it has 1001 files"),
            (vec![(&*long, 1)], "over 240 characters"),
            (vec![("song.wav", 200_000_001)], "song.wav is larger than 200 MB"),
            (vec![("a", 170_000_000); 3], "over 500 MB"),
        ] {
            assert!(check_itch_limits(&files).unwrap_err().to_string().contains(cause), "{cause}");
        }
    }
}
