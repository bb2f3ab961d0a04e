//! What the engine's screens show for the arcade's own games.

use hotarubi_core::host::Item;
use hotarubi_core::prelude::*;
use hotarubi_shell::{Catalog, DeviceEvent, Launch, Screen, Shell, System};

struct Visit {
    shell: Shell,
    now: f64,
}

impl Visit {
    fn to(id: &str, launch: Launch) -> Self {
        let games = Vec::from_iter(arcade::games().into_iter().filter(|game| game.id() == id));
        let storage = Box::new(std::collections::BTreeMap::new());
        let launch = Launch { seed: Some(1), ..launch };
        let mut shell = Shell::new(Catalog { games, lobby: None }, launch, System::default(), storage);
        shell.resize(vec2(960.0, 540.0));
        Self { shell, now: 0.0 }
    }

    fn wait(&mut self, tenths: u32) {
        for _ in 0..tenths {
            self.now += 0.1;
            self.shell.advance(self.now);
        }
    }

    fn tap(&mut self, key: Key) {
        [true, false].into_iter().for_each(|down| self.shell.handle(DeviceEvent::Key { key, down }));
        self.wait(2);
    }

    fn shows(&self, words: &str) -> bool {
        self.shell.picture().texts().any(|text| text.contains(words))
    }

    /// The place in the order of drawing, and on the screen, of a text.
    fn find(&self, words: &str) -> (usize, Vec2) {
        let list = self.shell.picture();
        let found = list.items().enumerate().find_map(|(index, (_, item))| match item {
            Item::Text(run) if list.strings[run.bytes.clone()].contains(words) => Some((index, run.at)),
            _ => None,
        });
        found.unwrap()
    }
}

#[test]
fn the_quick_games_count_in_after_a_pause() {
    for id in ["snake", "blocks", "breakout"] {
        let mut visit = Visit::to(id, Launch::default());
        visit.tap(Key::Enter);
        visit.tap(Key::Escape);
        assert_eq!(visit.shows("Mouse"), id == "breakout");
        let ticks = visit.shell.run().ticks();
        visit.tap(Key::Escape);
        visit.wait(8);
        assert_eq!((visit.shell.screen(), visit.shell.run().ticks()), (Screen::Playing, ticks), "{id}");
        visit.wait(4);
        assert!(visit.shell.run().ticks() > ticks, "{id}");
    }
}

#[test]
fn survivor_s_hud_is_legible_and_names_only_keys_that_work() {
    let mut visit = Visit::to("survivor", Launch::default());
    visit.tap(Key::Enter);
    visit.wait(150);
    assert!(visit.shows("LEVEL UP") && visit.shows("Enter"));
    let (kills, at) = visit.find("KILLS");
    let is_plate =
        |item: &Item| matches!(item, Item::Shape(shape) if Vec2::from(shape.center).distance(at) < 20.0);
    assert!(visit.shell.picture().items().skip(kills - 2).take(2).any(|(_, item)| is_plate(item)));
    visit.tap(Key::Escape);
    assert!(visit.shows("PAUSED") && !visit.shows("Zoom"));

    visit.shell.replay(visit.shell.last_recording().unwrap()).unwrap();
    visit.wait(2);
    assert!((60.0..400.0).contains(&visit.find("REPLAY").1.y), "it is clear of the gauges and the icons");
}

#[test]
fn the_duel_s_tutorial_leads_on_to_easy() {
    let mut visit =
        Visit::to("duel", Launch { mode: Some("tutorial".into()), bot: true, ..Launch::default() });
    for _ in 0..120 {
        visit.wait(10);
    }
    assert_eq!(visit.shell.run().outcome(), Outcome::Won);
    assert!(visit.shows("EASY"));
}

#[test]
fn a_siege_s_many_keys_stay_clear_of_its_pause_menu() {
    let mut visit = Visit::to("siege", Launch::default());
    visit.tap(Key::Enter);
    visit.tap(Key::Escape);
    // ALL GAMES follows in the arcade, a row below.
    let row = visit.find("TITLE").1.y - visit.find("SETTINGS").1.y;
    assert!(visit.find("Move").1.y > visit.find("TITLE").1.y + 2.0 * row);
}
