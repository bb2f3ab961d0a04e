//! Benchmarks of Hotarubi beside its peers. Run them with `cargo xtask bench`.

mod dollar_p;
mod gesture;
mod horde;
#[cfg(feature = "peers")]
mod index;
mod keys;
#[cfg(feature = "peers")]
mod rapier;
mod report;
mod walls;
mod wasm;

use std::alloc::System;
use std::process::ExitCode;

use clap::Parser;

/// Counts the bytes in use.
#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench", about = "Benchmarks of Hotarubi beside its peers")]
#[command(after_help = "Also: sprites, frame, size, rooms and balance. Each takes --json.")]
enum Benchmark {
    /// A crowd of circles chases a moving target
    Horde(horde::Options),
    /// Spatial indexes are rebuilt for a packed crowd, and find each agent's neighbours
    #[cfg(feature = "peers")]
    Index(index::Options),
    /// Wrapped row order and Morton order compete as the spatial hash's key
    Keys(keys::Options),
    /// The recognizer and a plain $P read the same gestures, with the same templates
    Gesture(gesture::Options),
}

fn main() -> ExitCode {
    let outcome = match Benchmark::parse() {
        Benchmark::Horde(options) => horde::run(&options),
        #[cfg(feature = "peers")]
        Benchmark::Index(options) => index::run(&options),
        Benchmark::Keys(options) => keys::run(&options),
        Benchmark::Gesture(options) => gesture::run(&options),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
