//! The game inside the engine's menus, with real keys.

use super::*;
use crate::sounds;
use crate::stages::STAGES;
use hotarubi_core::host::{Command, PointerPhase};
use hotarubi_shell::{Catalog, DeviceEvent, Launch, Pad, Screen, Shell, System};
use std::collections::BTreeMap;

struct Visit {
    shell: Shell,
    now: f64,
}

impl Visit {
    fn new(launch: Launch) -> Self {
        let (catalog, launch) =
            (Catalog { games: vec![crate::cartridge()], lobby: None }, Launch { seed: Some(1), ..launch });
        let mut shell = Shell::new(catalog, launch, System::default(), Box::new(BTreeMap::new()));
        shell.resize(vec2(960.0, 540.0));
        shell.advance(0.0);
        Self { shell, now: 0.0 }
    }

    fn playing() -> Self {
        Self::new(Launch { mode: Some("1".into()), ..Launch::default() })
    }

    /// Returns what the synthesiser is told meanwhile.
    fn wait(&mut self, seconds: f64) -> Vec<Command> {
        for _ in 0..(seconds * 20.0).round() as u32 {
            self.now += 0.05;
            self.shell.advance(self.now);
        }
        self.shell.drain_audio().collect()
    }

    fn finish(&mut self) {
        while self.shell.screen() == Screen::Playing {
            self.wait(0.05);
        }
    }

    fn key(&mut self, key: Key, down: bool) {
        self.shell.handle(DeviceEvent::Key { key, down });
    }

    fn tap(&mut self, key: Key) {
        [true, false].into_iter().for_each(|down| self.key(key, down));
    }

    fn places(&self) -> Vec<[[f32; 4]; 3]> {
        self.shell.picture().space.solids.iter().map(|solid| solid.instance.rows).collect()
    }

    fn assert_frozen_but_alive(&mut self) {
        let (sum, places) = (game(self.shell.run()).checksum(0), self.places());
        self.wait(0.5);
        assert_eq!(game(self.shell.run()).checksum(0), sum);
        // The grid is drawn first. The first thing near her depth that is turned is her broom.
        assert_ne!(places[0], self.places()[0]);
        let is_hers = |rows: &[[f32; 4]; 3]| rows[2][3].abs() < 7.0 && rows[0][1] != 0.0;
        assert_ne!(places.into_iter().find(is_hers), self.places().into_iter().find(is_hers));
    }
}

#[test]
fn outside_play_the_rules_freeze_while_the_grid_and_the_witch_move() {
    let mut visit = Visit::new(Launch::default());
    visit.assert_frozen_but_alive();
    visit.tap(Key::Enter);
    visit.finish();
    visit.wait(3.0);
    visit.assert_frozen_but_alive();
}

#[test]
fn enter_plays_again_with_empty_pools_within_a_second_of_either_ending() {
    for (bot, heading, next_stage) in [(false, "GAME OVER", 0), (true, "MISSION_CLEAR", 1)] {
        let mut visit = Visit::new(Launch { bot, mode: Some("1".into()), ..Launch::default() });
        visit.finish();
        visit.wait(0.95);
        assert!(visit.shell.picture().texts().any(|text| text == heading), "{heading}");
        visit.tap(Key::Enter);
        let run = visit.shell.run();
        assert_eq!((visit.shell.screen(), state(run).stage, run.score()), (Screen::Playing, next_stage, 0));
        assert!(game(run).hazards.iter().count() == 0 && shots(run).is_empty() && state(run).boss.is_none());
    }
}

#[test]
fn the_ambient_title_cuts_to_techno() {
    let mut visit = Visit::new(Launch::default());
    assert!(
        visit
            .wait(0.1)
            .iter()
            .any(|it| matches!(it, Command::Music { track, .. } if *track == Some(sounds::TITLE)))
    );
    visit.tap(Key::Enter);
    assert!(visit.wait(0.1).contains(&Command::Music { track: Some(STAGES[0].music), fade: 0.0 }));
}

#[test]
fn the_shield_hums_only_while_it_is_up() {
    let (mut visit, (channel, sound)) = (Visit::playing(), sounds::SHIELD_HUM);
    let (start, stop) =
        (Command::StartLoop { id: channel as u32, sound }, Command::StopLoop { id: channel as u32 });
    let hums = |commands: Vec<Command>| {
        commands.into_iter().filter(|it| [start, stop].contains(it)).collect::<Vec<_>>()
    };
    assert_eq!(hums(visit.wait(0.3)), []);
    visit.key(Key::ShiftLeft, true);
    assert_eq!(hums(visit.wait(2.0)), [start]);
    assert_eq!(hums(visit.wait(1.0)), [stop]);
}

#[test]
fn every_device_moves_fires_and_shields() {
    let key = |key| move |down| DeviceEvent::Key { key, down };
    let button = |button: Button| {
        move |down: bool| DeviceEvent::Pad {
            slot: 0,
            pad: Pad { buttons: u32::from(down) << button as u32, stick: Vec2::ZERO },
        }
    };
    let touch = |at| {
        move |down| DeviceEvent::Pointer {
            finger: Some(1),
            phase: if down { PointerPhase::Down } else { PointerPhase::Up },
            at,
        }
    };
    let drag = |down| {
        if down {
            touch(vec2(100.0, 300.0))(true)
        } else {
            DeviceEvent::Pointer { finger: Some(1), phase: PointerPhase::Move, at: vec2(200.0, 300.0) }
        }
    };
    let devices: [[&dyn Fn(bool) -> DeviceEvent; 3]; 4] = [
        [&key(Key::Space), &key(Key::ShiftLeft), &key(Key::D)],
        [&key(Key::Z), &key(Key::X), &key(Key::Right)],
        [&button(Button::South), &button(Button::West), &button(Button::Right)],
        [&touch(vec2(870.0, 440.0)), &touch(vec2(760.0, 475.0)), &drag],
    ];
    for device in devices {
        let mut visit = Visit::playing();
        let [_, shielded, _] = device.map(|event| {
            let states = [true, false].map(|down| {
                visit.shell.handle(event(down));
                visit.wait(0.1);
                state(visit.shell.run()).player.shield.is_up()
            });
            states == [true, false]
        });
        let run = visit.shell.run();
        assert!(shielded && shots(run) == [Weapon::Ring] && state(run).player.at.x > 0.3);
    }
}
