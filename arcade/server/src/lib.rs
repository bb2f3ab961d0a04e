//! A site and a game's online play from one machine: axum, WebSockets and embedded SQLite.

mod api;
mod connections;
mod database;
mod flags;
mod hub;
mod socket;

use anyhow::{Context, Result, bail, ensure};
use flags::Flags;
use hotarubi_rooms::Rules;
use std::io::ErrorKind;
use std::net::SocketAddr;
use std::process::ExitCode;

/// Reads the command line, and serves matches of `R` until the process is ended.
pub fn run<R: Rules + Send + 'static>() -> ExitCode {
    match serve::<R>(clap::Parser::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

#[tokio::main]
async fn serve<R: Rules + Send + 'static>(flags: Flags) -> Result<()> {
    ensure!(flags.site.join("index.html").is_file(), "{} has no index.html", flags.site.display());
    // Each player is an open file, and the usual soft limit is 1,024.
    rlimit::increase_nofile_limit(u64::MAX).context("cannot raise the limit on open files")?;
    let listener = match connections::listen(SocketAddr::new(flags.bind, flags.port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!("port {} is already in use; choose another with --port N", flags.port)
        }
        other => other.with_context(|| format!("cannot listen on {} port {}", flags.bind, flags.port))?,
    };
    let hub = hub::Hub::<R>::start(database::Database::open(&flags.data, flags.limits())?);
    let url = format!("http://{}/", listener.local_addr()?);
    println!("{url}");
    if flags.open && open::that_detached(&url).is_err() {
        eprintln!("No browser could be started: open the address above in one.");
    }
    connections::serve(listener, api::router(hub, flags)).await
}

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes
}
