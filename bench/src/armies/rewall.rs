//! `rewall`: how long a field takes to follow a change of walls and goal.

use anyhow::Result;
use clap::value_parser;
use hotarubi_bench::scenes::{Maze, Scene};

use crate::report::{self, Row, milliseconds};

const CHANGES: usize = 12;
const PATIENCE: u32 = 3_600;

#[derive(clap::Args)]
pub struct Options {
    /// Along each side of the maze
    #[arg(long, value_name = "N", default_value_t = 70, value_parser = value_parser!(u32).range(2..=600))]
    rooms: u32,
    /// The field's work in a step
    #[arg(long, value_name = "UNITS", default_value_t = 2_000)]
    budget: u32,
}

pub fn run(&Options { rooms, budget }: &Options, as_json: bool) -> Result<()> {
    // The second is refreshed whole at every step, and says where the first must end up.
    let [mut maze, mut ideal] = [budget, u32::MAX].map(|budget| Maze::new(rooms as usize, budget, 0));
    let headings =
        |maze: &Maze| maze.middles().map(|at| maze.army().field(0).heading(at)).collect::<Vec<_>>();
    let (mut row, mut lag) = (Row::new("rewall", 1, Vec::new()), 0);
    maze.step();
    for _ in 0..CHANGES {
        maze.change();
        ideal.change();
        ideal.step();
        let (wanted, mut ticks) = (headings(&ideal), 0);
        // A change comes each second, or once the last has been followed if that is later.
        for tick in 1..=PATIENCE {
            row.samples.push(milliseconds(|| maze.step()));
            if headings(&maze) != wanted {
                ticks = tick + 1;
            } else if tick >= 60 {
                break;
            }
        }
        lag = lag.max(ticks);
    }
    row.notes = vec![("lag_ticks", lag.into())];
    report::print(&[row], as_json);
    Ok(())
}
