use super::*;
use hotarubi_core::Pointer;

/// An O against the left wall, with these settings in milliseconds.
fn dialled(delay: i16, repeat: i16) -> Run {
    let mut run = staged(&[], piece(Kind::O, 0, -1, 0));
    run.set_dial(SHIFT_DELAY, delay);
    run.set_dial(SHIFT_REPEAT, repeat);
    run
}

fn columns<const TICKS: usize>(run: &mut Run) -> [i32; TICKS] {
    std::array::from_fn(|_| {
        run.step();
        in_play(run).at.x + 1
    })
}

#[test]
fn auto_shift_follows_its_dials() {
    for (delay, repeat, expected) in [
        (100, 50, [1, 1, 1, 1, 1, 1, 2, 2, 2, 3]),
        (50, 100, [1, 1, 1, 2, 2, 2, 2, 2, 2, 3]),
        (50, 10, [1, 1, 1, 2, 3, 5, 7, 8, 8, 8]),
        (100, 0, [1, 1, 1, 1, 1, 1, 8, 8, 8, 8]),
    ] {
        let mut run = dialled(delay, repeat);
        run.press(Action::RIGHT);
        assert_eq!(columns(&mut run), expected);
    }
}

#[test]
fn a_tap_the_other_way_interrupts_auto_shift_but_does_not_cancel_it() {
    let mut run = dialled(100, 50);
    run.press(Action::RIGHT);
    assert_eq!(columns::<10>(&mut run)[9], 3);
    run.press(Action::LEFT);
    assert_eq!(columns(&mut run), [2; 5]);
    run.release(Action::LEFT);
    assert_eq!(columns(&mut run), [2, 2, 3, 3, 3, 4]);
    run.release(Action::RIGHT);
    assert_eq!(columns(&mut run), [4; 9]);
}

#[test]
fn the_charge_carries_over_to_the_next_piece() {
    let mut run = dialled(100, 0);
    run.press(Action::LEFT);
    run.steps(10);
    taps(&mut run, &[HARD_DROP]);
    run.step();
    assert!(in_play(&run).cells().iter().any(|cell| cell.x == 0));
}

#[test]
fn soft_drop_follows_its_dial() {
    for (speed, rows) in [(20, 6), (60, 16)] {
        let mut run = dialled(100, 0);
        run.set_dial(SOFT_DROP_SPEED, speed);
        run.press(SOFT_DROP);
        run.steps(16);
        assert_eq!((in_play(&run).at.y, run.score()), (rows, rows as u64));
    }
}

#[test]
fn a_hard_drop_that_just_misses_its_piece_spares_the_next() {
    for (late_by, pieces) in [(1, 1), (6, 1), (7, 2)] {
        let mut run = staged(&[], piece(Kind::O, 0, -1, 18));
        run.steps(30 + late_by);
        taps(&mut run, &[HARD_DROP]);
        assert_eq!(game(&run).pieces, pieces);
    }
}

#[test]
fn presses_within_one_tick_act_in_order() {
    let mut run = dialled(100, 0);
    run.tap(Action::RIGHT);
    taps(&mut run, &[HARD_DROP]);
    assert!(game(&run).field.is_free(ivec2(0, 19)) && !game(&run).field.is_free(ivec2(2, 19)));
}

/// The cells that a finger moves the piece by, and what it does on lifting, given its motion on each tick.
fn stroke(motions: &[Vec2]) -> (IVec2, Option<Action>) {
    let (mut gesture, mut finger) = (Gesture::default(), Pointer::default());
    (finger.position, finger.held, finger.pressed) = (vec2(200.0, 400.0), true, true);
    let mut cells = gesture.step([finger].into_iter()).0;
    finger.pressed = false;
    for &motion in motions {
        finger.position += motion;
        cells += gesture.step([finger].into_iter()).0;
    }
    (finger.held, finger.released) = (false, true);
    (cells, gesture.step([finger].into_iter()).1)
}

#[test]
fn a_finger_drags_taps_flicks_and_swipes() {
    assert_eq!(stroke(&[vec2(2.0, 1.0); 4]), (IVec2::ZERO, Some(TURN_RIGHT)));
    assert_eq!(stroke(&[vec2(-10.0, 4.0); 10]), (ivec2(-3, 0), None));
    assert_eq!(stroke(&[vec2(1.0, 4.0); 31]), (ivec2(0, 4), None));
    assert_eq!(stroke(&[vec2(12.0, 25.0); 4]), (ivec2(0, 3), Some(HARD_DROP)));
    assert_eq!(stroke(&[vec2(3.0, -20.0); 4]), (IVec2::ZERO, Some(HOLD)));
    assert_eq!(stroke(&[vec2(20.0, 0.0), vec2(-20.0, 0.0)]), (IVec2::ZERO, None));
}

#[test]
fn a_tap_on_the_screen_turns_the_piece() {
    let mut run = staged(&[], piece(Kind::T, 0, 3, 5));
    run.click(vec2(480.0, 270.0));
    run.steps(3);
    assert_eq!(in_play(&run).state, 1);
}
