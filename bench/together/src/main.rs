//! `cargo xtask bench together`: whether co-op runs ever split, and what they send.

use clap::{Parser, ValueEnum};
use hotarubi_together::{Plan, Tally, play, small};
use std::num::NonZero;
use std::thread;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Game {
    Small,
    Survivor,
}

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench together")]
struct Options {
    #[arg(long, value_enum, default_value = "small")]
    game: Game,
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(2..=4))]
    players: u8,
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How long a run is played, unless it ends sooner: 20 for the small game, and 180 for Survivor
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(5..=3600))]
    seconds: Option<u32>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

fn play_share(options: &Options, first: u64, stride: usize) -> Tally {
    let is_small = options.game == Game::Small;
    let seconds = options.seconds.unwrap_or(if is_small { small::SECONDS } else { 180 });
    let cartridge = if is_small { small::cartridge(0, seconds) } else { survivor::cartridge() };
    let (plan, mut tally) =
        (Plan { players: options.players, seconds, is_timed: !is_small }, Tally::default());
    for run in (first..options.runs).step_by(stride) {
        let seed = (options.seed << 32).wrapping_add(run);
        let played = play(&cartridge, plan, seed);
        if played.splits + played.stranded > 0 {
            eprintln!("run {run}: {played:?}");
        }
        tally.add(played);
    }
    tally
}

fn main() {
    let (options, mut tally) = (&Options::parse(), Tally::default());
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        let shares: Vec<_> = (0..threads)
            .map(|first| scope.spawn(move || play_share(options, first as u64, threads)))
            .collect();
        shares.into_iter().for_each(|share| tally.add(share.join().expect("a run does not panic")));
    });
    let row = serde_json::json!({
        "name": "together", "game": if options.game == Game::Small { "small" } else { "survivor" },
        "players": options.players, "runs": tally.runs, "splits": tally.splits, "stranded": tally.stranded,
        "bytes_per_second": tally.bytes_per_second.round(), "ticks": tally.ticks, "rollbacks": tally.rollbacks,
        "reconnections": tally.reconnections, "snapshots": tally.snapshots,
        "snapshot_mb": (tally.snapshot_bytes as f64 / 1e5).round() / 10.0,
    });
    if options.json { println!("{row}") } else { println!("{row:#}") }
}
