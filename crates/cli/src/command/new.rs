//! `hotarubi new`.

use super::engine;
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;

/// Cargo refuses these as a program's name, or the engine has the name already.
const TAKEN: [&str; 12] = [
    "alloc",
    "build",
    "core",
    "crate",
    "deps",
    "examples",
    "hotarubi",
    "incremental",
    "self",
    "std",
    "super",
    "test",
];

const LANGUAGES: &str = "`hotarubi words` writes template.pot here. Each translation of it, such as de.po, is built into the game.\n";

#[derive(clap::Args)]
pub struct Options {
    /// The folder, whose name becomes the game's
    path: PathBuf,
    #[arg(long, value_enum, default_value = "catch")]
    template: Template,
    /// The engine's folder, git URL (with #REV) or version; by default where this command came from
    #[arg(long, value_name = "SOURCE")]
    engine: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Template {
    /// Catch falling stars
    Catch,
    /// Hold off a crowd of thousands
    Horde,
    /// Order squads about, behind towers and walls that fall
    Army,
}

/// The name of the package.
fn name_for(folder: &str) -> String {
    let words = folder.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_ascii_lowercase();
    match name.chars().next() {
        None => "game".into(),
        Some(first) if first.is_ascii_digit() || TAKEN.contains(&&*name) => format!("game-{name}"),
        Some(_) => name,
    }
}

pub fn new(Options { path, template, engine }: &Options) -> Result<()> {
    let engine = engine.as_deref().map_or_else(engine::own, engine::named)?;
    let folder = std::path::absolute(path)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (id, source) = match template {
        Template::Catch => ("catch", include_str!("../../templates/catch.rs")),
        Template::Horde => ("horde", include_str!("../../templates/horde.rs")),
        Template::Army => ("army", include_str!("../../templates/army.rs")),
    };
    let name = name_for(&folder);
    let manifest = include_str!("../../templates/manifest.toml")
        .replace("{{name}}", &name)
        .replace("{{engine}}", &engine);
    // Saves go under the id, and games on one host, such as itch.io, share its storage.
    let own_id = format!("{name}-{:08x}", RandomState::new().hash_one(0) as u32);
    let title = format!(
        "Config::new({own_id:?}).title({:?}).languages(hotarubi::languages!())",
        folder.to_uppercase()
    );
    let files = [
        ("Cargo.toml", manifest),
        ("src/main.rs", source.replace(&format!("Config::new({id:?})"), &title)),
        ("build.rs", include_str!("../../templates/build.rs").into()),
        ("clippy.toml", include_str!("../../templates/clippy.toml").into()),
        ("languages/README.md", LANGUAGES.into()),
        (".gitignore", "/target\n/dist\n/dist.zip\n".into()),
    ];
    if let Some((file, _)) = files.iter().find(|(file, _)| path.join(file).symlink_metadata().is_ok()) {
        bail!("{} is there already, so nothing was written", path.join(file).display());
    }
    for folder in ["src", "languages"] {
        fs::create_dir_all(path.join(folder)).with_context(|| format!("cannot create {}", path.display()))?;
    }
    for (file, text) in files {
        let file = path.join(file);
        let written = File::create_new(&file).and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", file.display()))?;
    }
    println!(
        "Made {name}. To play it, and see each edit to src/main.rs:\n\n    cd \"{}\"\n    hotarubi run",
        path.display()
    );
    Ok(())
}
