//! The host for one machine: axum, WebSockets and embedded SQLite.

mod api;
mod body;
mod checker;
mod connections;
mod database;
mod flags;
mod hub;
mod socket;
mod uploads;

use anyhow::{Context, Result, bail, ensure};
use flags::Flags;
use hotarubi_rooms::Games;
use std::io::ErrorKind;
use std::net::SocketAddr;
use std::process::ExitCode;

/// Reads the command line, and serves `games` until the process is ended. Call it first in `main`: the program starts
/// itself again to check each recording.
pub fn run(games: Games) -> ExitCode {
    let flags: Flags = clap::Parser::parse();
    let result = match flags.check_stdin {
        true => checker::check_stdin(&games, &flags),
        false => serve(games, flags),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

#[tokio::main]
async fn serve(games: Games, flags: Flags) -> Result<()> {
    let has_page = flags.no_site || flags.site.join("index.html").is_file();
    ensure!(
        has_page,
        "{} has no index.html; for a game that is hosted elsewhere, add --no-site",
        flags.site.display()
    );
    let checker = checker::Checker::new(&games, &flags)?;
    let uploads = uploads::Uploads { checker, most_minutes: flags.run_minutes, waiting: Default::default() };
    // Each player is an open file, and the usual soft limit is 1,024.
    rlimit::increase_nofile_limit(u64::MAX).context("cannot raise the limit on open files")?;
    let listener = match connections::listen(SocketAddr::new(flags.bind, flags.port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!("port {} is already in use; choose another with --port N", flags.port)
        }
        other => other.with_context(|| format!("cannot listen on {} port {}", flags.bind, flags.port))?,
    };
    let hub = hub::Hub::start(games, database::Database::open(&flags.data, flags.limits())?);
    let url = format!("http://{}/", listener.local_addr()?);
    println!("{url}");
    if flags.until_stdin_ends {
        std::thread::spawn(|| {
            let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
            std::process::exit(0);
        });
    }
    if flags.open && open::that_detached(&url).is_err() {
        eprintln!("No browser could be started: open the address above in one.");
    }
    connections::serve(listener, api::router(hub, uploads, flags)).await
}
