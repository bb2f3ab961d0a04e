//! `snapshot`: what it costs to copy the horde, beside a step of it.

use anyhow::{Result, ensure};
use clap::value_parser;
use hotarubi_bench::Horde;
use hotarubi_core::{Checksum, Crowd, Snapshot};

use crate::report::{self, Row, milliseconds};
use crate::turns::drop_warm_up;

const STEPS: u32 = 360;

#[derive(clap::Args)]
pub struct Options {
    /// How many agents
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    agents: u32,
}

/// Each copy follows a step, as it would in a game, so none finds its memory in the cache from the last.
pub fn run(&Options { agents }: &Options, as_json: bool) -> Result<()> {
    let (mut horde, mut other) = (Horde::new(agents as usize), Crowd::<[u32; 3]>::new(agents as usize));
    let mut snapshot = Snapshot::of(&horde.crowd);
    let mut rows = ["hotarubi", "hotarubi-restore", "plain"].map(|name| Row::new(name, agents, Vec::new()));
    for _ in 0..STEPS {
        let mut restored = Ok(());
        rows[2].samples.push(milliseconds(|| horde.step()));
        rows[0].samples.push(milliseconds(|| snapshot.take(&horde.crowd)));
        let expected = horde.crowd.checksum(0);
        rows[1].samples.push(milliseconds(|| restored = snapshot.restore(&mut other)));
        restored?;
        // The copy is the one that goes on.
        std::mem::swap(&mut horde.crowd, &mut other);
        ensure!(horde.crowd.checksum(0) == expected, "the copy differs");
    }
    let mut alone = Horde::new(agents as usize);
    (0..STEPS).for_each(|_| alone.step());
    ensure!(
        alone.hash() == horde.hash(),
        "the copies have gone another way than a horde that was left alone"
    );
    drop_warm_up(&mut rows);
    rows[0].notes = vec![("bytes_per_agent", (snapshot.len() / agents as usize).into())];
    report::print(&rows, as_json);
    Ok(())
}
