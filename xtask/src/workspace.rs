//! The one native build that the stages share.
//!
//! Cargo picks features by the packages that it is asked for, and builds a crate again for each set. So the whole
//! workspace is built once, and each stage takes what it needs from that.

use anyhow::{Context, Result, ensure};
use hotarubi_cli::{cargo, run};
use serde_json::Value;
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(Default)]
pub struct Build {
    /// Each by the name that code calls it.
    pub libraries: BTreeMap<String, PathBuf>,
    programs: BTreeMap<String, PathBuf>,
    pub suites: Vec<Suite>,
    /// From rustc and clippy.
    warnings: Vec<String>,
}

/// A program of tests.
pub struct Suite {
    pub name: String,
    pub package_dir: PathBuf,
    pub program: PathBuf,
}

/// Clippy stands in for rustc on our own crates, and lints them as it compiles them. `cargo clippy` would first check
/// every dependency on its own, which takes half as long as building it.
fn linting_cargo() -> Command {
    let mut cargo = cargo();
    cargo.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver");
    cargo
}

impl Build {
    /// Brings it up to date.
    pub fn make() -> Result<Self> {
        let mut cargo = linting_cargo();
        cargo.args(["build", "--workspace", "--lib", "--bins", "--tests", "--examples", "--bench=*"]);
        let mut cargo = cargo.arg("--message-format=json").stdout(Stdio::piped()).spawn()?;
        let mut build = Self::default();
        for line in BufReader::new(cargo.stdout.take().context("cargo has no output")?).lines() {
            build.note(&serde_json::from_str(&line?)?);
        }
        ensure!(cargo.wait()?.success(), "the workspace does not build");
        Ok(build)
    }

    pub fn program(&self, name: &str) -> Result<&Path> {
        self.programs.get(name).map(PathBuf::as_path).with_context(|| format!("there is no program {name}"))
    }

    pub fn check_warnings(&self) -> Result<()> {
        self.warnings.iter().for_each(|warning| eprint!("{warning}"));
        ensure!(self.warnings.is_empty(), "there are warnings");
        Ok(())
    }

    fn note(&mut self, message: &Value) -> Option<()> {
        if let Some(text) = message["message"]["rendered"].as_str() {
            match message["message"]["level"] == "warning" {
                // A library is compiled twice, with and without its tests.
                true if self.warnings.iter().any(|known| known == text) => {}
                true => self.warnings.push(text.into()),
                false => eprint!("{text}"),
            }
        }
        let (name, file) =
            (message["target"]["name"].as_str()?.to_owned(), message["filenames"][0].as_str()?);
        match (message["target"]["kind"][0].as_str()?, message["profile"]["test"] == true) {
            ("bench", _) => {}
            (_, true) => self.suites.push(Suite {
                name,
                package_dir: Path::new(message["manifest_path"].as_str()?).parent()?.into(),
                program: message["executable"].as_str()?.into(),
            }),
            ("lib" | "proc-macro", false) => _ = self.libraries.insert(name, file.into()),
            ("bin", false) => _ = self.programs.insert(name, message["executable"].as_str()?.into()),
            _ => {}
        }
        Some(())
    }
}

pub fn run_doc_tests() -> Result<()> {
    run(linting_cargo().args(["test", "--workspace", "--doc", "--no-fail-fast", "--quiet"]))
}
