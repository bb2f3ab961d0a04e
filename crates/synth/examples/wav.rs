//! Writes one loop of a track to a WAV file, to try seeds without starting a game.

use hotarubi_synth::{Command, Genre, Scale, Synth, Track};
use std::error::Error;

const USAGE: &str =
    "usage: wav FILE SEED ambient|techno|edm major|minor|dorian|yonanuki|yonanuki-minor TEMPO";
const SAMPLE_RATE: u32 = 48_000;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().collect();
    let [_, file, seed, genre, scale, tempo] = args.as_slice() else { return Err(USAGE.into()) };
    let genre = match genre.as_str() {
        "ambient" => Genre::Ambient,
        "techno" => Genre::Techno,
        "edm" => Genre::Edm,
        _ => return Err(USAGE.into()),
    };
    let scale = match scale.as_str() {
        "major" => Scale::Major,
        "minor" => Scale::Minor,
        "dorian" => Scale::Dorian,
        "yonanuki" => Scale::Yonanuki,
        "yonanuki-minor" => Scale::YonanukiMinor,
        _ => return Err(USAGE.into()),
    };
    let track = Track::new(seed.parse()?, genre, scale, tempo.parse()?);

    let mut synth = Synth::new(SAMPLE_RATE as f32);
    synth.apply(Command::Music { track: Some(track), fade: 0.0 });
    let mut frames = vec![[0.0; 2]; (track.seconds() * SAMPLE_RATE as f32).round() as usize];
    // The second time round starts with the echoes of the first's end, so the file itself loops.
    synth.render(&mut frames);
    synth.render(&mut frames);

    let format = hound::SampleFormat::Int;
    let spec =
        hound::WavSpec { channels: 2, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: format };
    let mut wav = hound::WavWriter::create(file, spec)?;
    for sample in frames.as_flattened() {
        wav.write_sample((sample * f32::from(i16::MAX)) as i16)?;
    }
    Ok(wav.finalize()?)
}
