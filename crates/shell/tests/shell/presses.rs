//! Only a press that began on this screen, and was meant for it, acts. A drag is no tap.

use crate::formats::{arcade, stocked};
use crate::probe::*;
use crate::recordings::replay;
use crate::rig::*;
use hotarubi_core::host::PointerPhase::{Down, Move, Up};
use hotarubi_core::prelude::*;
use hotarubi_shell::Screen;

fn tap(rig: &mut Rig, finger: Option<u64>, at: Vec2) {
    match finger {
        None => rig.click_at(at),
        Some(id) => [Down, Up].into_iter().for_each(|phase| rig.finger(id, phase, at.x, at.y)),
    }
}

fn labels(rig: &mut Rig) -> Vec<String> {
    rig.frames(30);
    rig.texts()
}

#[test]
fn a_double_click_on_any_menu_does_what_one_click_does() {
    let screens: [fn(&mut Rig); 6] = [
        |_| {},
        |rig| rig.shell.open_game(0),
        |rig| {
            rig.shell.open_game(0);
            rig.taps(&[Key::Enter, Key::Escape]);
        },
        |rig| {
            rig.shell.open_game(0);
            rig.score(1);
        },
        |rig| {
            rig.shell.open_game(0);
            rig.shell.open_settings();
        },
        |rig| {
            rig.shell.open_game(0);
            rig.shell.open_settings();
            rig.taps(&[Key::Up, Key::Enter]);
        },
    ];
    let mut compared = 0;
    for (size, finger) in
        [(vec2(960.0, 540.0), None), (vec2(390.0, 844.0), Some(1)), (vec2(750.0, 340.0), Some(1))]
    {
        for open in screens {
            let arrive = || {
                let disk = stocked();
                let mut rig = arcade(&disk);
                rig.shell.set_language(hotarubi_core::Language::English);
                rig.resize(size.x, size.y);
                open(&mut rig);
                (rig, disk)
            };
            for label in labels(&mut arrive().0) {
                let after = |clicks: u64| {
                    let (mut rig, disk) = arrive();
                    let (at, before) = (rig.find(&label), rig.shell.screen());
                    tap(&mut rig, finger, at);
                    let has_changed = rig.shell.screen() != before || rig.shows("Press a key or button");
                    rig.frames(12);
                    if clicks == 2 && has_changed {
                        tap(&mut rig, finger.map(|id| id + 1), at + vec2(4.0, -3.0));
                    }
                    let shown = (labels(&mut rig), rig.shell.screen(), rig.shell.take_requests());
                    let was_clicked_in_game =
                        rig.probe().seen.iter().flat_map(|seen| &seen.pointers).any(|it| it.pressed);
                    (has_changed, shown, was_clicked_in_game, disk.files.borrow().clone())
                };
                let once = after(1);
                if once.0 {
                    assert_eq!(after(2), once, "{label} at {size}");
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 80, "{compared}");
}

#[test]
fn a_quick_click_elsewhere_or_a_later_one_in_the_same_place_acts() {
    let mut rig = Rig::visit(&Disk::default());
    rig.click("SETTINGS");
    let (back, controls) = (rig.find("BACK"), rig.find("CONTROLS"));
    rig.click_at(controls);
    let second_back = rig.find("BACK");
    rig.click_at(second_back);
    rig.click_at(controls);
    assert_eq!(rig.shell.screen(), Screen::Controls);
    rig.tap(Key::Escape);
    rig.frames(30);
    rig.click_at(back);
    assert_eq!(rig.shell.screen(), Screen::Title);
}

#[test]
fn a_finger_that_lands_again_at_once_may_still_drag_in_the_game() {
    let mut rig = Rig::visit(&Disk::default());
    let play = rig.find("PLAY");
    tap(&mut rig, Some(1), play);
    rig.finger(2, Down, play.x, play.y);
    rig.finger(2, Move, play.x + 30.0, play.y);
    rig.finger(2, Move, play.x + 90.0, play.y);
    assert_eq!(rig.tick().stick, Vec2::X);
}

#[test]
fn what_is_still_being_tapped_as_a_run_ends_does_nothing_until_it_rests() {
    let taps: [fn(&mut Rig); 4] = [
        |rig| rig.tap(Key::Space),
        |rig| rig.buttons(&[Button::East]),
        |rig| rig.click_at(vec2(480.0, 350.0)),
        |rig| {
            [(1, vec2(400.0, 350.0)), (2, vec2(600.0, 400.0))]
                .into_iter()
                .for_each(|(id, at)| tap(rig, Some(id), at))
        },
    ];
    for press in taps {
        let mut rig = Rig::probing(config());
        for count in 0..20 {
            press(&mut rig);
            if count == 3 {
                rig.tap(Key::L);
            }
            rig.frames(15);
        }
        assert!(rig.shell.screen() == Screen::Finished && rig.shell.run().ticks() > 45);
        rig.frames(40);
        press(&mut rig);
        assert_ne!(rig.shell.screen(), Screen::Finished);
    }
}

#[test]
fn a_drag_within_a_button_is_no_tap() {
    let mut rig = Rig::visit(&Disk::default());
    let play = rig.find("PLAY");
    for (slide, screen) in [(60.0, Screen::Title), (10.0, Screen::Playing)] {
        rig.finger(1, Down, play.x, play.y);
        rig.finger(1, Move, play.x + slide, play.y);
        rig.finger(1, Up, play.x, play.y);
        assert_eq!(rig.shell.screen(), screen);
    }
}

#[test]
fn a_game_s_menu_takes_no_drag_and_starts_no_stick_and_the_run_replays() {
    type Cards = (Menu, Vec<u32>, Vec2);
    let cards = [200.0, 480.0].map(|x| Rect::new(vec2(x, 270.0), vec2(240.0, 300.0)));
    let update = move |(menu, chosen, stick): &mut Cards, tick: &mut Tick| {
        chosen.extend(menu.update(tick, &cards).map(|card| card as u32));
        *stick = tick.input.stick();
    };
    let game = stage(Config::new("cards"), update, |_, _| {});
    let mut rig = Rig::playing(game.clone());
    let mut slide = |from: f32, to: f32| {
        rig.frames(1);
        rig.finger(1, Down, from, 200.0);
        rig.finger(1, Move, to, 200.0);
        rig.frames(1);
        let stick = rig.shell.run().game::<Stage<Cards>>().state.2;
        rig.finger(1, Up, to, 200.0);
        rig.frames(1);
        (stick, rig.shell.run().game::<Stage<Cards>>().state.1.clone())
    };
    assert_eq!(slide(400.0, 500.0), (Vec2::ZERO, vec![]));
    assert_eq!(slide(700.0, 500.0), (Vec2::NEG_X, vec![]));
    assert_eq!(slide(500.0, 505.0), (Vec2::ZERO, vec![1]));
    let again = replay(&game, &rig.shell.last_recording().unwrap().to_bytes()).unwrap();
    assert_eq!((again.diverged_by(), again.checksum()), (None, rig.shell.run().checksum()));
}
