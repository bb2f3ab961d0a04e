//! The engine's screens by keys, pointer and gamepad, and a game's own menu.

use crate::formats::arcade;
use crate::probe::*;
use crate::rig::*;
use hotarubi_core::Language;
use hotarubi_core::host::Command;
use hotarubi_core::host::PointerPhase::{Cancel, Down, Move, Up};
use hotarubi_core::prelude::*;
use hotarubi_shell::{Request, Screen, System};

fn title() -> Rig {
    Rig::visit(&Disk::default())
}

#[test]
fn keys_reach_every_screen() {
    let mut rig = arcade(&Disk::default());
    for (keys, screen) in [
        (&[Key::Down, Key::Enter][..], Screen::Title),
        (&[Key::Space], Screen::Playing),
        (&[Key::P], Screen::Paused),
        (&[Key::S, Key::S, Key::Enter], Screen::Settings),
        (&[Key::Up, Key::Enter], Screen::Controls),
        (&[Key::Escape], Screen::Settings),
        (&[Key::Escape], Screen::Paused),
        (&[Key::Enter], Screen::Playing),
        (&[Key::L], Screen::Finished),
        (&[Key::R], Screen::Playing),
        (&[Key::L], Screen::Finished),
        (&[Key::Escape], Screen::Title),
        (&[Key::Escape], Screen::Lobby),
    ] {
        rig.taps(keys);
        rig.frames(60);
        assert_eq!(rig.shell.screen(), screen, "after {keys:?}");
    }
    assert_eq!(rig.shell.last_game(), Some(1));
}

#[test]
fn a_gamepad_reaches_every_screen() {
    let mut rig = arcade(&Disk::default());
    for (buttons, screen) in [
        (&[Button::South][..], Screen::Title),
        (&[Button::Start], Screen::Playing),
        (&[Button::Start], Screen::Paused),
        (&[Button::Down, Button::Down, Button::South], Screen::Settings),
        (&[Button::Up, Button::South], Screen::Controls),
        (&[Button::East, Button::East, Button::East], Screen::Playing),
        (&[Button::Select], Screen::Finished),
        (&[Button::North], Screen::Playing),
        (&[Button::Select], Screen::Finished),
        (&[Button::East, Button::East], Screen::Lobby),
    ] {
        rig.buttons(buttons);
        rig.frames(60);
        assert_eq!(rig.shell.screen(), screen, "after {buttons:?}");
    }
    rig.pad(0, &[], Vec2::Y);
    rig.pad(0, &[Button::South], Vec2::Y);
    assert_eq!(rig.shell.game(), Some(1));
}

#[test]
fn a_finger_reaches_every_screen_in_either_layout() {
    for (width, height, pause) in [(1280.0, 720.0, (37.0, 37.0)), (390.0, 844.0, (20.0, 96.0))] {
        let mut rig = arcade(&Disk::default());
        rig.resize(width, height);
        for (label, screen) in [
            ("probe", Screen::Title),
            ("SETTINGS", Screen::Settings),
            ("BACK", Screen::Title),
            ("PLAY", Screen::Playing),
            ("", Screen::Paused),
            ("RESUME", Screen::Playing),
            ("", Screen::Paused),
            ("ALL GAMES", Screen::Lobby),
        ] {
            let at = if label.is_empty() { pause.into() } else { rig.find(label) };
            rig.finger(1, Down, at.x, at.y);
            rig.finger(1, Up, at.x, at.y);
            assert_eq!(rig.shell.screen(), screen, "after {label:?} at {width} px");
        }
    }
}

#[test]
fn a_click_must_start_and_end_on_one_button_and_hovering_moves_the_focus() {
    let mut rig = title();
    let (play, settings) = (rig.find("PLAY"), rig.find("SETTINGS"));
    for (from, end, to) in [(play, Up, settings), (Vec2::ZERO, Up, play), (play, Cancel, play)] {
        rig.mouse(Down, from);
        rig.mouse(end, to);
        assert_eq!(rig.shell.screen(), Screen::Title);
    }
    rig.mouse(Move, settings);
    rig.tap(Key::Enter);
    assert_eq!(rig.shell.screen(), Screen::Settings);
}

#[test]
fn going_up_passes_the_corner_buttons_and_wraps_to_the_bottom() {
    let mut rig = title();
    rig.taps(&[Key::Up, Key::Right, Key::Enter]);
    assert_eq!(rig.shell.take_requests(), [Request::ToggleFullScreen]);
    rig.taps(&[Key::Up, Key::Enter]);
    assert_eq!(rig.shell.screen(), Screen::Settings);
}

#[test]
fn the_result_shows_the_report_and_ignores_keys_mashed_at_the_end() {
    let mut rig = Rig::probing(config());
    rig.taps(&[Key::Z, Key::V]);
    rig.frames(2);
    rig.taps(&[Key::Enter, Key::Escape]);
    rig.frames(60);
    assert!(["VICTORY", "10", "Coins", "1,000"].iter().all(|text| rig.shows(text)));
    rig.tap(Key::Enter);
    assert_eq!((rig.shell.screen(), rig.shell.run().score()), (Screen::Playing, 0));
}

#[test]
fn retry_is_one_key_at_once_with_a_new_seed() {
    let mut rig = Rig::probing(config());
    let [first, second] = [(); 2].map(|()| {
        rig.tap(Key::L);
        rig.frames(1);
        let trail = rig.probe().trail;
        rig.tap(Key::R);
        assert_eq!(rig.shell.screen(), Screen::Playing);
        trail
    });
    assert_ne!(first, second);
}

#[test]
fn a_game_that_binds_a_shortcut_s_key_keeps_it_until_its_result_shows() {
    const GREEDY: &[Action] = &[FIRE.keys(&[Key::P, Key::R]).buttons(&[Button::North])];
    let mut rig = Rig::probing(config().actions(GREEDY));
    rig.tap(Key::P);
    assert_eq!((rig.tick().presses, rig.shell.screen()), (vec![FIRE], Screen::Playing));
    rig.taps(&[Key::Escape, Key::R]);
    assert_eq!(rig.shell.screen(), Screen::Paused);
    rig.taps(&[Key::Escape, Key::L]);
    rig.frames(2);
    rig.tap(Key::R);
    rig.buttons(&[Button::North]);
    assert_eq!(rig.shell.screen(), Screen::Finished);
    rig.frames(60);
    rig.buttons(&[Button::North]);
    assert_eq!(rig.shell.screen(), Screen::Playing);
}

#[test]
fn the_title_shows_the_controls_of_the_device_in_use() {
    let mut rig = title();
    let shown = |rig: &mut Rig| ["Esc", "Start", "Drag anywhere"].map(|hint| rig.shows(hint));
    assert_eq!(shown(&mut rig), [true, false, false]);
    rig.buttons(&[Button::LeftBumper]);
    assert_eq!(shown(&mut rig), [false, true, false]);
    rig.finger(1, Down, 5.0, 300.0);
    assert_eq!(shown(&mut rig), [false, false, true]);
}

#[test]
fn settings_last_and_are_shared_by_all_games() {
    let disk = Disk::default();
    let mut rig = Rig::visit(&disk);
    rig.click("SETTINGS");
    rig.taps(&[Key::Right; 5]);
    rig.taps(&[Key::Down, Key::Left, Key::Left]);
    rig.click("Language / 言語");
    assert!(rig.shows("設定"));
    let mut other = Rig::new(probe(config_named("other")), &disk);
    assert_eq!(other.audio(), [Command::Volume { effects: 1.0, music: 0.25 }]);
    assert!(other.shows("プレイ"));
    other.tap(Key::M);
    assert_eq!(Rig::visit(&disk).audio(), [Command::Volume { effects: 0.0, music: 0.0 }]);
}

#[test]
fn the_language_is_the_system_s_by_default() {
    let tags = ["ja", "ja-JP", "JA_jp.UTF-8", "en-GB", "jam", ""].map(|tag| Language::from_tag(tag).tag());
    assert_eq!(tags, ["ja", "ja", "ja", "en", "en", "en"]);
    let system = System { languages: "ja".into(), ..System::default() };
    assert!(Rig::on(system, probe(config()), &Disk::default()).shows("プレイ"));
}

#[test]
fn a_page_that_lists_the_games_itself_keeps_its_keys() {
    let mut rig = arcade(&Disk::default());
    rig.shell.hide_lobby_menu();
    rig.tap(Key::Enter);
    assert_eq!((rig.shell.screen(), rig.shell.uses_key(Key::W), rig.texts()), (Screen::Lobby, false, vec![]));
    rig.shell.open_game(0);
    assert!(rig.shell.uses_key(Key::Z) && !rig.shell.uses_key(Key::K));
}

#[test]
fn the_next_game_is_drawn_in_the_last_one_s_memory_and_has_none_of_its_recording() {
    let mut rig = arcade(&Disk::default());
    let buffers = |rig: &Rig| {
        let list = rig.shell.picture();
        (list.sprites.as_ptr(), list.agents.as_ptr(), list.space.joints.as_ptr())
    };
    rig.shell.open_game(0);
    rig.tap(Key::Enter);
    rig.frames(70);
    let (before, witness) = (buffers(&rig), rig.shell.witness());
    assert!(witness.recording().is_some());
    rig.shell.open_lobby();
    assert_eq!((buffers(&rig), witness.recording()), (before, None));
}

#[test]
fn a_game_s_own_row_of_cards_is_chosen_by_keys_or_a_click() {
    let cards = [200.0, 480.0, 760.0].map(|x| Rect::new(vec2(x, 270.0), vec2(240.0, 300.0)));
    let update = move |(menu, chosen): &mut (Menu, Vec<u32>), tick: &mut Tick| {
        chosen.extend(menu.update(tick, &cards).map(|card| card as u32));
        assert_eq!(Menu::default().update(tick, &[]), None);
    };
    let mut run = start(&stage(Config::new("cards"), update, |_, _| {}));
    // Each within one tick: a press off the edge or across the row neither moves nor hides the choice.
    for way in [Action::LEFT, Action::RIGHT, Action::UP, Action::DOWN] {
        run.tap(way);
        run.tap(Action::CONFIRM);
        run.step();
    }
    run.click(vec2(760.0, 200.0));
    run.step();
    assert_eq!(run.game::<Stage<(Menu, Vec<u32>)>>().state.1, [0, 1, 1, 1, 2]);
}

#[test]
fn a_monkey_at_every_device_breaks_nothing_and_its_runs_replay() {
    use Key::{A, B, D, Enter, Escape, L, M, P, R, S, W, Z};
    const KEYS: [Key; 14] = [Enter, Enter, Escape, W, S, S, A, D, Z, B, L, R, M, P];
    const BUTTONS: [Button; 5] = [Button::South, Button::East, Button::Start, Button::Down, Button::West];
    let (mut rig, mut rng, mut screens) = (arcade(&Disk::default()), Rng::new(1), Vec::new());
    for _ in 0..60_000 {
        let (pick, at) = (rng.below(70) as usize, vec2(rng.range(0.0..960.0), rng.range(0.0..540.0)));
        let phase = [Down, Move, Up, Cancel][pick % 4];
        match rng.below(40) {
            0 => rig.resize(at.x, at.y),
            1 if pick < 10 => rig.shell.open_settings(),
            1 => rig.shell.lose_focus(),
            2..5 => rig.click_at(at),
            5..9 => rig.finger(rng.below(3).into(), phase, at.x, at.y),
            9..13 => {
                rig.pad(pick % 2, &BUTTONS[pick % 5..][..pick / 50], rng.direction() * rng.range(0.0..0.7))
            }
            13..28 => rig.key(KEYS[pick % 14], rng.chance(0.5)),
            _ => rig.wait(rng.range(0.0..0.1).into()),
        }
        let screen = rig.shell.screen();
        if screens.last() != Some(&screen) {
            screens.push(screen);
            if screen == Screen::Finished && rig.shell.game() == Some(0) {
                let mut run = start(&probe(config()));
                run.replay(rig.shell.run().recording()).unwrap();
                run.steps(u32::MAX);
                assert_eq!(run.game::<Probe>().seen, rig.probe().seen);
            }
        }
    }
    assert!([Screen::Finished, Screen::Controls, Screen::Lobby].iter().all(|it| screens.contains(it)));
    assert_eq!(rig.shell.notice(), None);
}
