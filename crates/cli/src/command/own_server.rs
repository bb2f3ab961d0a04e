//! A game's own server, which `hotarubi run` keeps going beside the page.

use anyhow::{Context, Result, ensure};
use hotarubi_cli::{Project, cargo, status};
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

pub struct OwnServer {
    package: String,
    data: PathBuf,
    /// That of the page.
    origin: String,
    /// It stays the same, since a browser keeps a name for each server's address. It is 0 until one has been picked.
    port: u16,
    child: Option<Child>,
}

impl OwnServer {
    pub fn new(project: &Project, package: &str, page: &str, port: u16) -> Self {
        let (data, origin) =
            (project.target_dir().join("server-data").join(package), page.trim_end_matches('/'));
        Self { package: package.into(), data, origin: origin.into(), port, child: None }
    }

    /// It tells the page where the server is.
    pub fn tag(&self) -> String {
        format!(r#"<meta name="hotarubi-server" content="http://127.0.0.1:{}/">"#, self.port)
    }

    fn build(&self) -> Result<PathBuf> {
        status("Building", &self.package);
        let mut cargo = cargo();
        cargo.args(["build", "--message-format=json-render-diagnostics", "--package", &self.package]);
        let output = cargo.stderr(Stdio::inherit()).output().context("cannot start `cargo`")?;
        ensure!(output.status.success(), "Cargo could not build {}. The terminal says why", self.package);
        let messages =
            output.stdout.lines().filter_map(|line| serde_json::from_str::<Value>(&line.ok()?).ok());
        let program = messages.filter_map(|message| message["executable"].as_str().map(PathBuf::from)).last();
        program.with_context(|| format!("{} has no src/main.rs", self.package))
    }

    /// Builds it and starts it again, which ends its rooms. The game's files are under `site`.
    pub fn restart(&mut self, site: &Path) -> Result<()> {
        // First, since Windows cannot replace a program that is running.
        if let Some(mut old) = self.child.take() {
            let _ = old.kill().and_then(|()| old.wait());
        }
        let mut server = Command::new(self.build()?);
        server.args(["--no-site", "--eager-checks", "--until-stdin-ends", &format!("--port={}", self.port)]);
        for origin in [self.origin.clone(), self.origin.replace("127.0.0.1", "localhost")] {
            server.arg("--allow-origin").arg(origin);
        }
        server.arg("--site").arg(site).arg("--data").arg(&self.data);
        let child = self.child.insert(server.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
        let (mut output, mut address) =
            (BufReader::new(child.stdout.take().context("no output")?), String::new());
        output.read_line(&mut address)?;
        std::thread::spawn(move || std::io::copy(&mut output, &mut std::io::stderr()));
        let port =
            address.trim().trim_end_matches('/').rsplit_once(':').and_then(|(_, port)| port.parse().ok());
        self.port = port.with_context(|| format!("{} did not start. The terminal says why", self.package))?;
        status("Serving", format_args!("rooms and boards at {}", address.trim()));
        Ok(())
    }
}
