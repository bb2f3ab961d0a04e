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
    /// Guard a fire with up to three friends online, with a board and a server
    Together,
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

fn manifest(template: &str, name: &str, engine: &str) -> String {
    let mut manifest = template.replace("{{name}}", name).replace("{{engine}}", engine);
    for folder in ["core", "server"] {
        manifest = manifest.replace(&["{{", folder, "}}"].concat(), &engine::sibling(engine, folder));
    }
    manifest
}

/// The game is a library, which the page's program and the server's both use. Its name is fixed, since the
/// package's may be a word that Rust keeps.
fn files_with_server(name: &str, engine: &str, game: String) -> Vec<(&'static str, String)> {
    let own = |template: &str| manifest(template, name, engine);
    vec![
        ("Cargo.toml", own(include_str!("../../templates/together/manifest.toml"))),
        ("src/lib.rs", game),
        ("src/main.rs", include_str!("../../templates/together/main.rs").into()),
        ("server/Cargo.toml", own(include_str!("../../templates/together/server.toml"))),
        ("server/src/lib.rs", include_str!("../../templates/together/server_lib.rs").into()),
        ("server/src/main.rs", include_str!("../../templates/together/server_main.rs").into()),
    ]
}

pub fn new(Options { path, template, engine }: &Options) -> Result<()> {
    let engine = engine.as_deref().map_or_else(engine::own, engine::named)?;
    let folder = std::path::absolute(path)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (id, source) = match template {
        Template::Catch => ("catch", include_str!("../../templates/catch.rs")),
        Template::Horde => ("horde", include_str!("../../templates/horde.rs")),
        Template::Army => ("army", include_str!("../../templates/army.rs")),
        Template::Together => ("together", include_str!("../../templates/together/game.rs")),
    };
    let name = name_for(&folder);
    // Saves go under the id, and games on one host, such as itch.io, share its storage.
    let own_id = format!("{name}-{:08x}", RandomState::new().hash_one(0) as u32);
    let is_together = matches!(template, Template::Together);
    let engine_crate = if is_together { "hotarubi_core" } else { "hotarubi" };
    let title = format!(
        "Config::new({own_id:?}).title({:?}).languages({engine_crate}::languages!())",
        folder.to_uppercase()
    );
    let source = source.replace(&format!("Config::new({id:?})"), &title);
    let mut files = match is_together {
        true => files_with_server(&name, &engine, source),
        false => vec![
            ("Cargo.toml", manifest(include_str!("../../templates/manifest.toml"), &name, &engine)),
            ("src/main.rs", source),
        ],
    };
    files.extend([
        ("build.rs", include_str!("../../templates/build.rs").into()),
        ("clippy.toml", include_str!("../../templates/clippy.toml").into()),
        ("languages/README.md", LANGUAGES.into()),
        (".gitignore", "/target\n/dist\n/dist.zip\n/dist-worker\n".into()),
    ]);
    if let Some((file, _)) = files.iter().find(|(file, _)| path.join(file).symlink_metadata().is_ok()) {
        bail!("{} is there already, so nothing was written", path.join(file).display());
    }
    for (file, text) in files {
        let file = path.join(file);
        fs::create_dir_all(file.parent().unwrap_or(path))
            .with_context(|| format!("cannot create {}", path.display()))?;
        let written = File::create_new(&file).and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", file.display()))?;
    }
    println!(
        "Made {name}. To play it, and see each edit to src/{}.rs:\n\n    cd \"{}\"\n    hotarubi run",
        if is_together { "lib" } else { "main" },
        path.display()
    );
    Ok(())
}
