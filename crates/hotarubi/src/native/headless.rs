//! A run at full speed, with no window.

use super::{Flags, Played, write_file, write_suspended};
use hotarubi_core::host::{Marks, Quality, Suspended};
use hotarubi_core::{Run, Saves, Snapshot, Start, TICK_RATE};
use hotarubi_render::Offscreen;
use hotarubi_render::text::{InstalledFonts, ruler};
use hotarubi_shell::Catalog;

/// Some games never end by themselves.
const DEFAULT_TICK_LIMIT: u32 = 3600 * TICK_RATE;
/// A screenshot's longer side, in pixels.
const SHOT_SIDE: f32 = 1280.0;

pub fn run(catalog: &Catalog, flags: &Flags, played: Played) -> Result<(), String> {
    let launch = &flags.launch;
    let mut start = Start::new(launch.seed.unwrap_or(0));
    start = if launch.bot { start.bot() } else { start.unattended() };
    if let Some(mode) = &launch.mode {
        start = start.mode(mode);
    }
    let mut run = Run::new(&catalog.games[launch.game.unwrap_or(0)], start);
    let limit = launch.ticks.unwrap_or(match &played {
        Played::Nothing => DEFAULT_TICK_LIMIT,
        Played::Recorded(recording) => recording.ticks(),
        Played::Suspended(suspended) => DEFAULT_TICK_LIMIT.max(suspended.recording.ticks()),
    });
    match played {
        Played::Nothing => Ok(()),
        Played::Recorded(recording) => run.replay(recording),
        Played::Suspended(suspended) => run.resume(suspended, launch.bot, &Saves::new(), limit),
    }
    .map_err(|why| flags.refusal(why))?;
    run.steps(limit - run.ticks());
    println!("{}", crate::options::report(&run));

    if let Some(path) = &flags.record {
        write_file(path, &run.recording().to_bytes())?;
    }
    if let (Some(path), None) = (&flags.suspend, run.diverged_by()) {
        // A headless run stores nothing, and whoever continues it is not to store its saves either.
        let marks = Marks { saved: run.saves().own, was_slowed: true, ..Marks::default() };
        write_suspended(path, &Suspended::of(&run, marks, &mut Snapshot::default()))?;
    }
    if let Some(path) = &flags.shot {
        let mut frame = run.frame();
        frame.locale =
            launch.language.as_ref().and_then(|tag| run.spec().languages.find(tag)).unwrap_or_default();
        frame.ruler = ruler(Box::new(InstalledFonts::default()));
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
