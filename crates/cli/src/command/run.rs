//! `hotarubi run`. The page asks for `status.json` again and again, and reloads when its version changes.

use super::own_server::OwnServer;
use super::watch::Watch;
use super::{Game, spelling};
use anyhow::{Context, Result};
use hotarubi_cli::{Backend, Compiled, Profile, Project, Server, Site, Wasm, cargo, status};
use serde_json::{Map, Value, json};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

const POLL: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Options {
    /// Open a window instead of a browser
    #[arg(long)]
    native: bool,
    /// 0 picks a free one. The game's server, if it has one, takes the next
    #[arg(long, value_name = "N", default_value_t = 8000)]
    port: u16,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    /// Build with threads, as `hotarubi build --threads` does
    #[arg(long)]
    threads: bool,
    /// Leave out the headers that threads need, which keep a page from embedding most other sites' files
    #[arg(long, conflicts_with = "threads")]
    no_isolation: bool,
    #[command(flatten)]
    game: Game,
    /// With --native, the game's own flags
    #[arg(last = true, requires = "native")]
    flags: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let (project, package) = options.game.find()?;
    if options.native {
        return hotarubi_cli::run(cargo().args(["run", "--package", &package, "--"]).args(&options.flags));
    }
    let server = Server::bind(options.port)?.isolating(!options.no_isolation);
    let next_port = if options.port == 0 { 0 } else { options.port.wrapping_add(1) };
    let own_server =
        project.server_of(&package).map(|name| OwnServer::new(&project, name, &server.url(), next_port));
    let mut session = Session::new(&project, package, options.threads, own_server)?;
    let (url, out, (asks_for_webgl2, asked)) = (server.url(), session.out.clone(), mpsc::channel());
    thread::spawn(move || {
        server.serve(&out, |url| _ = url.ends_with("status.json?webgl2").then(|| asks_for_webgl2.send(())))
    });
    println!("{url}");
    if !options.no_open && open::that_detached(&url).is_err() {
        eprintln!("No browser could be started: open the address above in one.");
    }
    let (mut watch, mut saved) = (Watch::default(), Vec::new());
    loop {
        // Only one bundle is built, and WebGPU's much sooner.
        if asked.try_iter().count() > 0 && session.backend != Backend::WebGl2 {
            (session.backend, session.is_stale) = (Backend::WebGl2, true);
            session.update(&[])?;
        }
        // A save can be seen half done, and a second build would replace the news of what the edit changed.
        let changes = watch.changes(project.root(), project.target_dir());
        if changes.is_empty() && !saved.is_empty() {
            session.update(&std::mem::take(&mut saved))?;
        } else {
            saved.extend(changes);
            thread::sleep(POLL);
        }
    }
}

struct Session {
    wasm: Wasm,
    package: String,
    dir: PathBuf,
    out: PathBuf,
    backend: Backend,
    has_threads: bool,
    own_server: Option<OwnServer>,
    /// The last good build, and whether the code has changed since.
    compiled: Option<Compiled>,
    is_stale: bool,
    /// Shaders that were saved after it, by path.
    shaders: Map<String, Value>,
    /// That of the page on offer.
    version: String,
}

impl Session {
    fn new(
        project: &Project,
        package: String,
        has_threads: bool,
        own_server: Option<OwnServer>,
    ) -> Result<Self> {
        let (dir, out) =
            (project.package_dir(&package)?.into(), project.target_dir().join("web/run").join(&package));
        let (wasm, shaders, version) = (Wasm::new(project)?, Map::new(), String::new());
        let session = Self {
            wasm,
            package,
            dir,
            out,
            backend: Backend::WebGpu,
            has_threads,
            own_server,
            compiled: None,
            is_stale: true,
            shaders,
            version,
        };
        fs::create_dir_all(&session.out)?;
        fs::write(
            session.out.join("index.html"),
            format!("<!doctype html><meta charset=utf-8><body style=background:#05030d>{}", script("")),
        )?;
        session.report("building", "")?;
        Ok(session)
    }

    fn report(&self, state: &str, error: &str) -> Result<()> {
        let report = json!({ "version": self.version, "state": state, "error": error });
        Ok(fs::write(self.out.join("status.json"), report.to_string())?)
    }

    fn update(&mut self, saved: &[PathBuf]) -> Result<()> {
        let began = Instant::now();
        self.report("building", "")?;
        match self.rebuild(saved) {
            Ok(()) => {
                status(
                    "Ready",
                    format_args!(
                        "in {:.1} s. Save a file to see it change; Ctrl-C stops.",
                        began.elapsed().as_secs_f32()
                    ),
                );
                self.report("ready", "")
            }
            Err(error) => {
                eprintln!("error: {error:#}");
                self.report("failed", &hotarubi_cli::explanation(&error))
            }
        }
    }

    fn rebuild(&mut self, saved: &[PathBuf]) -> Result<()> {
        for path in saved.iter().filter(|path| !path.starts_with(self.dir.join("assets"))) {
            match path.extension().is_some_and(|ending| ending == "wgsl") && path.is_file() {
                true => {
                    _ = self.shaders.insert(
                        slashed(path),
                        fs::read_to_string(path).with_context(|| slashed(path))?.into(),
                    )
                }
                false => self.is_stale = true,
            }
        }
        spelling::check(&self.dir)?;
        let site = Site::new(&self.package, &self.out).profile(Profile::Quick).only(self.backend).editing();
        let site = site.threads(if self.has_threads { Backend::ALL } else { &[] });
        if self.is_stale {
            let compiled = site.compile(&self.wasm)?;
            self.own_server.iter_mut().try_for_each(|server| server.restart(&self.dir))?;
            self.compiled = Some(compiled);
            self.is_stale = false;
            self.shaders.clear();
        }
        let version = SystemTime::UNIX_EPOCH.elapsed()?.as_millis().to_string();
        let compiled = self.compiled.as_ref().context("nothing has been built")?;
        site.write(
            compiled,
            &self.shaders,
            &(script(&version) + &self.own_server.as_ref().map(OwnServer::tag).unwrap_or_default()),
        )?;
        self.version = version;
        Ok(())
    }
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

fn script(version: &str) -> String {
    format!(
        r#"<script type="module" id="hotarubi-editing" data-version="{version}">{}</script>"#,
        include_str!("../../web/editing.js")
    )
}
