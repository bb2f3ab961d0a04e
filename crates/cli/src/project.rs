//! What Cargo knows about the workspace being built.

use crate::process::{cargo, read};
use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A Cargo workspace, or a package on its own.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
    target_dir: PathBuf,
    package_dirs: BTreeMap<String, PathBuf>,
    /// The package that each game names as its server.
    servers: BTreeMap<String, String>,
}

impl Project {
    /// The project that `dir` is in.
    pub fn find(dir: &Path) -> Result<Self> {
        let json = read(cargo().args(["metadata", "--no-deps", "--format-version=1"]).current_dir(dir))?;
        Self::parse(&serde_json::from_str(&json)?).context("cannot understand `cargo metadata`")
    }

    fn parse(metadata: &Value) -> Option<Self> {
        let (mut package_dirs, mut servers) = (BTreeMap::new(), BTreeMap::new());
        for package in metadata["packages"].as_array()? {
            let dir = Path::new(package["manifest_path"].as_str()?).parent()?;
            let name = package["name"].as_str()?;
            package_dirs.insert(name.to_owned(), dir.to_owned());
            if let Some(server) = package["metadata"]["hotarubi"]["server"].as_str() {
                servers.insert(name.to_owned(), server.to_owned());
            }
        }
        Some(Self {
            root: metadata["workspace_root"].as_str()?.into(),
            target_dir: metadata["target_directory"].as_str()?.into(),
            package_dirs,
            servers,
        })
    }

    /// The folder of the top `Cargo.toml`.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where Cargo builds: `target`, unless the user has moved it.
    pub fn target_dir(&self) -> &Path {
        &self.target_dir
    }

    /// The name of the package that `dir` is in.
    pub fn package_at(&self, dir: &Path) -> Result<String> {
        let around = self.package_dirs.iter().filter(|(_, package)| dir.starts_with(package));
        let name = around.max_by_key(|(_, package)| package.as_os_str().len()).map(|(name, _)| name.clone());
        name.context("this folder is in no package: go to the game's, or name it with --package")
    }

    /// The package that a game names as `server`, under `[package.metadata.hotarubi]`.
    pub fn server_of(&self, package: &str) -> Option<&str> {
        self.servers.get(package).map(String::as_str)
    }

    /// Whether a game's audio thread needs the MP3 decoder.
    pub(crate) fn plays_mp3(&self, package: &str) -> Result<bool> {
        let flags =
            ["--target=wasm32-unknown-unknown", "--edges=normal", "--prefix=none", "--format={lib} {f}"];
        let tree = read(cargo().args(["tree", "--package", package]).args(flags).current_dir(&self.root))?;
        Ok(tree.lines().any(|line| line.starts_with("hotarubi_synth ") && line.contains("mp3")))
    }

    /// The folder of a package's `Cargo.toml`.
    pub fn package_dir(&self, package: &str) -> Result<&Path> {
        self.package_dirs.get(package).map(PathBuf::as_path).with_context(|| {
            let names: Vec<_> = self.package_dirs.keys().map(String::as_str).collect();
            format!("there is no package `{package}`; this project has: {}", names.join(", "))
        })
    }
}
