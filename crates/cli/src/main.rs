//! The `hotarubi` command.

mod command;

use anyhow::Result;
use clap::Parser;
use command::{build, inspect, new, run, words};
use std::process::ExitCode;

#[derive(Parser)]
#[command(name = "hotarubi", version, about = "Makes, runs and ships Hotarubi games")]
enum Command {
    /// Start a game in a new folder
    New(new::Options),
    /// Build the game, open it, and rebuild it whenever a file is saved
    Run(run::Options),
    /// Write dist/, which any static host can serve
    Build(build::Options),
    /// Say what the engine reads in an asset or a recording, as JSON
    Inspect(inspect::Options),
    /// Write languages/template.pot, with every phrase to translate
    Words(words::Options),
}

fn main() -> ExitCode {
    let outcome: Result<()> = match Command::parse() {
        Command::New(options) => new::new(&options),
        Command::Run(options) => run::run(&options),
        Command::Build(options) => build::build(&options),
        Command::Inspect(options) => inspect::inspect(&options),
        Command::Words(options) => words::words(&options),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
