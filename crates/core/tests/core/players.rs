//! Each player's own pointers, screen and dials, and the gestures of strategy games.

use hotarubi_core::prelude::*;
use hotarubi_core::{Drag, Pinch, Restore};

const SPEED: Dial = Dial::new("speed", Phrase::plain("Speed"), 5);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Seen {
    tap: Option<Vec2>,
    drag: Option<Drag>,
    pinch: Option<Pinch>,
    screen: Vec2,
    dial: i16,
    is_holding: bool,
}

#[derive(Default, Checksum, Restore)]
struct Table {
    #[checksum(skip)]
    #[restore(skip)]
    seen: [Seen; 2],
    sum: Vec2,
}

impl Game for Table {
    fn update(&mut self, tick: &mut Tick) {
        for (index, seen) in self.seen.iter_mut().enumerate() {
            let player = tick.input.player(index);
            let (tap, drag, pinch, screen) = (player.tap(), player.drag(), player.pinch(), player.screen());
            *seen = Seen {
                tap,
                drag,
                pinch,
                screen,
                dial: player.dial(SPEED),
                is_holding: player.held(Action::UP),
            };
            let points =
                [tap, drag.map(|drag| drag.from + drag.motion), pinch.map(|pinch| pinch.motion * pinch.zoom)];
            self.sum =
                0.5 * self.sum + points.into_iter().flatten().sum::<Vec2>() + screen * f32::from(seen.dial);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.text(Vec2::ZERO, format_args!("{} {}", frame.player(), frame.is_portrait()));
    }
}

fn start() -> Run {
    let config = Config::new("table").players(2).portrait(540.0, 960.0).dials(&[SPEED]).restore::<Table>();
    Run::new(&Cartridge::new(config, |_| Table::default()), Start::new(1))
}

fn touch(run: &mut Run, fingers: &[[f32; 2]]) -> Seen {
    run.touch(&Vec::from_iter(fingers.iter().copied().map(Vec2::from)));
    run.step();
    run.game::<Table>().seen[0]
}

#[test]
fn a_test_plays_and_draws_as_any_player_and_the_recording_holds_it_all() {
    let mut run = start();
    run.play_as(1);
    run.set_portrait(true);
    run.set_dial(SPEED, 9);
    run.press(Action::UP);
    run.click(vec2(7.0, 8.0));
    run.step();
    let second = Seen {
        tap: Some(vec2(7.0, 8.0)),
        screen: vec2(540.0, 960.0),
        dial: 9,
        is_holding: true,
        ..Seen::default()
    };
    assert_eq!(
        run.game::<Table>().seen,
        [Seen { screen: vec2(960.0, 540.0), dial: 5, ..Seen::default() }, second]
    );
    let mut frame = run.frame();
    for (player, text) in [(1, "1 true"), (0, "0 false")] {
        run.play_as(player);
        run.draw(&mut frame, 1.0);
        assert_eq!(Vec::from_iter(frame.list().texts()), [text]);
    }
    let mut again = start();
    again.replay(hotarubi_core::Recording::from_bytes(&run.recording().to_bytes()).unwrap()).unwrap();
    again.step();
    assert_eq!(again.game::<Table>().seen, run.game::<Table>().seen);
}

#[test]
fn a_finger_is_a_tap_until_it_has_moved_and_then_a_drag() {
    let mut run = start();
    touch(&mut run, &[[100.0, 100.0]]);
    assert_eq!(touch(&mut run, &[[108.0, 100.0]]).drag, None);
    assert_eq!(touch(&mut run, &[]).tap, Some(vec2(108.0, 100.0)));

    touch(&mut run, &[[100.0, 100.0]]);
    touch(&mut run, &[[150.0, 100.0]]);
    let back = touch(&mut run, &[[102.0, 101.0]]).drag.unwrap();
    assert_eq!(
        (back.from, back.to, back.motion, back.is_done),
        (vec2(100.0, 100.0), vec2(102.0, 101.0), vec2(-48.0, 1.0), false)
    );
    let lifted = touch(&mut run, &[]);
    assert_eq!((lifted.tap, lifted.drag.map(|drag| drag.is_done)), (None, Some(true)));
    assert_eq!(touch(&mut run, &[]).drag, None);
}

#[test]
fn two_fingers_keep_the_world_under_them_and_are_no_tap_or_drag() {
    let (mut run, screen, before) = (start(), vec2(960.0, 540.0), Camera::new(vec2(50.0, -20.0), 1.0));
    touch(&mut run, &[[100.0, 100.0]]);
    assert_eq!(touch(&mut run, &[[100.0, 100.0], [200.0, 100.0]]).pinch.unwrap().zoom, 1.0);
    let spread = touch(&mut run, &[[300.0, 200.0], [500.0, 200.0]]);
    let after = before.pinched(spread.pinch.unwrap(), screen, 0.5..=4.0);
    assert_eq!(after.to_world(vec2(500.0, 200.0), screen), before.to_world(vec2(200.0, 100.0), screen));
    assert_eq!(before.pinched(spread.pinch.unwrap(), screen, 0.5..=1.5).zoom, 1.5);
    for seen in [spread, touch(&mut run, &[[340.0, 200.0]]), touch(&mut run, &[])] {
        assert_eq!((seen.tap, seen.drag), (None, None));
    }
}

#[test]
fn the_wheel_zooms_about_the_mouse() {
    let mut run = start();
    run.point(vec2(30.0, 40.0));
    run.scroll(-2);
    let pinch = touch(&mut run, &[]).pinch.unwrap();
    assert_eq!(
        (pinch.center, pinch.motion, (100.0 * pinch.zoom) as u32),
        (vec2(30.0, 40.0), Vec2::ZERO, 132)
    );
    assert_eq!(touch(&mut run, &[]).pinch, None);
}

#[test]
fn a_gesture_goes_on_from_a_snapshot() {
    let (mut run, mut snapshot) = (start(), hotarubi_core::Snapshot::default());
    touch(&mut run, &[[100.0, 100.0]]);
    touch(&mut run, &[[150.0, 100.0]]);
    run.snapshot(&mut snapshot).unwrap();
    let mut other = start();
    other.restore(&snapshot).unwrap();
    assert_eq!(touch(&mut other, &[[104.0, 100.0]]), touch(&mut run, &[[104.0, 100.0]]));
    assert!(other.game::<Table>().seen[0].drag.is_some());
}
