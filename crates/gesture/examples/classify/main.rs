//! Prints the nearest template's label for each sample, one a line, with no rejection. A sample with no shape
//! at all gets `?`. Both files are JSON Lines, with `strokes` and, in a template, `label`.

mod samples;

use hotarubi_gesture::Recognizer;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

fn classify() -> Result<(), String> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(Into::into).collect();
    let [templates, samples] = &paths[..] else { return Err("usage: classify TEMPLATES SAMPLES".into()) };
    let mut recognizer = Recognizer::new();
    for template in samples::load(templates)? {
        let place = format!("{}, line {}", templates.display(), template.line);
        let label = template.label.ok_or_else(|| format!("{place}: a template needs a label"))?;
        recognizer.add(label, &template.strokes).map_err(|why| format!("{place}: {why}"))?;
    }
    if recognizer.templates() == 0 {
        return Err(format!("{} has no templates", templates.display()));
    }
    let mut out = std::io::stdout().lock();
    for sample in samples::load(samples)? {
        let label = recognizer.read(&sample.strokes).matches().next().map_or("?", |best| best.label);
        writeln!(out, "{label}").map_err(|why| format!("cannot print: {why}"))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    classify().inspect_err(|why| eprintln!("error: {why}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
