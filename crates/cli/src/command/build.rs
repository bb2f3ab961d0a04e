//! `hotarubi build`.

use super::{Game, spelling};
use anyhow::{Context, Result};
use hotarubi_cli::{Profile, Site, Wasm, status};
use std::fs::{self, File};
use std::path::Path;
use zip::{ZipWriter, write::SimpleFileOptions};

#[derive(clap::Args)]
pub struct Options {
    /// Also write dist.zip, as itch.io takes it
    #[arg(long)]
    zip: bool,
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
    let dist = dir.join("dist");
    let profile = if options.quick { Profile::Quick } else { Profile::Shipped };
    let sizes = Site::new(package, &dist).profile(profile).build(&Wasm::new(&project)?)?;
    print!("{sizes}");
    status("Wrote", format_args!("{}. A player downloads one bundle, webgpu or webgl2.", dist.display()));
    if options.zip {
        let path = dir.join("dist.zip");
        zip(&dist, sizes.names(), &path).with_context(|| format!("cannot write {}", path.display()))?;
        status("Wrote", path.display());
    }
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
