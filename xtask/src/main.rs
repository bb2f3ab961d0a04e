//! The repository's own commands. Run `cargo xtask` to list them.

mod api;
mod measure;
mod released;
mod setup;
mod shipping;
mod size;
mod skips;
mod stages;
mod suites;
mod web;
mod worker;
mod workspace;

use anyhow::{Error, Result, anyhow};
use hotarubi_cli::Project;
use lexopt::{Arg, Parser};
use std::process::ExitCode;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  play [--port N] [--no-open] [--data DIR]
      Build the arcade, serve it on this machine and open it. The port is 8080; 0 picks a free one.
  site [--quick] [--no-threads] [--backend webgpu|webgl2] [--package P] [--out DIR]
      Only build it, into target/site.
  worker [--port N] [--data DIR] [--build-only]
      Build the arcade as a Cloudflare Worker, and serve it from a local workerd. The port is 8787.
  test quick
      Formatting, clippy and the rules: for every step of work.
  test [STAGE...]
      Run every stage, or those named:
      headers fmt setup clippy lint tsc rust released worker parity benchmarks browser.
      Also: rules, the part of rust that needs no GPU code; and shipped, as browser but with fully optimised sites.
  api
      Print the public interface, as a release keeps it in tests/released.
  shipping
      Install the hotarubi command from git and from packages, and ship a new game with each.
  parity [--seed N]
      Check that every game's bot plays the same natively and in wasm.
  bench ARGS...
      Run a benchmark: horde calm door march idle pile rewall targets battle index sprites frame size rooms
      parties together snapshot gesture keys balance. Each takes --json, and frame takes --game siege.";

fn main() -> ExitCode {
    match dispatch(Parser::from_env()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(mut args: Parser) -> Result<()> {
    let command = match args.next()? {
        None | Some(Arg::Short('h') | Arg::Long("help")) => {
            println!("{USAGE}");
            return Ok(());
        }
        Some(Arg::Value(name)) if name == "play" => web::play,
        Some(Arg::Value(name)) if name == "site" => web::site,
        Some(Arg::Value(name)) if name == "worker" => worker::worker,
        Some(Arg::Value(name)) if name == "shipping" => shipping::shipping,
        Some(Arg::Value(name)) if name == "test" => stages::test,
        Some(Arg::Value(name)) if name == "api" => api::api,
        Some(Arg::Value(name)) if name == "parity" => measure::parity,
        Some(Arg::Value(name)) if name == "bench" => measure::bench,
        Some(other) => return Err(unexpected(other)),
    };
    command(&Project::find(".".as_ref())?, args)
}

fn unexpected(arg: Arg) -> Error {
    anyhow!("{}\n\n{USAGE}", arg.unexpected())
}
