//! Fingers as a stick, as swipes and as buttons.

use crate::probe::*;
use crate::rig::*;
use hotarubi_core::host::PointerPhase::{Cancel, Down, Move, Up};
use hotarubi_core::prelude::*;

fn with_button() -> Config {
    config().touch_button(FIRE, "F", vec2(850.0, 450.0), vec2(450.0, 850.0))
}

#[test]
fn the_stick_appears_under_the_first_finger_and_trails_it() {
    let mut rig = Rig::probing(config());
    rig.finger(7, Down, 200.0, 300.0);
    assert_eq!(rig.tick().stick, Vec2::ZERO);
    rig.finger(7, Move, 500.0, 300.0);
    assert_eq!(rig.tick().stick, Vec2::X);
    rig.finger(7, Move, 400.0, 300.0);
    assert_eq!(rig.tick().stick, Vec2::NEG_X);
    rig.finger(7, Up, 400.0, 300.0);
    assert_eq!(rig.tick().stick, Vec2::ZERO);
}

#[test]
fn other_fingers_press_buttons_and_point_without_disturbing_the_stick() {
    let mut rig = Rig::probing(with_button());
    rig.finger(1, Down, 200.0, 300.0);
    rig.finger(1, Move, 200.0, 200.0);
    rig.finger(2, Down, 860.0, 440.0);
    rig.finger(3, Down, 500.0, 100.0);
    rig.finger(3, Move, 700.0, 100.0);
    let seen = rig.tick();
    assert_eq!((seen.stick, seen.presses), (Vec2::NEG_Y, vec![Action::UP, FIRE]));
    let places: Vec<_> = seen.pointers.iter().map(|pointer| pointer.position).collect();
    assert_eq!(places, [vec2(200.0, 200.0), vec2(700.0, 100.0)]);
    rig.finger(2, Up, 860.0, 440.0);
    rig.finger(3, Up, 700.0, 100.0);
    let seen = rig.tick();
    assert_eq!((seen.stick, seen.released), (Vec2::NEG_Y, vec![FIRE]));
}

#[test]
fn a_button_moves_with_the_layout() {
    let mut rig = Rig::probing(with_button());
    rig.resize(270.0, 480.0);
    rig.finger(1, Down, 225.0, 425.0);
    assert_eq!(rig.tick().presses, [FIRE]);
    assert!(rig.shows("F"));
}

#[test]
fn the_stick_works_in_a_margin() {
    let mut rig = Rig::probing(config());
    rig.resize(1400.0, 540.0);
    rig.finger(1, Down, 30.0, 300.0);
    rig.finger(1, Move, 30.0, 400.0);
    assert_eq!(rig.tick().stick, Vec2::Y);
}

#[test]
fn a_finger_that_turns_without_lifting_swipes_twice() {
    let mut rig = Rig::probing(config().touch(Touch::Swipe));
    rig.finger(1, Down, 300.0, 300.0);
    rig.finger(1, Move, 305.0, 290.0);
    assert_eq!(rig.tick().presses, []);
    for (x, y) in [(300.0, 260.0), (300.0, 220.0), (260.0, 220.0)] {
        rig.finger(1, Move, x, y);
    }
    assert_eq!(rig.tick().presses, [Action::UP, Action::LEFT]);
}

#[test]
fn a_flick_that_ends_as_the_finger_lifts_is_a_swipe_unless_cancelled() {
    let mut rig = Rig::probing(config().touch(Touch::Swipe));
    for (end, presses) in [(Up, vec![Action::RIGHT]), (Cancel, vec![])] {
        rig.finger(1, Down, 300.0, 300.0);
        rig.finger(1, end, 360.0, 300.0);
        assert_eq!(rig.tick().presses, presses);
        assert_eq!(rig.tick().held, []);
    }
}

#[test]
fn a_thumb_left_resting_does_not_hide_the_other_s_swipe() {
    let mut rig = Rig::probing(config().touch(Touch::Swipe));
    rig.finger(1, Down, 200.0, 300.0);
    rig.finger(1, Move, 260.0, 300.0);
    rig.finger(2, Down, 700.0, 300.0);
    rig.finger(2, Move, 700.0, 360.0);
    rig.finger(2, Up, 700.0, 360.0);
    rig.frames(3);
    assert_eq!(rig.probe().presses(), [Action::RIGHT, Action::DOWN]);
}

#[test]
fn a_cancelled_touch_is_no_release_and_does_not_swallow_the_next() {
    let mut rig = Rig::probing(config().touch(Touch::Pointer));
    rig.finger(1, Down, 300.0, 300.0);
    rig.finger(1, Cancel, 0.0, 0.0);
    rig.finger(2, Down, 400.0, 300.0);
    let seen = [rig.tick(), rig.tick()].map(|seen| seen.pointers[0]);
    let seen = seen.map(|pointer| (pointer.position.x, pointer.pressed, pointer.held, pointer.released));
    assert_eq!(seen, [(300.0, true, false, false), (400.0, true, true, false)]);
}

#[test]
fn fingers_past_the_tenth_and_unknown_ones_are_ignored() {
    let mut rig = Rig::probing(config().touch(Touch::Pointer));
    rig.finger(99, Move, 300.0, 300.0);
    assert_eq!(rig.tick().pointers, []);
    (0..14).for_each(|id| rig.finger(id, Down, 300.0, 300.0));
    assert_eq!(rig.tick().pointers.len(), 10);
}

#[test]
fn a_fast_touch_screen_makes_no_longer_a_recording() {
    let size = |reports_a_tick: u32| {
        let mut rig = Rig::probing(config());
        rig.finger(1, Down, 300.0, 300.0);
        for report in 1..=100 * reports_a_tick {
            let at = 300.0 + 100.0 * Vec2::from_angle(0.2 * report as f32 / reports_a_tick as f32);
            rig.finger(1, Move, at.x, at.y);
            rig.frames(u32::from(report % reports_a_tick == 0));
        }
        rig.shell.run().recording().to_bytes().len()
    };
    assert!(size(8) < size(1) * 5 / 4, "{} against {}", size(8), size(1));
}

#[test]
#[should_panic(expected = "the action \"fire\" is not listed in Config::actions")]
fn a_button_for_an_unlisted_action_is_refused_before_any_touch() {
    probe(Config::new("bare").touch_button(FIRE, "F", Vec2::ZERO, Vec2::ZERO));
}

#[test]
fn the_stick_and_buttons_shrink_with_the_screen() {
    let at = vec2(280.0, 150.0);
    let mut rig = Rig::probing(config().screen(320.0, 180.0).touch_button(FIRE, "F", at, at));
    // On the canvas, which is three times the screen.
    rig.finger(1, Down, 750.0, 450.0);
    rig.finger(1, Move, 702.0, 450.0);
    let seen = rig.tick();
    assert_eq!((seen.stick, seen.presses), (Vec2::NEG_X, vec![Action::LEFT]));
    rig.finger(2, Down, 795.0, 450.0);
    assert_eq!(rig.tick().presses, [FIRE]);
}
