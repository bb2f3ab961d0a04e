//! The horde benchmark: each contestant runs the same workload, in turns.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use hotarubi_bench::Horde;
use rayon_core::ThreadPoolBuilder;

use crate::report::{self, milliseconds};
use crate::turns::{Contestant, Turn, drop_warm_up, take_turns, timed};
use crate::wasm::WasmHorde;
use crate::{ALLOCATOR, walls};

const DUMPED_STEPS: u32 = 3;
/// A larger crowd is compared with one of this size, and not with rapier2d.
const LARGE: u32 = 100_000;

#[derive(clap::Args)]
pub struct Options {
    /// How many agents: 10,000, or 100,000 with --wasm, --walls or more than one thread
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000_000))]
    agents: Option<u32>,
    /// How many steps, of which the last 240 are timed
    #[arg(long, value_name = "K", default_value_t = 360, value_parser = value_parser!(u32).range(3..))]
    steps: u32,
    /// How many threads; more than one are compared with one, and must end with the same bits
    #[arg(long, value_name = "T", default_value_t = 1, value_parser = value_parser!(u32).range(1..=256))]
    threads: u32,
    /// Also run it among this many obstacles, without and with a flow field
    #[arg(long, value_name = "W", value_parser = value_parser!(u32).range(1..=100_000))]
    walls: Option<u32>,
    /// Also run our simd128 build under Node, and check that it ends with the same bits
    #[arg(long)]
    wasm: bool,
    /// The module for --wasm, which `cargo xtask bench` builds and names
    #[arg(long, value_name = "PATH", hide = true)]
    wasm_module: Option<PathBuf>,
    /// Write our positions after each of the last three steps, as little-endian f32
    #[arg(long, value_name = "FILE")]
    dump: Option<PathBuf>,
}

pub fn run(options: &Options, with_peers: bool, as_json: bool) -> Result<()> {
    let &Options { steps, threads, .. } = options;
    let wants_many = options.wasm || options.walls.is_some() || threads > 1;
    let agents = options.agents.unwrap_or(if wants_many { LARGE } else { 10_000 });
    let module = options.wasm.then_some(options.wasm_module.as_ref());
    let module = module.map(|path| path.context("--wasm needs a module: run it through `cargo xtask bench`"));
    let mut wasm = module.map(|path| WasmHorde::start(path?, agents)).transpose()?;
    let pool =
        (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads as usize).build()).transpose()?;
    let before = ALLOCATOR.allocated();
    let mut ours = Horde::new(agents as usize);
    let bytes = ALLOCATOR.allocated() - before;
    let (mut alone, mut dump) = (pool.is_some().then(|| Horde::new(agents as usize)), Vec::new());
    if pool.is_some() {
        ours.crowd.use_threads();
    }

    let mut take_turn = |turn: Range<u32>| {
        let time = |step| {
            let time = milliseconds(|| ours.step());
            if options.dump.is_some() && step >= steps - DUMPED_STEPS {
                dump.extend(ours.positions().into_iter().flatten().flat_map(f32::to_le_bytes));
            }
            time
        };
        turn.map(time).collect()
    };
    let our_turn = |turn| match &pool {
        Some(pool) => Ok(pool.install(|| take_turn(turn))),
        None => Ok(take_turn(turn)),
    };
    let mut contestants: Vec<Contestant> = vec![("hotarubi", agents, Box::new(our_turn))];
    if let Some(alone) = &mut alone {
        contestants.push(("hotarubi-one-thread", agents, timed(|_| alone.step())));
    }
    if let Some(wasm) = &mut wasm {
        contestants.push(("hotarubi-wasm", agents, Box::new(|turn| wasm.time_steps(turn.len()))));
    }
    contestants.extend(others(options, agents, with_peers)?);

    let mut rows = take_turns(contestants, steps)?;

    if let Some(path) = &options.dump {
        std::fs::write(path, dump).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let hashes = [
        ("on one thread", alone.map(|alone| alone.hash())),
        ("in wasm", wasm.map(WasmHorde::finish).transpose()?),
    ];
    for (way, hash) in hashes.into_iter().filter_map(|(way, hash)| Some((way, hash?))) {
        ensure!(
            hash == ours.hash(),
            "the positions differ: their hash is {:016x}, but {hash:016x} {way}",
            ours.hash()
        );
        eprintln!("It ended with the same bits {way}.");
    }
    drop_warm_up(&mut rows);
    let bytes = (10.0 * bytes as f64 / f64::from(agents)).ceil() / 10.0;
    rows[0].notes = vec![("threads", threads.into()), ("bytes_per_agent", bytes.into())];
    report::print(&rows, as_json);
    Ok(())
}

/// The contestants whose positions are not compared with ours.
fn others(options: &Options, agents: u32, with_peers: bool) -> Result<Vec<Contestant<'static>>> {
    let mut others = Vec::new();
    if agents > LARGE {
        let mut smaller = Horde::new(LARGE as usize);
        others.push(("hotarubi-100000", LARGE, timed(move |_| smaller.step())));
    }
    if let Some(count) = options.walls {
        let (mut walled, mut guided) = (walls::horde(agents, count), walls::Guided::new(agents, count));
        others.push(("hotarubi-walls", agents, timed(move |_| walled.step())));
        others.push(("hotarubi-flow", agents, timed(move |step| guided.step(step))));
    }
    if agents > LARGE && with_peers {
        eprintln!("rapier2d is left out above {LARGE} agents, where it would take many minutes.");
    } else if with_peers {
        eprintln!("Our agents ease off under pressure; rapier2d's always steer in full.");
        others.push(("rapier2d", agents, rapier(agents)?));
    }
    Ok(others)
}

#[cfg(feature = "peers")]
fn rapier(agents: u32) -> Result<Turn<'static>> {
    crate::rapier::check_it_does_the_work()?;
    let mut rapier = crate::rapier::RapierHorde::new(agents as usize);
    Ok(timed(move |step| rapier.step(step)))
}

#[cfg(not(feature = "peers"))]
fn rapier(_agents: u32) -> Result<Turn<'static>> {
    anyhow::bail!(crate::NO_PEERS)
}
