//! Starts a host on a free port of loopback, and speaks HTTP to it.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::{env, fs};

/// The hourly limits that the hosts are started with.
pub const LIMITS: [(&str, u32); 4] = [("names", 70), ("rooms", 60), ("guesses", 5), ("runs", 60)];
pub const RUN_MINUTES: u32 = 5;
pub const ADMIN: &str = "the admin's key";
pub const ALLOWED_ORIGIN: &str = "https://games.example";
pub const PAGE: &str = "<p>arcade";
/// Addresses that are reserved for examples. They go only into headers.
pub const HOME: &str = "192.0.2.1";

/// A file that asks for the native server with a game that fails. The tests' Worker always has that game.
const FRAGILE: &str = "fragile";

pub struct Host {
    pub address: String,
    pub dir: tempfile::TempDir,
    child: Child,
}

pub fn is_workerd() -> bool {
    env::var_os("HOTARUBI_WORKERD").is_some()
}

pub fn command(dir: &std::path::Path) -> Command {
    let (site, data) = (dir.join("site"), dir.join("data"));
    fs::create_dir_all(&site).and(fs::create_dir_all(&data)).unwrap();
    fs::write(site.join("index.html"), PAGE).unwrap();
    let mut command;
    if let Some(workerd) = env::var_os("HOTARUBI_WORKERD") {
        command = Command::new(workerd);
        command.env("RUN_MINUTES", RUN_MINUTES.to_string()).env("ALLOW_ORIGINS", ALLOWED_ORIGIN);
        command.args(["serve", "--verbose", "--control-fd=1"]);
        command.arg(format!("{}/config.capnp", env::var("HOTARUBI_WORKER").unwrap()));
        command.args([format!("-dsite={}", site.display()), format!("-ddata={}", data.display())]);
        command
            .envs(LIMITS.map(|(kind, most)| (format!("{}_PER_HOUR", kind.to_uppercase()), most.to_string())));
    } else {
        let arcade = std::path::Path::new(env!("CARGO_BIN_EXE_arcade-server"));
        if dir.join(FRAGILE).exists() {
            command = Command::new(arcade.with_file_name("examples").join("fragile"));
            command.arg("--check-seconds=3");
        } else {
            command = Command::new(arcade);
        }
        command.args([format!("--run-minutes={RUN_MINUTES}"), format!("--allow-origin={ALLOWED_ORIGIN}")]);
        // Other tests keep every core busy.
        command
            .args(["--eager-checks", "--port=0", "--trusted-proxies=1", "--site"])
            .arg(site)
            .arg("--data")
            .arg(data);
        command.args(LIMITS.map(|(kind, most)| format!("--{kind}-per-hour={most}")));
    }
    command.env("HOTARUBI_ADMIN_KEY", ADMIN);
    command
}

fn spawn(dir: &std::path::Path) -> (Child, String) {
    let mut log = fs::File::options().create(true).append(true).open(dir.join("log")).unwrap();
    let mut child = command(dir).stdout(Stdio::piped()).stderr(log.try_clone().unwrap()).spawn().unwrap();
    let (mut out, mut line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    out.read_line(&mut line).unwrap();
    std::thread::spawn(move || std::io::copy(&mut out, &mut log));
    let address = match serde_json::from_str::<Value>(&line) {
        Ok(event) => format!("127.0.0.1:{}", event["port"]),
        Err(_) => line.trim().trim_start_matches("http://").trim_end_matches('/').into(),
    };
    assert!(address.starts_with("127.0.0.1:"), "{line}{}", fs::read_to_string(dir.join("log")).unwrap());
    (child, address)
}

impl Host {
    pub fn start() -> Self {
        Self::start_in(tempfile::tempdir().unwrap())
    }

    pub fn start_fragile() -> Self {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join(FRAGILE), "").unwrap();
        Self::start_in(dir)
    }

    pub fn start_in(dir: tempfile::TempDir) -> Self {
        let (child, address) = spawn(dir.path());
        Self { address, dir, child }
    }

    /// With no warning, as a crash would.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    pub fn restart(&mut self) {
        (self.child, self.address) = spawn(self.dir.path());
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.dir.path().join("log")).unwrap()
    }

    pub fn get(&self, path: &str) -> (u16, Value) {
        request(&self.address, "GET", path, &[], "").unwrap()
    }

    pub fn post(&self, path: &str, body: &str) -> (u16, Value) {
        request(&self.address, "POST", path, &from(HOME), body).unwrap()
    }

    pub fn try_name(&self, name: &str) -> (u16, Value) {
        self.post("/api/players", &json!({ "name": name }).to_string())
    }

    /// Returns the key.
    pub fn register(&self, name: &str) -> String {
        let (status, body) = self.try_name(name);
        assert_eq!(status, 201, "{body}");
        body["key"].as_str().unwrap().into()
    }

    /// Returns the path of its socket.
    pub fn new_room(&self) -> String {
        format!("rooms/{}", self.post("/api/rooms", "").1["code"].as_str().unwrap())
    }

    pub fn ranking(&self) -> Value {
        self.get("/api/ranking").1["players"].clone()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("{}", self.log());
        }
    }
}

/// What each host's proxy says of a client.
pub fn from(client: &str) -> [(&'static str, &str); 2] {
    [("x-forwarded-for", client), ("cf-connecting-ip", client)]
}

/// A body that is no JSON comes back as a string.
pub fn request(
    address: &str,
    method: &str,
    path: &str,
    headers: &[(&str, &str)],
    body: &str,
) -> Result<(u16, Value), ureq::Error> {
    let response = send(address, method, path, headers, body.as_bytes())?;
    let text = String::from_utf8_lossy(response.body());
    Ok((response.status().as_u16(), serde_json::from_str(&text).unwrap_or(text.into())))
}

pub fn send(
    address: &str,
    method: &str,
    path: &str,
    headers: &[(&str, &str)],
    body: &[u8],
) -> Result<ureq::http::Response<Vec<u8>>, ureq::Error> {
    let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
    let request = ureq::http::Request::builder().method(method).uri(format!("http://{address}{path}"));
    let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
    let mut response = match body {
        [] => agent.run(request.body(())?),
        _ => agent.run(request.body(body)?),
    }?;
    let bytes = response.body_mut().read_to_vec()?;
    Ok(response.map(|_| bytes))
}
