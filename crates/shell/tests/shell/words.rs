//! The engine's screens in the languages of this crate's `languages/`.

use crate::probe;
use crate::rig::*;
use hotarubi_core::prelude::*;
use hotarubi_core::{Form, Ui, languages};
use hotarubi_shell::{Catalog, Launch, System};

fn open(system: &str, flag: Option<&str>, disk: &Disk) -> Rig {
    let catalog = Catalog { games: vec![probe::probe(probe::config().languages(languages!()))], lobby: None };
    let launch = Launch { language: flag.map(String::from), ..Launch::default() };
    Rig::with(catalog, launch, System { languages: system.into(), ..System::default() }, disk)
}

#[test]
fn the_flag_outranks_the_players_choice_and_that_the_systems_first_language_on_offer() {
    let disk = Disk::default();
    let mut rig = open("fr-FR,de-AT,ja", None, &disk);
    assert!(rig.shows("SPIELEN") && rig.shows("SETTINGS"), "a missing phrase is English");
    assert_eq!(open("fr", None, &disk).shell.locale().code(), "en");

    let mut rig = open("de", Some("ja"), &disk);
    assert!(!disk.has("settings"));
    rig.click("設定");
    for name in ["日本語", "العربية", "Deutsch", "English", "日本語"] {
        rig.click(name);
    }
    assert_eq!([None, Some("de")].map(|flag| open("ja", flag, &disk).shell.locale().code()), ["ar", "de"]);
    let other_game =
        Rig::on(System { languages: "ja".into(), ..System::default() }, probe::probe(probe::config()), &disk);
    assert_eq!(other_game.shell.locale().code(), "ja");
}

#[test]
fn a_right_to_left_language_mirrors_the_menus_and_their_keys() {
    let (mut english, mut arabic) = (open("en", None, &Disk::default()), open("ar", None, &Disk::default()));
    for rig in [&mut english, &mut arabic] {
        rig.click("SETTINGS");
    }
    for (ours, theirs) in [("Music", "الموسيقى"), ("BACK", "BACK"), ("On", "On")] {
        assert_near(english.find(ours).x + arabic.find(theirs).x, 960.0, 0.1);
    }
    let volume = |rig: &mut Rig, key| {
        rig.click("Sound effects");
        rig.tap(key);
        rig.frames(1);
        rig.audio()
            .into_iter()
            .rfind(|command| matches!(command, hotarubi_core::host::Command::Volume { .. }))
    };
    assert_eq!(volume(&mut english, Key::Left).unwrap(), volume(&mut arabic, Key::Right).unwrap());
}

#[derive(Default, Checksum)]
struct Choice(Form, u64);

fn pair(ui: &mut Ui) -> Option<u64> {
    let mut chosen = None;
    ui.at(Rect::new(vec2(480.0, 270.0), vec2(400.0, 50.0)))
        .row(2, |ui| chosen = (1..=2).filter(|&number| ui.button(number)).last());
    chosen
}

impl Game for Choice {
    fn update(&mut self, tick: &mut Tick) {
        self.1 = self.0.update(tick, pair).unwrap_or(self.1);
    }

    fn draw(&self, frame: &mut Frame) {
        self.0.draw(frame, pair);
    }
}

#[test]
fn a_run_played_in_arabic_replays_in_english() {
    let open = |system: &str| {
        let cartridge = Cartridge::new(Config::new("choice").languages(languages!()), |_| Choice::default());
        Rig::on(System { languages: system.into(), ..System::default() }, cartridge, &Disk::default())
    };
    let (mut arabic, mut english) = (open("ar"), open("en"));
    arabic.click("العب");
    assert!(arabic.find("1").x > 480.0);
    arabic.click("1");
    arabic.frames(1);
    english.shell.replay(arabic.shell.last_recording().unwrap()).unwrap();
    english.frames(100);
    assert_eq!((english.moment(), english.shell.run().game::<Choice>().1), (arabic.moment(), 1));
}
