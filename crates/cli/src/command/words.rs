//! `hotarubi words`.

use super::Game;
use super::phrases::{Found, Scan};
use anyhow::{Context, Result, anyhow};
use ferrocat_po::escape_string;
use hotarubi_cli::{cargo, read, status};
use serde_json::Value;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const HEADER: &str = r#"# Copy this to CODE.po, as in de.po, and fill in each msgstr. Keep each {name}.
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"

msgctxt "The name of this language, in this language"
msgid "English"
msgstr ""
"#;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    game: Game,
}

/// A package that can hold phrases.
struct Source {
    name: String,
    dir: PathBuf,
    has_online_play: bool,
}

pub fn words(options: &Options) -> Result<()> {
    let (project, package) = options.game.find()?;
    let dir = project.package_dir(&package)?;
    // With each, the files that it is in.
    let mut phrases: Vec<(Found, Vec<String>)> = Vec::new();
    let mut builds_languages_in = false;
    for source in sources(dir, &package)? {
        for (place, scan) in scan(&source, source.name == package)? {
            builds_languages_in |= scan.builds_languages_in && !source.name.starts_with("hotarubi");
            for found in scan.phrases.into_iter().filter(|found| !found.english.is_empty()) {
                let is_same =
                    |known: &Found| (&known.english, &known.context) == (&found.english, &found.context);
                match phrases.iter_mut().find(|known| is_same(&known.0)) {
                    Some((known, places)) => {
                        known.plural = known.plural.take().or(found.plural);
                        places.push(place.clone());
                        places.dedup();
                    }
                    None => phrases.push((found, vec![place.clone()])),
                }
            }
        }
    }
    let path = dir.join("languages/template.pot");
    let written =
        fs::create_dir_all(dir.join("languages")).and_then(|()| fs::write(&path, template(&phrases)));
    written.with_context(|| format!("cannot write {}", path.display()))?;
    status("Wrote", format_args!("{}, with {} phrases", path.display(), phrases.len()));
    if !builds_languages_in {
        eprintln!(
            "note: to build the translations in, add this to the game's Config: .languages(hotarubi::languages!())"
        );
    }
    if !dir.join("build.rs").exists() {
        let script = include_str!("../../templates/build.rs");
        eprintln!(
            "note: so that Cargo notices a new translation, add a build.rs beside Cargo.toml:\n\n{script}"
        );
    }
    Ok(())
}

/// The game, and each package that it is built from and that uses the engine. So the engine's phrases are those of the
/// version in use.
fn sources(dir: &Path, package: &str) -> Result<Vec<Source>> {
    let json = read(
        cargo().args(["metadata", "--format-version=1", "--filter-platform=host-tuple"]).current_dir(dir),
    )?;
    let metadata: Value = serde_json::from_str(&json)?;
    let all = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let (packages, nodes) = (all(&metadata["packages"]), all(&metadata["resolve"]["nodes"]));
    let is_game = |found: &&Value| {
        found["name"] == package && all(&metadata["workspace_members"]).contains(&found["id"])
    };
    let mut ids = Vec::from_iter(packages.iter().find(is_game).map(|game| game["id"].clone()));
    let (mut sources, mut done, mut is_online) = (Vec::<Source>::new(), 0, false);
    while let Some(id) = ids.get(done) {
        let [found, node] = [&packages, &nodes]
            .map(|list| list.iter().find(|each| each["id"] == *id).unwrap_or(&Value::Null));
        done += 1;
        let name = found["name"].as_str().unwrap_or_default();
        let is_engine = |other: &Value| other["name"] == "hotarubi" || other["name"] == "hotarubi-core";
        if is_engine(found) || all(&found["dependencies"]).iter().any(is_engine) {
            let manifest =
                Path::new(found["manifest_path"].as_str().context("cannot understand `cargo metadata`")?);
            // The resolved features are the whole workspace's, so ask what the game's own packages turn on.
            let asks = |used: &Value| is_engine(used) && all(&used["features"]).contains(&"online".into());
            is_online |= all(&found["dependencies"]).iter().any(asks)
                || found["features"].to_string().contains("hotarubi/online");
            let has_online_play = name != "hotarubi";
            sources.push(Source { name: name.into(), dir: manifest.with_file_name(""), has_online_play });
        }
        for used in all(&node["deps"]) {
            if all(&used["dep_kinds"]).iter().any(|kind| kind["kind"].is_null())
                && !ids.contains(&used["pkg"])
            {
                ids.push(used["pkg"].clone());
            }
        }
    }
    sources.iter_mut().for_each(|source| source.has_online_play |= is_online);
    Ok(sources)
}

/// Each file's phrases, under its name. That has no line, so that the template changes only with the phrases.
fn scan(source: &Source, is_game: bool) -> Result<Vec<(String, Scan)>> {
    let is_read = |entry: &walkdir::DirEntry| {
        let name = entry.path().file_stem().unwrap_or_default();
        name != "tests"
            && (source.has_online_play || name != "online")
            && !name.to_string_lossy().starts_with('.')
    };
    let mut scans = Vec::new();
    for entry in WalkDir::new(source.dir.join("src"))
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_read)
        .flatten()
    {
        let path = entry.path();
        let is_panel = source.name == "hotarubi" && path.ends_with("panel.html");
        if is_panel || path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
            let mut scan = Scan::default();
            if is_panel {
                scan.read_panel(&text);
            } else {
                scan.read(
                    text.parse()
                        .map_err(|_| anyhow!("{} has an unclosed string or bracket", path.display()))?,
                );
            }
            let own = path.strip_prefix(&source.dir)?.to_string_lossy().replace('\\', "/");
            scans.push((if is_game { own } else { format!("{}/{own}", source.name) }, scan));
        }
    }
    Ok(scans)
}

fn template(phrases: &[(Found, Vec<String>)]) -> String {
    let mut text = HEADER.to_owned();
    for (Found { english, context, plural }, places) in phrases {
        let _ = writeln!(text, "\n#: {}", places.join(" "));
        for (keyword, value) in
            [("msgctxt", context.as_ref()), ("msgid", Some(english)), ("msgid_plural", plural.as_ref())]
        {
            if let Some(value) = value {
                let _ = writeln!(text, "{keyword} \"{}\"", escape_string(value));
            }
        }
        text += if plural.is_some() { "msgstr[0] \"\"\nmsgstr[1] \"\"\n" } else { "msgstr \"\"\n" };
    }
    text
}
