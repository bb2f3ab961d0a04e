//! The real server on a free port of loopback, for a load test.

use anyhow::{Context, Result};
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

pub struct Served {
    pub url: String,
    pub agent: ureq::Agent,
    child: Child,
    _dir: tempfile::TempDir,
}

impl Served {
    pub fn start() -> Result<Self> {
        rlimit::increase_nofile_limit(u64::MAX)?;
        let dir = tempfile::tempdir()?;
        let mut server = Command::new(env!("CARGO_BIN_EXE_arcade-server"));
        server.args(["--port=0", "--no-site"]);
        server.args(["names", "rooms", "runs"].map(|kind| format!("--{kind}-per-hour=99999")));
        let mut child = server.current_dir(&dir).stdout(Stdio::piped()).spawn()?;
        let url = BufReader::new(child.stdout.take().context("no output")?)
            .lines()
            .next()
            .context("no address")??;
        Ok(Self {
            url,
            agent: ureq::Agent::config_builder().proxy(None).build().new_agent(),
            child,
            _dir: dir,
        })
    }

    /// Gives one field of the answer.
    pub fn post(&self, path: &str, body: &str, field: &str) -> Result<String> {
        let reply =
            self.agent.post(format!("{}api/{path}", self.url)).send(body)?.body_mut().read_to_string()?;
        Ok(serde_json::from_str::<Value>(&reply)?[field].as_str().context("an odd reply")?.into())
    }

    pub async fn connect(&self, code: &str) -> Result<WebSocketStream<TcpStream>> {
        let address = self.url.trim_start_matches("http://").trim_end_matches('/');
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(512);
        Ok(client_async_with_config(format!("ws://{address}/api/rooms/{code}"), stream, Some(config))
            .await?
            .0)
    }

    /// Where the system says.
    pub fn peak_mb(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(peak.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// In milliseconds, of delays that are sorted.
pub fn percentile(delays: &[Duration], percent: usize) -> Option<f64> {
    delays.get(delays.len() * percent / 100).map(|delay| delay.as_secs_f64() * 1e3)
}
