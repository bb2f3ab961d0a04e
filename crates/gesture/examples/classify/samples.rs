//! Reads gestures from JSON Lines: on each line an object with `strokes`, as `[[[x, y], ...], ...]`.
#![allow(
    dead_code,
    reason = "examples, tests and the benchmark share this file, and each reads other fields"
)]

use serde::Deserialize;
use std::io::Read;
use std::path::Path;

/// Fifty times the largest public set of gestures.
const MAX_BYTES: u64 = 256 << 20;

pub type Gesture = Vec<Vec<[f32; 2]>>;

pub struct Sample {
    /// Its line in the file, from 1.
    pub line: usize,
    pub label: Option<String>,
    pub writer: String,
    pub expect: String,
    pub strokes: Gesture,
}

#[derive(Deserialize)]
struct Line {
    label: Option<String>,
    writer: Option<serde_json::Value>,
    expect: Option<String>,
    strokes: Vec<Vec<Vec<Option<f64>>>>,
}

pub fn load(path: &Path) -> Result<Vec<Sample>, String> {
    let mut text = String::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_string(&mut text));
    match read {
        Err(why) => Err(format!("cannot read {}: {why}", path.display())),
        Ok(bytes) if bytes as u64 > MAX_BYTES => Err(format!("{} is over 256 MiB", path.display())),
        Ok(_) => parse(&text).map_err(|why| format!("{}, {why}", path.display())),
    }
}

pub fn parse(text: &str) -> Result<Vec<Sample>, String> {
    let lines =
        (1..).zip(text.trim_start_matches('\u{feff}').lines()).filter(|(_, text)| !text.trim().is_empty());
    lines.map(|(line, text)| sample(line, text).map_err(|why| format!("line {line}: {why}"))).collect()
}

fn sample(line: usize, text: &str) -> Result<Sample, String> {
    // For a number that is not finite JavaScript writes null, and Python these words.
    let with_nulls = || text.replace("-Infinity", "null").replace("Infinity", "null").replace("NaN", "null");
    let parsed = serde_json::from_str(text).or_else(|_| serde_json::from_str(&with_nulls()));
    let Line { label, writer, expect, strokes } =
        parsed.map_err(|why| why.to_string().replace("line 1 ", ""))?;
    let point = |figures: Vec<Option<f64>>| match figures[..] {
        [x, y, ..] => Ok([x, y].map(|figure| figure.unwrap_or(f64::NAN) as f32)),
        _ => Err("a point needs an x and a y"),
    };
    let strokes = strokes
        .into_iter()
        .map(|stroke| stroke.into_iter().map(point).collect())
        .collect::<Result<_, _>>()?;
    let writer = writer.as_ref().and_then(|writer| writer.as_str()).unwrap_or_default().into();
    Ok(Sample { line, label, writer, expect: expect.unwrap_or_default(), strokes })
}
