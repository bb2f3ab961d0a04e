//! Where a new game gets the engine from.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::Path;
use std::{env, fs};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A JSON string is a TOML one too.
fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

/// The inside of the dependency's table, for `--engine`: a folder, a git URL with an optional `#REV`, or a version.
pub fn named(source: &str) -> Result<String> {
    if source.contains("://") {
        let (url, revision) = source.split_once('#').map_or((source, None), |(url, rev)| (url, Some(rev)));
        let revision = revision.map(|revision| format!(", rev = {}", quoted(revision)));
        return Ok(format!("git = {}{}", quoted(url), revision.unwrap_or_default()));
    }
    let is_version = source.split('.').all(|part| part.parse::<u32>().is_ok());
    if is_version && !Path::new(source).exists() {
        return Ok(format!("version = {}", quoted(source)));
    }
    let root = std::path::absolute(source)?;
    let folder =
        [root.join("crates/hotarubi"), root].into_iter().find(|folder| folder.join("src/lib.rs").is_file());
    let folder = folder.with_context(|| {
        format!("--engine takes the engine's folder, a git URL or a version, and {source} is none")
    })?;
    ensure!(folder.join("Cargo.toml").is_file(), "{} has no Cargo.toml", folder.display());
    Ok(format!("path = {}", quoted(&folder.to_string_lossy())))
}

/// The engine that this command came with.
pub fn own() -> Result<String> {
    // `cargo install` notes each program's source one folder above it.
    let notes = env::current_exe()?.canonicalize()?.ancestors().nth(2).map(|root| root.join(".crates2.json"));
    let notes: Value =
        notes.and_then(|path| serde_json::from_slice(&fs::read(path).ok()?).ok()).unwrap_or_default();
    let prefix = format!("hotarubi-cli {VERSION} (");
    let mut installs = notes["installs"].as_object().into_iter().flat_map(|installs| installs.keys());
    let source = installs.find_map(|id| id.strip_prefix(&prefix)?.strip_suffix(')')).unwrap_or("path+");
    let sibling = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("hotarubi");
    match source.strip_prefix("git+").and_then(|git| git.rsplit_once('#')) {
        Some((url, revision)) => named(&format!("{}#{revision}", url.split('?').next().unwrap_or(url))),
        None if source.starts_with("path+") && sibling.is_dir() => named(&sibling.to_string_lossy()),
        None => Ok(format!("version = {}", quoted(VERSION))),
    }
}

/// The same source for another of the engine's crates, whose folder is beside that of `hotarubi`.
pub fn sibling(engine: &str, folder: &str) -> String {
    let Some(path) =
        engine.strip_prefix("path = ").and_then(|path| serde_json::from_str::<String>(path).ok())
    else {
        return engine.into();
    };
    format!("path = {}", quoted(&Path::new(&path).with_file_name(folder).to_string_lossy()))
}
