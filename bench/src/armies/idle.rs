//! `idle`: what a step costs when nine in ten are at rest.

use anyhow::Result;
use clap::value_parser;
use hotarubi_bench::scenes::{Idle, Scene};

use crate::report;
use crate::turns::{drop_warm_up, take_turns, timed};

#[derive(clap::Args)]
pub struct Options {
    /// How many agents
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u32).range(10..=10_000_000))]
    agents: u32,
}

pub fn run(&Options { agents }: &Options, as_json: bool) -> Result<()> {
    let mut idle = Idle::new(agents as usize);
    let mut rows = take_turns(vec![("hotarubi", agents, timed(|_| idle.step())), super::plain(agents)], 180)?;
    drop_warm_up(&mut rows);
    rows[0].notes = vec![("asleep", idle.army().asleep().into())];
    report::print(&rows, as_json);
    Ok(())
}
