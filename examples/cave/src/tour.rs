//! Visits every screen in every language. With `CAVE_PICTURES=DIR`, it leaves a picture of each there.

use hotarubi::assets::open;
use hotarubi::prelude::*;
use hotarubi_core::host::Quality;
use hotarubi_render::Offscreen;
use hotarubi_render::text::{InstalledFonts, ruler};
use hotarubi_shell::{Catalog, DeviceEvent, Launch, Screen, Shell, System};
use std::collections::BTreeMap;
use std::path::Path;

struct Tour {
    shell: Shell,
    now: f64,
    language: &'static str,
    font: std::rc::Rc<Font>,
    offscreen: Option<Offscreen>,
}

impl Tour {
    fn new(language: &'static str, launch: Launch) -> Self {
        let system = System { languages: language.into(), ..System::default() };
        let catalog = Catalog { games: vec![crate::game()], lobby: None };
        let mut shell = Shell::new(catalog, launch, system, Box::new(BTreeMap::new()));
        shell.set_ruler(ruler(Box::new(InstalledFonts::default())));
        shell.resize(vec2(640.0, 360.0));
        for load in shell.loads().to_vec() {
            while let Some(path) = load.next_wanted() {
                load.receive(&path, std::fs::read(&path).map_err(|why| why.to_string()));
            }
        }
        let offscreen = std::env::var_os("CAVE_PICTURES").map(|_| Offscreen::new().unwrap());
        Self { shell, now: 0.0, language, font: open("assets/pixel.ttf").unwrap(), offscreen }
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.now += 0.05;
            self.shell.advance(self.now);
        }
    }

    fn visit(&mut self, keys: &[Key], screen: Screen, name: &str) {
        for &key in keys {
            [true, false].into_iter().for_each(|down| self.shell.handle(DeviceEvent::Key { key, down }));
            self.wait(1);
        }
        self.wait(30);
        assert_eq!(self.shell.screen(), screen, "{name}");
        let picture = self.shell.picture();
        for text in picture.texts() {
            let is_own = |letter| self.font.parts().0.glyph(letter).is_some();
            assert!(text.chars().all(is_own), "{name}: the font lacks a letter of {text}");
            let is_english = ["BACK", "PLAY", "RESUME", "RETRY", "SETTINGS", "Jump"].contains(&text);
            assert!(self.language == "en" || !is_english, "{name}: {text} is not in {}", self.language);
        }
        if let (Some(offscreen), Some(dir)) = (&mut self.offscreen, std::env::var_os("CAVE_PICTURES")) {
            let png = offscreen.draw(picture, Quality::FULL, [640, 360]).unwrap().to_png().unwrap();
            std::fs::write(Path::new(&dir).join(format!("{}-{name}.png", self.language)), png).unwrap();
        }
    }
}

#[test]
fn every_screen_is_in_the_players_language_and_the_caves_own_letters() {
    use Key::{Down, Enter, Escape};
    for language in ["en", "ja", "de", "ar"] {
        let mut tour = Tour::new(language, Launch::default());
        tour.visit(&[], Screen::Title, "title");
        tour.visit(&[Down, Enter], Screen::Own, "help");
        tour.visit(&[Escape, Down, Down, Enter], Screen::Settings, "settings");
        tour.visit(&[Down, Down, Down, Down, Down, Enter], Screen::Controls, "controls");
        tour.visit(&[Escape, Escape, Enter], Screen::Playing, "play");
        tour.visit(&[Escape], Screen::Paused, "pause");
        tour.visit(&[Down, Down, Down, Down, Enter], Screen::Title, "continue");

        let mut bot = Run::new(&crate::game(), Start::new(1).bot());
        bot.steps(ticks(60.0));
        tour.shell.replay(bot.recording()).unwrap();
        tour.visit(&[], Screen::Playing, "replay");
        tour.wait(1200);
        tour.visit(&[], Screen::Finished, "result");
    }
}
