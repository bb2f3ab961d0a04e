//! `parity` and `bench`: each builds what its program needs, and runs that.

use crate::workspace::Build;
use crate::{setup, size, unexpected, web};
use anyhow::{Context, Result};
use hotarubi_cli::{Backend, Profile, Project, Wasm, cargo, run};
use lexopt::prelude::*;
use std::num::NonZeroU8;
use std::process::Command;

const DEFAULT_SEED: u64 = 1;
const PARITY: &str = "hotarubi-parity";
const BENCH: &str = "hotarubi-bench";
const BALANCE: &str = "hotarubi-balance";
const TOGETHER: &str = "hotarubi-together";
/// These need not wait for rapier2d to build.
const WITHOUT_PEERS: [&str; 9] =
    ["calm", "door", "march", "idle", "pile", "rewall", "snapshot", "keys", "gesture"];

pub fn parity(project: &Project, mut args: lexopt::Parser) -> Result<()> {
    let mut seed = DEFAULT_SEED;
    while let Some(arg) = args.next()? {
        match arg {
            Long("seed") => seed = args.value()?.parse().ok().context("--seed takes a whole number")?,
            other => return Err(unexpected(other)),
        }
    }
    // On its own, it has no need of the whole workspace's build.
    compare(project, cargo().args(["run", "--package", PARITY, "--"]), seed, Profile::Shipped)
}

/// The stage of the tests.
pub fn check_parity(project: &Project) -> Result<()> {
    compare(project, &mut Command::new(Build::make()?.program(PARITY)?), DEFAULT_SEED, Profile::Quick)
}

fn compare(project: &Project, native: &mut Command, seed: u64, profile: Profile) -> Result<()> {
    let module = web::wasm_for(project, profile)?.module(PARITY, profile, &[], &[])?;
    run(native.arg("--wasm-module").arg(module).args(["--seed", &seed.to_string()]))
}

pub fn bench(project: &Project, mut args: lexopt::Parser) -> Result<()> {
    let mut args: Vec<_> = args.raw_args()?.collect();
    if let Some(name @ ("sprites" | "frame" | "size")) = args.first().and_then(|name| name.to_str()) {
        return bench_web_build(project, name, lexopt::Parser::from_args(&args[1..]));
    }
    if let Some(name @ ("rooms" | "parties")) = args.first().and_then(|name| name.to_str()) {
        return run(cargo()
            .args(["bench", "--package", web::SERVER, "--bench", name, "--"])
            .args(&args[1..]));
    }
    if args.first().is_some_and(|name| name == "together") {
        return run(optimised(project, TOGETHER).arg("--").args(&args[1..]));
    }
    if args.first().is_some_and(|name| name == "balance") {
        return run(optimised(project, BALANCE).arg("--").args(&args[1..]));
    }
    if args.iter().any(|arg| arg == "--wasm") {
        let wasm = Wasm::new(project)?;
        let module =
            |wasm: &Wasm, linked| wasm.module(BENCH, Profile::Shipped, &["--no-default-features"], linked);
        if args.iter().any(|arg| arg.as_encoded_bytes().starts_with(b"--threads")) {
            setup::install_missing(project)?;
            let threaded = module(&wasm.with_threads()?, &["-Clink-arg=--export=__stack_pointer"])?;
            args.extend(["--threaded-module".into(), threaded.into()]);
        }
        args.extend(["--wasm-module".into(), module(&wasm, &[])?.into()]);
    }
    let mut cargo = optimised(project, BENCH);
    let has_peers = args.first().is_none_or(|name| !WITHOUT_PEERS.iter().any(|known| name == known));
    if has_peers && !args.iter().any(|arg| arg == "--no-peers")
        || args.first().is_some_and(|name| name == "index")
    {
        cargo.arg("--features=peers");
    }
    run(cargo.arg("--").args(args))
}

/// `cargo run` for a benchmark's package.
fn optimised(project: &Project, package: &str) -> Command {
    // Its own folder, because other flags would rebuild everything else in `target`.
    let mut cargo = cargo();
    cargo
        .args(["run", "--release", "--package", package, "--target-dir"])
        .arg(project.target_dir().join("bench"));
    if has_x86_64_v3() {
        cargo.env_remove("CARGO_ENCODED_RUSTFLAGS").env("RUSTFLAGS", "-Ctarget-cpu=x86-64-v3");
    }
    cargo
}

fn bench_web_build(project: &Project, name: &str, mut args: lexopt::Parser) -> Result<()> {
    let (mut as_json, mut backend, mut game) = (false, String::from("webgpu"), None);
    let (mut threads, mut runs) = (NonZeroU8::MIN, NonZeroU8::MIN);
    while let Some(arg) = args.next()? {
        match arg {
            Long("threads") if name == "frame" => threads = args.value()?.parse()?,
            Long("runs") if name == "frame" => runs = args.value()?.parse()?,
            Long("json") => as_json = true,
            Long("backend") if name != "size" => backend = args.value()?.string()?,
            Long("game") if name == "frame" => game = Some(args.value()?.string()?),
            other => return Err(unexpected(other)),
        }
    }
    if let Some(game) = game.as_deref().filter(|game| !["survivor", "siege"].contains(game)) {
        anyhow::bail!("--game takes survivor or siege, not \"{game}\"");
    }
    if name == "size" {
        return size::size(project, as_json);
    }
    let threaded = if threads.get() > 1 { Backend::ALL } else { &[] };
    let site = web::build_rig(project, web::BENCH, Some(backend.parse()?), threaded, Profile::Shipped)?;
    setup::install_missing(project)?;
    let mut node = Command::new("node");
    node.arg(format!("bench/web/{name}.mjs"))
        .arg(site)
        .arg(backend)
        .args(game)
        .args([format!("--threads={threads}"), format!("--runs={runs}")])
        .args(as_json.then_some("--json"));
    run(node.current_dir(project.root()))
}

#[cfg(target_arch = "x86_64")]
fn has_x86_64_v3() -> bool {
    use std::arch::is_x86_feature_detected as has;
    has!("avx2")
        && has!("bmi1")
        && has!("bmi2")
        && has!("f16c")
        && has!("fma")
        && has!("lzcnt")
        && has!("movbe")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_x86_64_v3() -> bool {
    false
}
