//! `battle`: everything at once, beside rapier2d and kiddo.

use anyhow::{Result, ensure};
use clap::value_parser;
use hotarubi_bench::scenes::{Battle, Scene, plan};
use rayon_core::ThreadPoolBuilder;

use super::figure;
use crate::report::{self, Row};
use crate::turns::{Contestant, take_turns, timed};

const TIMED_TICKS: u32 = 240;
/// Above this, the peer would take many minutes.
const MOST_FOR_PEERS: u32 = 30_000;

#[derive(clap::Args)]
pub struct Options {
    /// How many agents
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(2..=10_000_000))]
    agents: u32,
    /// Varies the soldiers and the walls
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many threads; more than one are compared with one, and must end with the same bits
    #[arg(long, value_name = "T", default_value_t = 1, value_parser = value_parser!(u32).range(1..=256))]
    threads: u32,
}

pub fn run(&Options { agents, seed, threads }: &Options, with_peers: bool, as_json: bool) -> Result<()> {
    let engaged = || {
        let mut battle = Battle::new(agents as usize, seed);
        (0..plan::APPROACH).for_each(|_| battle.step());
        battle.kills = 0;
        battle.hits = 0;
        battle
    };
    let pool = ThreadPoolBuilder::new().num_threads(threads as usize).build()?;
    let (mut ours, mut alone, mut peer_kills) = (engaged(), (threads > 1).then(engaged), 0);
    let mut contestants: Vec<Contestant> = Vec::new();
    if let Some(alone) = &mut alone {
        ours.army.use_threads();
        contestants.push(("hotarubi", agents, timed(|_| pool.install(|| ours.step()))));
        contestants.push(("hotarubi-one-thread", agents, timed(|_| alone.step())));
    } else {
        contestants.push(("hotarubi", agents, timed(|_| ours.step())));
    }
    contestants.push(super::plain(agents));
    if with_peers && agents > MOST_FOR_PEERS {
        eprintln!("rapier2d is left out above {MOST_FOR_PEERS} agents, where it would take many minutes.");
    } else if with_peers {
        contestants.push(peer(agents, seed, &mut peer_kills)?);
    }
    let mut rows = take_turns(contestants, TIMED_TICKS)?;

    ensure!(alone.is_none_or(|alone| alone.hash() == ours.hash()), "it ended with other bits on one thread");
    let mean = |row: &Row| figure(row.samples.iter().sum::<f64>() / row.samples.len() as f64);
    rows[0].notes =
        vec![("mean_ms", mean(&rows[0])), ("kills", ours.kills.into()), ("hits", ours.hits.into())];
    if let Some(peer) = rows.iter_mut().find(|row| row.name == "rapier2d") {
        peer.notes = vec![("mean_ms", mean(peer)), ("kills", peer_kills.into())];
    }
    report::print(&rows, as_json);
    Ok(())
}

#[cfg(feature = "peers")]
fn peer(agents: u32, seed: u64, kills: &mut u32) -> Result<Contestant<'_>> {
    let mut battle = super::rapier_battle::RapierBattle::new(agents as usize, seed);
    (0..plan::APPROACH).for_each(|_| _ = battle.step());
    Ok(("rapier2d", agents, timed(move |_| *kills += battle.step())))
}

#[cfg(not(feature = "peers"))]
fn peer(_: u32, _: u64, _: &mut u32) -> Result<Contestant<'_>> {
    anyhow::bail!(crate::NO_PEERS)
}
