//! A game's theme, its own items and its own screens.

use crate::rig::*;
use hotarubi_core::host::{Command, Item};
use hotarubi_core::prelude::*;
use hotarubi_core::{Line, MenuItem, Part, Screen as Name, Theme};
use hotarubi_shell::Screen;
use serde::{Deserialize, Serialize};
use std::cell::Cell;

const SAVE: Action = Action::new("save", Phrase::plain("Save"));
const YIELD: Action = Action::new("yield", Phrase::plain("Yield"));

#[derive(Default, Checksum, Serialize, Deserialize)]
struct Walk {
    steps: u64,
    has_yielded: bool,
}

impl Save for Walk {
    const VERSION: u32 = 1;
}

impl Game for Walk {
    fn update(&mut self, tick: &mut Tick) {
        self.steps += 1;
        self.has_yielded = tick.input.pressed(YIELD);
        if tick.input.pressed(SAVE) {
            tick.save(self).unwrap();
        }
    }

    fn draw(&self, _: &mut Frame) {}

    fn score(&self) -> u64 {
        self.steps
    }

    fn outcome(&self) -> Outcome {
        if self.has_yielded { Outcome::Lost } else { Outcome::Playing }
    }
}

fn config() -> Config {
    let save = MenuItem::TITLE.label("Save and quit".into()).press(SAVE);
    let give_up = MenuItem::RESUME.label("Give up".into()).press(YIELD);
    Config::new("walk")
        .save::<Walk>()
        .items(Name::Pause, &[MenuItem::SETTINGS, save, give_up, MenuItem::RESUME])
}

fn open(config: Config, disk: &Disk) -> Rig {
    Rig::new(Cartridge::new(config, |setup| setup.load::<Walk>()), disk)
}

fn pause_after(rig: &mut Rig, ticks: u32) {
    rig.click("PLAY");
    rig.frames(ticks);
    rig.tap(Key::Escape);
}

#[test]
fn items_are_added_hidden_and_reordered_and_a_hidden_retry_has_no_shortcut() {
    let mut rig = open(config().items(Name::Settings, &[MenuItem::MUSIC, MenuItem::BACK]), &Disk::default());
    pause_after(&mut rig, 5);
    assert_eq!(rig.texts()[..5], ["PAUSED", "SETTINGS", "Save and quit", "Give up", "RESUME"]);
    rig.tap(Key::R);
    assert_eq!(rig.shell.screen(), Screen::Paused);
    rig.tap(Key::Enter);
    assert_eq!(rig.texts(), ["SETTINGS", "Music", "BACK"]);
}

#[test]
fn an_item_presses_its_action_for_one_recorded_tick() {
    let disk = Disk::default();
    let mut rig = open(config(), &disk);
    pause_after(&mut rig, 5);
    rig.click("Save and quit");
    assert_eq!((rig.shell.screen(), rig.shell.last_recording().unwrap().ticks()), (Screen::Title, 6));

    let mut rig = open(config(), &disk);
    pause_after(&mut rig, 2);
    rig.click("Give up");
    assert_eq!((rig.shell.screen(), rig.shell.run().score()), (Screen::Finished, 9));
    rig.shell.replay(rig.shell.last_recording().unwrap()).unwrap();
    rig.tap(Key::Escape);
    assert!(rig.shows("RESUME") && !rig.shows("Give up"), "a replay takes no input");
    rig.tap(Key::Escape);
    rig.frames(9);
    assert_eq!(rig.shell.run().outcome(), Outcome::Lost);
}

fn with_own_screens() -> Config {
    let name = Cell::new(Line::default());
    let config = config().screen(320.0, 180.0).own_screen(Name::Title, |ui, menus| {
        ui.label(format_args!(
            "Walked {}, best {:?}",
            menus.load::<Walk>().steps,
            menus.best(None).map(|best| best.to_string())
        ));
        menus.items(ui);
        menus.item(ui, MenuItem::open("name", "Name".into()));
    });
    let config = config.own_screen(Name::Own("name"), move |ui, menus| {
        name.set(ui.entry("Called", &name.get(), 8).unwrap_or(name.get()));
        if ui.button("Go") {
            menus.choose(MenuItem::mode("normal"));
        }
    });
    config.own_screen(Name::Result, |ui, menus| {
        ui.label(format_args!(
            "{} {:?} {}",
            menus.game::<Walk>().steps,
            menus.outcome(),
            menus.is_new_best()
        ));
        menus.item(ui, MenuItem::WATCH);
    })
}

#[test]
fn a_games_own_screens_replace_the_engines_and_still_open_its_settings() {
    let mut rig = open(with_own_screens(), &Disk::default());
    assert_eq!(rig.texts(), ["Walked 0, best None", "PLAY", "SETTINGS", "Name"]);
    rig.click("SETTINGS");
    assert!(rig.shows("Music"));
    rig.click("BACK");
    pause_after(&mut rig, 3);
    rig.click("Save and quit");
    assert_eq!(rig.texts()[..2], ["Walked 4, best Some(\"4\")", "CONTINUE"]);

    rig.click("Name");
    rig.click("Go");
    rig.frames(2);
    rig.tap(Key::Escape);
    rig.click("Give up");
    assert!(rig.texts().is_empty(), "the ending is seen first");
    rig.frames(60);
    assert_eq!(rig.texts(), ["7 Lost true", "WATCH BEST"]);
    rig.buttons(&[Button::South]);
    assert!(rig.shows("REPLAY"));
}

#[test]
fn an_own_screen_takes_text_and_its_keys_are_no_shortcuts_meanwhile() {
    let mut rig = open(with_own_screens(), &Disk::default());
    rig.click("Name");
    rig.click("Called");
    let area = rig.shell.typing().unwrap().area;
    assert!(area.contains(rig.find("Called")));
    rig.taps(&[Key::F, Key::Backspace]);
    rig.shell.set_typed("ほたる", 9, 0..9);
    rig.shell.set_typed("蛍", 3, 3..3);
    rig.tap(Key::Escape);
    assert!(rig.shows("蛍") && rig.shell.typing().is_none() && rig.shell.take_requests().is_empty());
    rig.tap(Key::Escape);
    assert_eq!(rig.shell.screen(), Screen::Title);
}

#[test]
fn an_own_screen_still_shows_that_saving_has_failed() {
    let mut rig = open(with_own_screens(), &Disk { is_full: true, ..Disk::default() });
    rig.tap(Key::M);
    let notice = rig.shell.notice().unwrap();
    assert!(rig.shows(&notice));
}

#[test]
#[should_panic(expected = "a menu item opens \"credits\", which is no Config::own_screen")]
fn an_item_that_leads_nowhere_is_named_at_the_start() {
    open(config().items(Name::Title, &[MenuItem::open("credits", "".into())]), &Disk::default());
}

#[test]
fn a_theme_leaves_none_of_the_engines_colours_glow_or_sounds_on_any_screen() {
    const INK: Color = Color::hex(0x800000);
    let theme = || {
        let (art, sound) = (Sprite::new(&Texture::new(3, 3, vec![255; 36])), Sound::HURT);
        let theme =
            Theme::default().flat().text(INK, INK).ground(INK, INK).notes(INK, INK).outcomes(INK, INK);
        theme.art(Part::Panel, &art, 1.0).sounds(sound, sound, sound, sound)
    };
    let mut rig = open(config().slots::<Walk>("walk").accent(INK).theme(theme), &Disk::default());
    let mut screens = Vec::new();
    for step in [
        "SETTINGS",
        "CONTROLS",
        "Up",
        "esc",
        "esc",
        "SAVES",
        "BACK",
        "m",
        "BACK",
        "PLAY",
        "esc",
        "Give up",
        "WATCH BEST",
        "esc",
    ] {
        match step {
            "esc" => rig.tap(Key::Escape),
            "m" => rig.tap(Key::M),
            text => rig.click(text),
        }
        rig.frames(if step == "WATCH BEST" { 2 } else { 60 });
        screens.push(rig.shell.screen());
        for (_, item) in rig.shell.picture().items() {
            let (color, glow) = match item {
                Item::Shape(shape) => (shape.color, shape.glow),
                Item::Text(run) => (run.color.to_array(), run.glow),
                _ => continue,
            };
            assert!(color[1] + color[2] + glow == 0.0, "after {step}: {item:?}");
        }
        assert!(
            rig.audio()
                .iter()
                .all(|command| !matches!(command, Command::Play(sound) if *sound != Sound::HURT))
        );
    }
    screens.dedup();
    assert_eq!(screens.len(), 11);
}
