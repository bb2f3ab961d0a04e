//! Numbers as players read them.

use crate::math::TICK_RATE;
use std::fmt::{self, Display};

/// Shows a number with commas: `100,000`.
pub fn commas(number: u64) -> impl Display {
    fn write_groups(number: u64, out: &mut fmt::Formatter) -> fmt::Result {
        if number < 1000 {
            return write!(out, "{number}");
        }
        write_groups(number / 1000, out)?;
        write!(out, ",{:03}", number % 1000)
    }
    fmt::from_fn(move |out| write_groups(number, out))
}

/// Shows a number of ticks as minutes and seconds: `4:05`, or `4:05.50` with `{:#}`.
pub fn minutes(ticks: u32) -> impl Display {
    fmt::from_fn(move |out| {
        let seconds = ticks / TICK_RATE;
        write!(out, "{}:{:02}", seconds / 60, seconds % 60)?;
        if out.alternate() { write!(out, ".{:02}", ticks % TICK_RATE * 100 / TICK_RATE) } else { Ok(()) }
    })
}
