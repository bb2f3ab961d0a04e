//! Contestants take turns at a workload, so that all meet much the same noise.

use std::ops::Range;

use anyhow::Result;

use crate::report::{Row, milliseconds};

/// Steps in a turn: few enough that all meet the same noise, and enough that caches are warm for most.
const TURN: u32 = 20;
/// The last this many steps are timed, or the last two thirds of a shorter run.
const TIMED_STEPS: u32 = 240;

/// Runs a contestant's steps with these numbers, and gives the milliseconds that each took.
pub type Turn<'a> = Box<dyn FnMut(Range<u32>) -> Result<Vec<f64>> + 'a>;
/// Its name, and how many agents it has.
pub type Contestant<'a> = (&'static str, u32, Turn<'a>);

pub fn timed<'a>(mut step: impl FnMut(u32) + 'a) -> Turn<'a> {
    Box::new(move |steps| Ok(steps.map(|number| milliseconds(|| step(number))).collect()))
}

/// Gives the time of every step.
pub fn take_turns(mut contestants: Vec<Contestant>, steps: u32) -> Result<Vec<Row>> {
    let mut rows: Vec<_> =
        contestants.iter().map(|&(name, agents, _)| Row::new(name, agents, Vec::new())).collect();
    for first in (0..steps).step_by(TURN as usize) {
        for (row, (.., take_turn)) in rows.iter_mut().zip(&mut contestants) {
            row.samples.extend(take_turn(first..first + TURN.min(steps - first))?);
        }
    }
    Ok(rows)
}

pub fn drop_warm_up(rows: &mut [Row]) {
    for row in rows {
        let steps = row.samples.len();
        row.samples.drain(..(steps / 3).max(steps.saturating_sub(TIMED_STEPS as usize)));
    }
}
