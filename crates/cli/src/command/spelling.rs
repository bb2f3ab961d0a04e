//! Windows and macOS open `Hero.png` when asked for `hero.png`, and a web host does not.

use super::inspect;
use anyhow::{Result, bail};
use hotarubi_cli::files_under;
use std::fs;
use std::path::Path;

/// Checks the paths in a package's source, and those by which its assets name each other.
pub fn check(package: &Path) -> Result<()> {
    let assets = files_under(package, "assets")?;
    let mut mentions = Vec::new();
    for file in files_under(package, "src")?.into_iter().filter(|file| file.ends_with(".rs")) {
        let source = fs::read_to_string(package.join(&file))?;
        mentions
            .extend(source.split('"').map(|text| (file.clone(), text.trim_start_matches("./").to_owned())));
    }
    let names_others = |asset: &&String| {
        [".json", ".tmx", ".tmj", ".ldtk", ".ldtkl", ".gltf", ".glb"]
            .iter()
            .any(|ending| asset.to_lowercase().ends_with(ending))
    };
    for asset in assets.iter().filter(names_others) {
        // A file that cannot be read may be one that the game never loads.
        let _ = inspect::describe(asset, &mut |wanted| {
            mentions.push((asset.clone(), wanted.to_owned()));
            fs::read(package.join(wanted)).map_err(|error| error.to_string())
        });
    }
    let folded: Vec<_> = assets.iter().map(|asset| asset.to_lowercase()).collect();
    for (file, path) in mentions.iter().filter(|(_, path)| !assets.contains(path)) {
        let wanted = path.to_lowercase();
        if let Some(index) = folded.iter().position(|asset| *asset == wanted) {
            bail!(
                "{file} names {path}, but the file is {}. The case must match, or it will fail once hosted",
                assets[index]
            );
        }
    }
    Ok(())
}
