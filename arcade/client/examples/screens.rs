//! Writes a picture of each of a game's screens, to look them over: on a desktop in English, and on a phone
//! in Japanese. Usage: `screens GAME DIR [TICKS]`, where the bot plays for `TICKS` before the picture of play.

use hotarubi_core::host::Quality;
use hotarubi_core::{Key, vec2};
use hotarubi_render::Offscreen;
use hotarubi_shell::{Catalog, DeviceEvent, Launch, Screen, Shell, System};
use std::{collections::BTreeMap, error::Error, fs, path::Path};

/// A game that outlasts this many seconds with no input gets no picture of its result.
const PATIENCE: u32 = 600;

struct Visit {
    shell: Shell,
    now: f64,
}

impl Visit {
    fn new(launch: Launch, is_phone: bool, size: [u32; 2]) -> Self {
        let catalog = Catalog { games: arcade::games(), lobby: Some(arcade::lobby::cartridge()) };
        let languages = if is_phone { "ja" } else { "en" }.into();
        let system = System { languages, is_touch: is_phone, ..System::default() };
        let mut shell = Shell::new(catalog, launch, system, Box::new(BTreeMap::new()));
        shell.resize(vec2(size[0] as f32, size[1] as f32));
        Self { shell, now: 0.0 }
    }

    fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds * 20.0) as u32 {
            self.now += 0.05;
            self.shell.advance(self.now);
        }
    }

    fn tap(&mut self, key: Key) {
        [true, false].into_iter().for_each(|down| self.shell.handle(DeviceEvent::Key { key, down }));
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [name, dir, rest @ ..] = &args[..] else { return Err("usage: screens GAME DIR [TICKS]".into()) };
    let game = arcade::games().iter().position(|game| game.id() == name).ok_or("there is no such game")?;
    let ticks: u32 = rest.first().map_or(Ok(900), |ticks| ticks.parse())?;
    let mut offscreen = Offscreen::new()?;
    fs::create_dir_all(dir)?;
    for (device, is_phone, size) in [("desktop", false, [1280, 720]), ("phone", true, [450, 800])] {
        let mut shoot = |visit: &mut Visit, screen: &str, wait: f64| -> Result<(), Box<dyn Error>> {
            visit.wait(wait);
            let png = offscreen.draw(visit.shell.picture(), Quality::FULL, size)?.to_png()?;
            Ok(fs::write(Path::new(dir).join(format!("{name}-{device}-{screen}.png")), png)?)
        };
        let launch = Launch { game: Some(game), seed: Some(1), ..Launch::default() };
        let mut visit =
            Visit::new(Launch { bot: true, ticks: Some(ticks), ..launch.clone() }, is_phone, size);
        visit.shell.fast_forward();
        shoot(&mut visit, "play", 0.1)?;
        shoot(&mut Visit::new(launch.clone(), is_phone, size), "title", 4.0)?;
        let mode = arcade::games()[game].modes().next().map(String::from);
        let mut visit = Visit::new(Launch { mode, ..launch }, is_phone, size);
        shoot(&mut visit, "start", 1.0)?;
        visit.tap(Key::Escape);
        shoot(&mut visit, "pause", 0.5)?;
        visit.shell.open_settings();
        shoot(&mut visit, "settings", 0.5)?;
        visit.tap(Key::Escape);
        visit.tap(Key::Escape);
        for _ in 0..PATIENCE {
            if visit.shell.screen() == Screen::Finished {
                shoot(&mut visit, "result", 1.5)?;
                break;
            }
            visit.tap(Key::Space);
            visit.wait(0.8);
        }
    }
    Ok(())
}
