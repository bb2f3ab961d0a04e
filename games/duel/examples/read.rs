//! Prints `do`, `pa` or `none` for each line of a JSON Lines file of `strokes`, as the game would read it.

#[path = "../../../crates/gesture/examples/classify/samples.rs"]
mod samples;

use duel::kana::Reader;
use duel::rules::Move;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

fn read() -> Result<(), String> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(Into::into).collect();
    let [path] = &paths[..] else { return Err("usage: read SAMPLES".into()) };
    let (reader, mut out) = (Reader::default(), std::io::stdout().lock());
    for sample in samples::load(path)? {
        let answer = match reader.read(sample.strokes.iter().map(Vec::as_slice)).map(|written| written.kind) {
            Some(Move::Guard) => "do",
            Some(Move::Fire) => "pa",
            None => "none",
        };
        writeln!(out, "{answer}").map_err(|why| format!("cannot print: {why}"))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    read().inspect_err(|why| eprintln!("error: {why}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
