//! The horde benchmark: each contestant runs the same workload, in turns.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use hotarubi_bench::Horde;

use crate::rapier::RapierHorde;
use crate::report::{self, Row, milliseconds};
use crate::wasm::WasmHorde;

/// Steps in a turn: few enough that all meet the same noise, and enough that caches are warm for most.
const TURN: u32 = 20;
/// The last this many steps are timed, or the last two thirds of a shorter run.
const TIMED_STEPS: u32 = 240;
const DUMPED_STEPS: u32 = 3;

#[derive(clap::Args)]
pub struct Options {
    /// How many agents
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = value_parser!(u32).range(1..=10_000_000))]
    agents: u32,
    /// How many steps, of which the last 240 are timed
    #[arg(long, value_name = "K", default_value_t = 360, value_parser = value_parser!(u32).range(3..))]
    steps: u32,
    /// How many threads; only 1 is supported
    #[arg(long, value_name = "T", default_value_t = 1)]
    threads: u32,
    /// Also run our simd128 build under Node, and check that it ends with the same bits
    #[arg(long)]
    wasm: bool,
    /// The module for --wasm, which `cargo xtask bench` builds and names
    #[arg(long, value_name = "PATH", hide = true)]
    wasm_module: Option<PathBuf>,
    /// Leave out rapier2d
    #[arg(long)]
    no_peers: bool,
    /// Write our positions after each of the last three steps, as little-endian f32
    #[arg(long, value_name = "FILE")]
    dump: Option<PathBuf>,
    /// Print a line of JSON for each contestant
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let &Options { agents, steps, threads, .. } = options;
    ensure!(threads == 1, "--threads {threads} is not supported: the crowd runs on one thread");
    let mut wasm = None;
    if options.wasm {
        let module = options.wasm_module.as_ref();
        let module = module.context("--wasm needs a module: run it through `cargo xtask bench`")?;
        wasm = Some((WasmHorde::start(module, agents)?, Vec::new()));
    }
    let mut rapier = (!options.no_peers).then(|| (RapierHorde::new(agents as usize), Vec::new()));
    let (mut ours, mut our_samples, mut dump) = (Horde::new(agents as usize), Vec::new(), Vec::new());

    for first in (0..steps).step_by(TURN as usize) {
        let turn = first..first + TURN.min(steps - first);
        for step in turn.clone() {
            our_samples.push(milliseconds(|| ours.step()));
            if options.dump.is_some() && step >= steps - DUMPED_STEPS {
                dump.extend(ours.positions().into_iter().flatten().flat_map(f32::to_le_bytes));
            }
        }
        if let Some((wasm, samples)) = &mut wasm {
            samples.extend(wasm.time_steps(turn.len())?);
        }
        if let Some((rapier, samples)) = &mut rapier {
            samples.extend(turn.map(|step| milliseconds(|| rapier.step(step))));
        }
    }

    if let Some(path) = &options.dump {
        std::fs::write(path, dump).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let untimed = (steps / 3).max(steps.saturating_sub(TIMED_STEPS)) as usize;
    let row = |name, mut samples: Vec<f64>| Row { name, samples: samples.split_off(untimed) };
    let mut rows = vec![row("hotarubi", our_samples)];
    if let Some((wasm, samples)) = wasm {
        let (native, wasm) = (ours.hash(), wasm.finish()?);
        ensure!(native == wasm, "the positions differ: their hash is {native:016x}, but {wasm:016x} in wasm");
        rows.push(row("hotarubi-wasm", samples));
    }
    rows.extend(rapier.map(|(_, samples)| row("rapier2d", samples)));
    report::print(&rows, agents, options.json);
    if !options.json && !options.no_peers {
        println!("Our agents ease off under pressure; rapier2d's always steer in full.");
    }
    if !options.json && options.wasm {
        println!("Native and wasm ended with the same bits.");
    }
    Ok(())
}
