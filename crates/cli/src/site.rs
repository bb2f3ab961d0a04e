//! Turns a game's package into a folder that any static host can serve.

use crate::files::{Files, Sizes};
use crate::process::status;
use crate::scripts::stripped;
use crate::wasm::Profile;
use crate::{Wasm, bindings};
use anyhow::{Context, Error, Result};
use serde_json::{Map, Value, json};
use std::path::{Path, PathBuf};
use std::{fs, str::FromStr};

/// A browser graphics API. Each gets its own bundle, since WebGL2's is several times the size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// Used where the browser grants an adapter.
    WebGpu,
    /// The fallback.
    WebGl2,
}

impl Backend {
    /// Every backend.
    pub const ALL: &[Self] = &[Self::WebGpu, Self::WebGl2];

    /// The Cargo feature that selects it, as a game's package names it.
    pub fn feature(self) -> String {
        format!("hotarubi/{}", self.name())
    }

    fn name(self) -> &'static str {
        match self {
            Self::WebGpu => "webgpu",
            Self::WebGl2 => "webgl2",
        }
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let backend = Self::ALL.iter().copied().find(|backend| backend.name() == name);
        backend.context("the backends are webgpu and webgl2")
    }
}

/// A web build of one package's program.
///
/// If the package has a `web/body.html`, its text follows the canvas's container in the page. Its
/// `assets` folder is copied.
#[derive(Clone, Debug)]
pub struct Site {
    package: String,
    out: PathBuf,
    profile: Profile,
    backends: Vec<Backend>,
    is_editing: bool,
    /// The backends that get a bundle with threads too.
    threaded: Vec<Backend>,
}

/// A site's code, which can be written out again with newer assets and shaders.
pub struct Compiled {
    package_dir: PathBuf,
    files: Files,
    manifest: Value,
}

impl Site {
    /// Both backends, fully optimised, into the folder `out`.
    pub fn new(package: impl Into<String>, out: impl Into<PathBuf>) -> Self {
        Self {
            package: package.into(),
            out: out.into(),
            profile: Profile::Shipped,
            backends: Backend::ALL.into(),
            is_editing: false,
            threaded: Vec::new(),
        }
    }

    /// Sets how hard the compiler works.
    pub fn profile(self, profile: Profile) -> Self {
        Self { profile, ..self }
    }

    /// Builds for one backend.
    pub fn only(self, backend: Backend) -> Self {
        Self { backends: vec![backend], ..self }
    }

    /// Adds a bundle with threads for each of these that it builds for. Only an isolated page takes one.
    pub fn threads(self, backends: &[Backend]) -> Self {
        Self { threaded: backends.into(), ..self }
    }

    /// With the part of the engine that carries a run over an edit.
    pub fn editing(self) -> Self {
        Self { is_editing: true, ..self }
    }

    /// Builds the site. If compiling fails, the folder keeps the last good one.
    pub fn build(&self, wasm: &Wasm) -> Result<Sizes> {
        self.write(&self.compile(wasm)?, &Map::new(), "")
    }

    /// The slow half of [`build`](Self::build).
    pub fn compile(&self, wasm: &Wasm) -> Result<Compiled> {
        let package_dir = wasm.project().package_dir(&self.package)?.to_owned();
        let mut files = Files::default();
        let mut bundles = serde_json::Map::new();
        for &backend in &self.backends {
            let (name, has_threads) = (backend.name(), self.threaded.contains(&backend));
            // An edit waits for one bundle only, and its page is always isolated.
            let mut bundle = match has_threads && self.is_editing {
                true => self.threaded_bundle(wasm, backend, &mut files)?,
                false => self.bundle(wasm, backend, name, &mut files)?,
            };
            if has_threads && !self.is_editing {
                bundle["threaded"] = self.threaded_bundle(wasm, backend, &mut files)?;
            }
            bundles.insert(name.to_owned(), bundle);
        }
        status("Building", "the audio worklet");
        // Level 3 would make it half as large again, and play music no faster.
        let synth = fs::read(wasm.module(
            "hotarubi-synth",
            self.profile,
            if wasm.project().plays_mp3(&self.package)? { &["--features=mp3"] } else { &[] },
            &["--cfg", "hotarubi_worklet", "-Copt-level=s"],
        )?)?;
        let manifest = json!({
            "bundles": bundles,
            "synth": files.add("synth", "wasm", synth),
            "worklet": files.add("worklet", "js", stripped(include_str!("../web/worklet.js")).into()),
        });
        Ok(Compiled { package_dir, files, manifest })
    }

    fn bundle(&self, wasm: &Wasm, backend: Backend, name: &str, files: &mut Files) -> Result<Value> {
        status("Building", format_args!("{} for {name}", self.package));
        let features = backend.feature() + if self.is_editing { ",hotarubi/editing" } else { "" };
        let module = wasm.game(&self.package, &features, self.profile)?;
        let cache = wasm.dir().join(format!("bindings/{}-{}-{name}", self.package, self.profile.name()));
        bindings::add(files, name, &module, &cache)
    }

    fn threaded_bundle(&self, wasm: &Wasm, backend: Backend, files: &mut Files) -> Result<Value> {
        let mut bundle =
            self.bundle(&wasm.with_threads()?, backend, &format!("threads-{}", backend.name()), files)?;
        bundle["helper"] =
            files.add("helper", "js", stripped(include_str!("../web/helper.js")).into()).into();
        files.ask_for_isolation();
        Ok(bundle)
    }

    /// The quick half. `shaders` holds those that are newer than the code, by path, and `html` ends the page.
    pub fn write(&self, compiled: &Compiled, shaders: &Map<String, Value>, html: &str) -> Result<Sizes> {
        let body = read_if_present(&compiled.package_dir.join("web/body.html"))? + html;
        let mut manifest = compiled.manifest.clone();
        manifest["shaders"] = shaders.clone().into();
        // The loader is inline, so that a cached page whose files are gone can still say so.
        let page = include_str!("../web/index.html")
            .replace("{{title}}", &self.package)
            .replace("{{loader}}", &stripped(include_str!("../web/loader.js")))
            .replace("{{body}}", &body)
            .replace("{{manifest}}", &manifest.to_string().replace('<', "\\u003c"));
        compiled.files.write(&page, &compiled.package_dir, &self.out)
    }
}

fn read_if_present(path: &Path) -> Result<String> {
    if !path.exists() {
        return Ok(String::new());
    }
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}
