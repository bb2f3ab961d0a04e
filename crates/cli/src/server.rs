//! A static file server for this machine only.

use anyhow::{Context, Error, Result, bail};
use percent_encoding::percent_decode_str;
use std::fs::File;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Component, Path, PathBuf};
use std::{io, thread};
use tiny_http::{Header, Method, Request, Response};

/// A page may share memory between threads only if it and its workers are sent with these.
pub(crate) const ISOLATION: [(&str, &str); 2] =
    [("Cross-Origin-Opener-Policy", "same-origin"), ("Cross-Origin-Embedder-Policy", "require-corp")];

/// A port on loopback. Bind it before a long build, so that a busy port is found at once.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    isolates: bool,
}

impl Server {
    /// Takes `port`, or any free one for 0.
    pub fn bind(port: u16) -> Result<Self> {
        let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
            Err(error) if error.kind() == io::ErrorKind::AddrInUse => {
                bail!(
                    "port {port} is already in use; choose another with --port N, or any free one with --port 0"
                )
            }
            other => other.with_context(|| format!("cannot listen on port {port}"))?,
        };
        Ok(Self { address: listener.local_addr()?, listener, isolates: true })
    }

    /// Whether to send the headers that threads need, as it does by default.
    #[must_use]
    pub fn isolating(self, isolates: bool) -> Self {
        Self { isolates, ..self }
    }

    /// The port that was taken.
    pub fn port(&self) -> u16 {
        self.address.port()
    }

    /// The address of the site's page.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Serves the files under `root` until the process ends. `observe` is told each request's address.
    pub fn serve(self, root: &Path, observe: impl Fn(&str)) -> Result<()> {
        let server = tiny_http::Server::from_listener(self.listener, None).map_err(Error::from_boxed)?;
        loop {
            let (request, root) = (server.recv()?, root.to_owned());
            observe(request.url());
            // A thread each, so that a stalled download holds up no other. An error means the browser left.
            thread::spawn(move || respond(request, &root, self.isolates));
        }
    }
}

fn respond(request: Request, root: &Path, isolates: bool) -> io::Result<()> {
    if !matches!(request.method(), Method::Get | Method::Head) {
        return request.respond(Response::empty(405).with_header(header("Allow", "GET, HEAD")));
    }
    let found = file_for(root, request.url()).and_then(|path| Some((File::open(&path).ok()?, path)));
    let Some((file, path)) = found else {
        return request.respond(Response::from_string("Not found\n").with_status_code(404));
    };
    let mut response = Response::from_file(file)
        .with_header(header("Content-Type", content_type(&path)))
        .with_header(header("Cache-Control", "no-cache"));
    if isolates {
        ISOLATION.into_iter().for_each(|(name, value)| response.add_header(header(name, value)));
    }
    request.respond(response)
}

fn header(name: &'static str, value: &'static str) -> Header {
    Header::from_bytes(name, value).expect("our headers are ASCII")
}

/// The file that a URL names, if there is one under `root`.
fn file_for(root: &Path, url: &str) -> Option<PathBuf> {
    let decoded = percent_decode_str(url.split('?').next()?.strip_prefix('/')?).decode_utf8().ok()?;
    let relative = Path::new(&*decoded);
    if !relative.components().all(|part| matches!(part, Component::Normal(_))) {
        return None;
    }
    let path = root.join(relative);
    let path = if path.is_dir() { path.join("index.html") } else { path };
    path.is_file().then_some(path)
}

fn content_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

#[test]
fn connections_that_come_together_and_stay_open_are_all_answered() {
    use io::{Read, Write};
    for _ in 0..20 {
        let server = Server::bind(0).unwrap();
        let address = server.address;
        thread::spawn(move || server.serve("no such folder".as_ref(), |_| {}));
        thread::sleep(std::time::Duration::from_millis(10));
        for connection in &mut [(); 8].map(|()| std::net::TcpStream::connect(address).unwrap()) {
            connection.set_read_timeout(Some(std::time::Duration::from_secs(20))).unwrap();
            connection.write_all(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n").unwrap();
            let mut head = [0; 12];
            connection.read_exact(&mut head).unwrap();
            assert_eq!(&head, b"HTTP/1.1 404");
        }
    }
}
