//! Plays each recording in a process of its own, which is this program again. So a game that panics, never ends or eats
//! memory takes nothing with it, and the system gives the processor to the rooms first.

use super::flags::Flags;
use anyhow::{Result, bail};
use hotarubi_core::Cartridge;
use hotarubi_core::host::Status;
use hotarubi_rooms::Games;
use hotarubi_rooms::host::{Check, Finding, Reply};
use std::io::Read;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::time::Duration;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;
use tokio::sync::Semaphore;

/// A check that is short of the processor has this many times its seconds by the clock, and this many more.
const PATIENCE: u64 = 3;
const GRACE_SECONDS: u64 = 30;

pub struct Checker {
    /// One for each core but one.
    turns: Semaphore,
    site: PathBuf,
    seconds: u64,
    is_eager: bool,
}

impl Checker {
    /// It fails if a game's files are not in the site, which every check would.
    pub fn new(games: &Games, flags: &Flags) -> Result<Self> {
        let (site, seconds, is_eager) = (&flags.site, flags.check_seconds, flags.eager_checks);
        for cartridge in games.cartridges().filter(|game| game.spec().boards_accept.is_some()) {
            load_files(&cartridge, site)?;
        }
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Ok(Self { turns: Semaphore::new(cores.max(2) - 1), site: site.into(), seconds, is_eager })
    }

    pub async fn check(&self, recording: &[u8]) -> Result<Finding, Reply> {
        let _turn = self.turns.acquire().await.map_err(|_| Reply::busy())?;
        let patience =
            Duration::from_secs(self.seconds.saturating_mul(PATIENCE).saturating_add(GRACE_SECONDS));
        match tokio::time::timeout(patience, self.play_apart(recording)).await {
            Ok(Ok(verdict)) => verdict,
            Ok(Err(error)) => {
                eprintln!("cannot start a check: {error}");
                Err(Reply::busy())
            }
            Err(_) => Err(Reply::busy()),
        }
    }

    async fn play_apart(&self, recording: &[u8]) -> std::io::Result<Result<Finding, Reply>> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("--check-stdin").arg(format!("--check-seconds={}", self.seconds));
        command.args(self.is_eager.then_some("--eager-checks"));
        command.arg("--site").arg(&self.site).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.kill_on_drop(true).spawn()?;
        if let Some(mut input) = child.stdin.take() {
            input.write_all(recording).await?;
        }
        let output = child.wait_with_output().await?;
        // A game may print lines of its own.
        let last = output.stdout.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        Ok(match serde_json::from_slice(last) {
            Ok(verdict) => verdict,
            Err(_) if has_used_its_time(output.status) => Err(Reply::too_costly()),
            Err(_) => Err(Reply::game_failed()),
        })
    }
}

/// The other process: it reads a recording, and prints the verdict as its last line.
pub fn check_stdin(games: &Games, flags: &Flags) -> Result<()> {
    give_way(flags.check_seconds, flags.eager_checks)?;
    let mut recording = Vec::new();
    std::io::stdin().read_to_end(&mut recording)?;
    let play = || {
        let mut check = Check::new(games, &recording)?;
        if let Err(error) = load_files(&check.cartridge, &flags.site) {
            eprintln!("{error}");
        }
        loop {
            if let Some(finding) = check.advance(u32::MAX)? {
                return Ok(finding);
            }
        }
    };
    let verdict: Result<Finding, Reply> = play();
    print!("\n{}", serde_json::to_string(&verdict)?);
    Ok(())
}

fn load_files(cartridge: &Cartridge, site: &Path) -> Result<()> {
    for load in cartridge.loads().0 {
        while let Some(path) = load.next_wanted() {
            load.receive(&path, hotarubi_assets::read_file(&site.join(&path)));
        }
        if let Status::Failed(cause) = load.status() {
            bail!("{}'s boards need its files in {}: {cause}", cartridge.id(), site.display());
        }
    }
    Ok(())
}

#[cfg(unix)]
fn give_way(seconds: u64, is_eager: bool) -> std::io::Result<()> {
    if !is_eager {
        rustix::process::nice(19)?;
        #[cfg(target_os = "linux")]
        run_only_when_idle();
    }
    rlimit::Resource::CORE.set(0, 0)?;
    rlimit::Resource::CPU.set(seconds, seconds.saturating_add(1))
}

/// Linux takes a core with even the nicest process on it for busy, and crowds the rooms' threads onto another. In
/// `bench parties`, this took the 99th percentile from 11 and 59 ms to 3 and 5.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "rustix has no call for it")]
fn run_only_when_idle() {
    // SAFETY: the parameter is plain integers, for which zero is valid, and it is only read, during the call.
    unsafe { libc::sched_setscheduler(0, libc::SCHED_IDLE, &std::mem::zeroed()) };
}

#[cfg(unix)]
fn has_used_its_time(status: ExitStatus) -> bool {
    std::os::unix::process::ExitStatusExt::signal(&status) == Some(rustix::process::Signal::XCPU.as_raw())
}

/// Only the clock bounds a check here.
#[cfg(not(unix))]
fn give_way(_: u64, _: bool) -> std::io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
fn has_used_its_time(_: ExitStatus) -> bool {
    false
}
