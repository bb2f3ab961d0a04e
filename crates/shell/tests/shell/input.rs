//! Keys, the mouse, gamepads and the bot.

use crate::probe::*;
use crate::rig::*;
use hotarubi_core::prelude::*;
use hotarubi_shell::{PointerPhase, Screen};
use proptest::prelude::*;

const KEYS: [(Key, Action); 4] =
    [(Key::W, Action::UP), (Key::Left, Action::LEFT), (Key::D, Action::RIGHT), (Key::Z, FIRE)];

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_press_reaches_exactly_one_tick_in_order(
        frames in prop::collection::vec((prop::collection::vec((0..4usize, any::<bool>()), 0..8), 0..4u32), 1..30),
    ) {
        let (mut rig, mut is_down, mut made) = (Rig::probing(config()), [false; 4], Vec::new());
        for (events, ticks) in frames {
            for (index, down) in events {
                rig.key(KEYS[index].0, down);
                if !std::mem::replace(&mut is_down[index], down) && down {
                    made.push(KEYS[index].1);
                }
            }
            let before = rig.shell.run().ticks();
            rig.wait(f64::from(ticks) / 60.0);
            prop_assert_eq!(rig.shell.run().ticks(), before + ticks);
        }
        rig.frames(made.len() as u32);
        prop_assert_eq!(rig.probe().presses(), made);
        let held = rig.tick().held;
        prop_assert_eq!(KEYS.map(|(_, action)| held.contains(&action)), is_down);
    }
}

#[test]
fn a_tap_within_a_tick_is_pressed_held_and_released_on_it() {
    let mut rig = Rig::probing(config());
    rig.tap(Key::Z);
    let (first, second) = (rig.tick(), rig.tick());
    assert_eq!([first.presses, first.held, first.released], [[FIRE]; 3]);
    assert_eq!([second.presses, second.held, second.released], [[]; 3]);
}

#[test]
fn auto_repeat_is_never_a_press() {
    let mut rig = Rig::probing(config());
    for _ in 0..10 {
        rig.key(Key::Z, true);
        assert_eq!(rig.tick().held, [FIRE]);
    }
    assert_eq!(rig.probe().presses(), [FIRE]);
}

#[test]
fn keys_down_before_play_are_held_but_not_pressed() {
    let mut rig = Rig::visit(&Disk::default());
    rig.key(Key::Z, true);
    rig.key(Key::Enter, true);
    rig.key(Key::Enter, true);
    let seen = rig.tick();
    assert_eq!((seen.presses, seen.held), (vec![], vec![FIRE]));
}

#[test]
fn an_action_stays_held_until_its_last_key_is_up() {
    let mut rig = Rig::probing(config());
    rig.key(Key::W, true);
    rig.tap(Key::Up);
    rig.frames(1);
    assert_eq!(rig.tick().held, [Action::UP]);
    rig.key(Key::W, false);
    assert_eq!(rig.tick().released, [Action::UP]);
}

#[test]
fn a_second_key_button_or_finger_on_a_held_action_is_a_press() {
    const TWO_KEYS: &[Action] = &[FIRE.keys(&[Key::Z, Key::X])];
    let at = vec2(800.0, 400.0);
    let mut rig = Rig::probing(config().actions(TWO_KEYS).touch_button(FIRE, "F", at, at));
    // The second round only repeats what is already down.
    for phase in [PointerPhase::Down, PointerPhase::Move] {
        rig.key(Key::Z, true);
        rig.key(Key::X, true);
        rig.pad(0, &[Button::West], Vec2::ZERO);
        rig.finger(1, phase, at.x, at.y);
    }
    rig.frames(10);
    assert_eq!(rig.probe().presses(), [FIRE; 4]);
}

#[test]
fn direction_keys_make_a_stick_of_length_one() {
    let mut rig = Rig::probing(config());
    rig.key(Key::D, true);
    assert_eq!(rig.tick().stick, Vec2::X);
    rig.key(Key::W, true);
    assert!(rig.tick().stick.abs_diff_eq(vec2(1.0, -1.0).normalize(), 1e-6));
    rig.key(Key::A, true);
    assert_eq!(rig.tick().stick, Vec2::NEG_Y);
}

#[test]
fn losing_focus_pauses_and_lets_go_of_everything() {
    let mut rig = Rig::probing(config());
    rig.key(Key::Z, true);
    rig.finger(1, PointerPhase::Down, 300.0, 300.0);
    rig.finger(1, PointerPhase::Move, 400.0, 300.0);
    assert_eq!(rig.tick().held, [Action::RIGHT, FIRE]);
    rig.shell.lose_focus();
    rig.wait(100.0);
    assert_eq!((rig.shell.screen(), rig.shell.run().ticks()), (Screen::Paused, 1));
    rig.tap(Key::Escape);
    let seen = rig.tick();
    assert_eq!((seen.held, seen.stick, seen.pointers), (vec![], Vec2::ZERO, vec![]));
}

#[test]
fn a_pause_keeps_the_press_before_it_and_adds_none() {
    let mut rig = Rig::probing(config());
    rig.key(Key::D, true);
    rig.taps(&[Key::Escape, Key::Z]);
    rig.key(Key::D, false);
    rig.tap(Key::Enter);
    assert_eq!(rig.tick().presses, [Action::RIGHT]);
    assert_eq!(rig.tick().held, []);
}

#[test]
fn a_release_that_a_full_queue_dropped_is_sent_with_the_next_event() {
    let mut rig = Rig::probing(config());
    rig.key(Key::D, true);
    (0..2000).for_each(|_| rig.tap(Key::Z));
    rig.key(Key::D, false);
    rig.frames(600);
    rig.mouse(PointerPhase::Move, Vec2::ZERO);
    assert_eq!(rig.tick().held, []);
}

#[test]
fn a_stick_has_a_dead_zone_and_reaches_full_tilt() {
    let mut rig = Rig::probing(config());
    for (tilt, expected) in [(0.15, 0.0), (0.55, 0.5), (0.95, 1.0), (f32::NAN, 0.0), (1e30, 1.0)] {
        rig.pad(0, &[], vec2(0.0, tilt));
        assert_near(rig.tick().stick.y, expected, 0.01);
    }
}

#[test]
fn a_wobbling_or_diagonal_stick_presses_one_direction_once() {
    let mut rig = Rig::probing(config());
    for tilt in [vec2(0.6, 0.0), vec2(0.5, 0.0), vec2(0.6, 0.0), vec2(0.7, 0.72), vec2(0.72, 0.7)] {
        rig.pad(0, &[], tilt);
        assert_eq!(rig.tick().held, [Action::RIGHT]);
    }
    rig.pad(0, &[], Vec2::Y);
    assert_eq!(rig.tick().held, [Action::DOWN]);
    assert_eq!(rig.probe().presses(), [Action::RIGHT, Action::DOWN]);
}

#[test]
fn a_stick_half_let_go_across_a_pause_does_not_stick() {
    let mut rig = Rig::probing(config());
    rig.pad(0, &[], Vec2::X);
    rig.pad(0, &[], Vec2::X * 0.45);
    rig.frames(1);
    rig.taps(&[Key::Escape, Key::Escape]);
    rig.pad(0, &[], Vec2::ZERO);
    let seen = rig.tick();
    assert_eq!((seen.held, seen.stick), (vec![], Vec2::ZERO));
}

#[test]
fn every_gamepad_is_the_lone_player_s_and_two_players_get_one_each() {
    let mut rig = Rig::probing(config());
    rig.pad(2, &[Button::West], Vec2::ZERO);
    assert_eq!(rig.tick().presses, [FIRE]);

    let mut rig = Rig::probing(config().players(2));
    rig.pad(0, &[Button::Up], Vec2::ZERO);
    rig.pad(1, &[Button::West], Vec2::X);
    let seen = rig.tick();
    assert_eq!((seen.presses, seen.stick), (vec![Action::UP], Vec2::NEG_Y));
    assert_eq!(seen.second_player, (vec![Action::RIGHT, FIRE], Vec2::X));
}

#[test]
fn pointers_work_in_the_letterbox_margins() {
    let mut rig = Rig::probing(config());
    rig.resize(2320.0, 1080.0);
    for (canvas, logical) in
        [((200.0, 0.0), (0.0, 0.0)), ((20.0, 541.0), (-90.0, 270.5)), ((2300.0, 8.0), (1050.0, 4.0))]
    {
        rig.mouse(PointerPhase::Move, canvas.into());
        assert_eq!(rig.tick().pointers[0].position, logical.into());
    }
}

#[test]
fn two_clicks_within_a_tick_each_keep_their_place() {
    let mut rig = Rig::probing(config());
    let places = [vec2(100.0, 200.0), vec2(300.0, 400.0)];
    places.iter().for_each(|&at| rig.click_at(at));
    for at in places {
        let pointer = rig.tick().pointers[0];
        assert_eq!(
            (pointer.position, pointer.pressed, pointer.released, pointer.held),
            (at, true, true, false)
        );
    }
    assert_eq!(rig.tick().pointers, []);
}

#[test]
fn the_layout_follows_the_window_if_the_game_has_two() {
    let mut rig = Rig::probing(config());
    assert_eq!(rig.tick().screen, vec2(960.0, 540.0));
    rig.resize(390.0, 844.0);
    assert_eq!(rig.tick().screen, vec2(540.0, 960.0));
    rig.tap(Key::Escape);
    rig.resize(844.0, 390.0);
    rig.tap(Key::Escape);
    assert_eq!(rig.tick().screen, vec2(960.0, 540.0));

    let mut rig = Rig::probing(Config::new("wide").actions(ACTIONS).dials(&[SPEED]));
    rig.resize(390.0, 844.0);
    assert_eq!(rig.tick().screen, vec2(960.0, 540.0));
}

#[test]
fn the_bot_s_input_arrives_after_its_reaction_time() {
    let mut run = Run::new(&probe(config().bot_reaction(0.25)), Start::new(1).bot());
    run.steps(30);
    let seen = &run.game::<Probe>().seen;
    let when = |test: fn(&Seen) -> bool| (0..30).filter(|&tick| test(&seen[tick])).collect::<Vec<_>>();
    assert_eq!(when(|seen| seen.stick != Vec2::ZERO)[0], 15);
    assert_eq!(when(|seen| seen.presses == [BANK] && seen.released == [BANK]), [18]);
    assert_eq!(when(|seen| seen.presses == [FIRE]), [20]);
    assert_eq!(when(|seen| seen.held == [FIRE]), [20, 21, 22]);
}

#[test]
fn a_dial_stays_in_its_range_even_by_default() {
    let mut run = start(&probe(config()));
    run.set_dial(SPEED, 100);
    run.step();
    assert_eq!(run.game::<Probe>().seen[0].speed, 8);

    const HIGH: Dial = Dial::new("high", Phrase::plain(""), 99);
    let read = |value: &mut i16, tick: &mut Tick| *value = tick.input.dial(HIGH);
    let mut run = start(&stage(Config::new("dial").dials(&[HIGH]), read, |_, _| {}));
    run.step();
    assert_eq!(run.game::<Stage<i16>>().state, 10);
}

#[test]
#[should_panic(expected = "the action \"fire\" is not listed in Config::actions")]
fn an_unlisted_action_is_named() {
    start(&scripted(Config::new("bare"), |tick| _ = tick.input.held(FIRE))).step();
}
