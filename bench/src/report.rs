//! Timing, and printing the results.

use std::time::Instant;

/// One contestant's result.
pub struct Row {
    pub name: &'static str,
    /// The milliseconds that each timed repeat took.
    pub samples: Vec<f64>,
}

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// Prints each row's median, and how it compares with the first row's.
pub fn print(rows: &[Row], agents: u32, as_json: bool) {
    let first = percentile(&rows[0].samples, 50);
    if !as_json {
        println!("{:<16}{:>12}{:>12}{:>12}", format!("{agents} agents"), "median ms", "p99 ms", "relative");
    }
    for Row { name, samples } in rows {
        let (ms, p99) = (percentile(samples, 50), percentile(samples, 99));
        if as_json {
            println!(r#"{{"name": "{name}", "agents": {agents}, "ms": {ms:.6}, "p99_ms": {p99:.6}}}"#);
        } else {
            println!("{name:<16}{ms:>12.3}{p99:>12.3}{:>11.2}×", ms / first);
        }
    }
}

pub fn percentile(samples: &[f64], percent: usize) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() * percent / 100]
}
