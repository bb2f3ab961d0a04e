//! The gesture benchmark: each contestant reads the same samples, from raw strokes to a label, in turns.

#[path = "../../crates/gesture/examples/classify/samples.rs"]
mod samples;

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};
use hotarubi_gesture::{Distortion, Recognizer};

use crate::dollar_p;
use crate::report::{milliseconds, percentile};
use samples::Gesture;

/// Samples in a turn.
const TURN: usize = 20;
const SLOPPY: Distortion = Distortion::NONE.rotate(0.2).stretch(0.25).warp(0.04);

#[derive(clap::Args)]
pub struct Options {
    /// Templates in JSON Lines, instead of the duel's 48
    #[arg(long, value_name = "FILE")]
    templates: Option<PathBuf>,
    /// Samples in JSON Lines, instead of 2,000 distortions of the templates
    #[arg(long, value_name = "FILE")]
    samples: Option<PathBuf>,
}

fn load(path: &Path) -> Result<Vec<(String, Gesture)>> {
    let samples = samples::load(path).map_err(Error::msg)?;
    ensure!(!samples.is_empty(), "{} has no gestures", path.display());
    Ok(samples.into_iter().map(|sample| (sample.label.unwrap_or_default(), sample.strokes)).collect())
}

pub fn run(options: &Options, as_json: bool) -> Result<()> {
    let templates = match &options.templates {
        Some(path) => load(path)?,
        None => duel::kana::templates().map(|(kind, strokes)| (format!("{kind:?}"), strokes)).collect(),
    };
    let distorted = |(seed, (label, strokes)): (u64, &(String, Gesture))| {
        (label.clone(), SLOPPY.random(seed).apply(strokes))
    };
    let samples = match &options.samples {
        Some(path) => load(path)?,
        None => (0..2000).zip(templates.iter().cycle()).map(distorted).collect(),
    };
    let mut ours = Recognizer::new();
    for (label, strokes) in &templates {
        ours.add(label, strokes).map_err(|why| Error::msg(format!("in a template of {label}, {why}")))?;
    }
    let clouds: Vec<_> = templates.iter().map(|(_, strokes)| dollar_p::cloud(strokes)).collect();

    let (mut times, mut right) = ([Vec::new(), Vec::new()], [0; 2]);
    for turn in samples.chunks(TURN) {
        for contestant in 0..2 {
            for (label, strokes) in turn {
                times[contestant].push(milliseconds(|| {
                    let answer = match contestant {
                        0 => ours.read(strokes).matches().next().map(|best| *best.label),
                        _ => Some(&templates[dollar_p::nearest(&dollar_p::cloud(strokes), &clouds)].0),
                    };
                    right[contestant] += u32::from(answer == Some(label));
                }));
            }
        }
    }

    let (count, medians) = (templates.len(), times.map(|times| percentile(&times, 50)));
    if !as_json {
        println!("{:<16}{:>12}{:>12}{:>12}", format!("{count} templates"), "median ms", "right", "relative");
    }
    for ((name, ms), right) in ["hotarubi", "plain $P"].into_iter().zip(medians).zip(right) {
        let share = f64::from(right) / samples.len() as f64;
        if as_json {
            println!(r#"{{"name": "{name}", "templates": {count}, "ms": {ms:.6}, "right": {share:.4}}}"#);
        } else {
            println!("{name:<16}{ms:>12.4}{:>11.2}%{:>11.2}×", 100.0 * share, ms / medians[0]);
        }
    }
    Ok(())
}
