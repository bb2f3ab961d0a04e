//! `calm`: the horde as an army, at any speed and with any sizes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use hotarubi_bench::scenes::{Calm, Scene};

use crate::report::{self, milliseconds};
use crate::turns::{drop_warm_up, take_turns};

#[derive(clap::Args)]
pub struct Options {
    /// How many agents
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    agents: u32,
    /// In pixels a second
    #[arg(long, value_name = "S", default_value_t = 80.0)]
    speed: f32,
    /// The least and the greatest radius
    #[arg(long, value_name = "A:B", default_value = "8:8", value_parser = radii)]
    radii: [f32; 2],
    /// How many steps, of which the last 240 are timed
    #[arg(long, value_name = "K", default_value_t = 720, value_parser = value_parser!(u32).range(3..))]
    steps: u32,
    /// Write the positions after each of the last three steps, and any unequal radii to FILE.radii
    #[arg(long, value_name = "FILE")]
    dump: Option<PathBuf>,
}

fn radii(text: &str) -> Result<[f32; 2]> {
    let (least, most) = text.split_once(':').context("write two radii, as in 2:8")?;
    let (least, most): (f32, f32) = (least.parse()?, most.parse()?);
    ensure!(0.01 <= least && least <= most && most <= 1e4, "radii are from 0.01 to 10,000, the lesser first");
    Ok([least, most])
}

pub fn run(options: &Options, as_json: bool) -> Result<()> {
    let &Options { agents, speed, radii, steps, .. } = options;
    ensure!(speed.abs() <= 1e9, "a speed must be within ±1e9");
    let before = crate::ALLOCATOR.allocated();
    let (mut calm, mut dump) = (Calm::new(agents as usize, speed, radii), Vec::new());
    let bytes = (crate::ALLOCATOR.allocated() - before) / agents as usize;
    let mut time = |step: u32| {
        let time = milliseconds(|| calm.step());
        if step + 3 >= steps {
            dump.extend(calm.positions().into_flattened());
        }
        time
    };
    let ours = Box::new(move |turn: std::ops::Range<u32>| Ok(turn.map(&mut time).collect()));
    let mut rows = take_turns(vec![("hotarubi", agents, ours), super::plain(agents)], steps)?;
    drop_warm_up(&mut rows);
    rows[0].notes = vec![("bytes_per_agent", bytes.into())];

    if let Some(path) = &options.dump {
        write(path, &dump)?;
        let (mut sizes, sizes_path) = (vec![0.0; agents as usize], path.with_added_extension("radii"));
        calm.army().for_each(|agent| sizes[agent.slot()] = agent.radius());
        // Without the file, a reader takes every radius to be 8.
        if radii != [hotarubi_bench::RADIUS; 2] || sizes_path.exists() {
            write(&sizes_path, &sizes)?;
        }
    }
    report::print(&rows, as_json);
    Ok(())
}

fn write(path: &Path, figures: &[f32]) -> Result<()> {
    let bytes: Vec<_> = figures.iter().flat_map(|figure| figure.to_le_bytes()).collect();
    std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
