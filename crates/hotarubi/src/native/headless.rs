//! A run at full speed, with no window.

use super::{Flags, write_file};
use hotarubi_core::host::Quality;
use hotarubi_core::{Recording, Run, Start, TICK_RATE};
use hotarubi_render::Offscreen;
use hotarubi_shell::Catalog;

/// Some games never end by themselves.
const DEFAULT_TICK_LIMIT: u32 = 3600 * TICK_RATE;
/// A screenshot's longer side, in pixels.
const SHOT_SIDE: f32 = 1280.0;

pub fn run(catalog: &Catalog, flags: &Flags, recording: Option<Recording>) -> Result<(), String> {
    let launch = &flags.launch;
    let mut start = Start::new(launch.seed.unwrap_or(0));
    start = if launch.bot { start.bot() } else { start.unattended() };
    if let Some(mode) = launch.mode.as_ref().filter(|_| recording.is_none()) {
        start = start.mode(mode);
    }
    let mut run = Run::new(&catalog.games[launch.game.unwrap_or(0)], start);
    let limit = launch.ticks.or(recording.as_ref().map(Recording::ticks)).unwrap_or(DEFAULT_TICK_LIMIT);
    if let Some(recording) = recording {
        run.replay(recording).map_err(|why| flags.refusal(why))?;
    }
    run.steps(limit);
    println!("{}", crate::options::report(&run));

    if let Some(path) = &flags.record {
        write_file(path, &run.recording().to_bytes())?;
    }
    if let Some(path) = &flags.shot {
        let mut frame = run.frame();
        run.draw(&mut frame, 1.0);
        let size = (frame.screen() * SHOT_SIDE / frame.screen().max_element()).round();
        let draw = |mut offscreen: Offscreen| {
            offscreen.draw(frame.list(), Quality::FULL, [size.x as u32, size.y as u32])
        };
        let image = Offscreen::new().and_then(draw).map_err(|why| super::cannot_write(path, why))?;
        write_file(path, &image.to_png().map_err(|why| super::cannot_write(path, why))?)?;
    }
    match run.diverged_by() {
        Some(tick) => Err(flags.refusal(format!(
            "by tick {tick} the run differs from the one recorded, so the rules have changed"
        ))),
        None => Ok(()),
    }
}
