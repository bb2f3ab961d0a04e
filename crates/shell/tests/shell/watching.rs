//! Going back: in a replay, and under F3.

use crate::keep::{self, cartridge};
use crate::rig::*;
use hotarubi_core::host::Command;
use hotarubi_core::prelude::*;
use hotarubi_shell::PointerPhase::{Down, Move, Up};
use hotarubi_shell::Screen;

const LENGTH: u32 = 3_000;

/// A replay at its start, and its checksum after each tick. It fires on tick 310.
fn watching(config: Config) -> (Rig, Vec<u64>) {
    let game = cartridge(config);
    let mut run = Run::new(&game, Start::new(3));
    let mut sums = vec![run.checksum()];
    for tick in 1..=LENGTH {
        run.tilt(Vec2::from_angle(tick as f32));
        if tick == 310 {
            run.tap(crate::probe::FIRE);
        }
        run.step();
        sums.push(run.checksum());
    }
    let mut rig = Rig::new(game, &Disk::default());
    rig.shell.replay(run.recording()).unwrap();
    (rig, sums)
}

fn ticks_in(rig: &mut Rig, frames: u32) -> i64 {
    let before = rig.moment().0;
    rig.frames(frames);
    i64::from(rig.moment().0) - i64::from(before)
}

#[test]
fn keys_and_a_pad_pause_set_the_speed_and_seek() {
    let keys = [Key::Space, Key::Up, Key::Down, Key::Right, Key::Left];
    let buttons = [Button::South, Button::Up, Button::Down, Button::Right, Button::Left];
    for (is_pad, config) in [(false, keep::config()), (true, keep::plain_config())] {
        let (mut rig, sums) = watching(config);
        for (control, expected) in [
            (0, 0),
            (3, 300),
            (3, 300),
            (4, -300),
            (0, 8),
            (1, 16),
            (1, 32),
            (1, 32),
            (2, 16),
            (2, 8),
            (2, 4),
            (2, 2),
        ] {
            if is_pad {
                rig.buttons(&[buttons[control]])
            } else {
                rig.tap(keys[control])
            }
            assert_eq!(ticks_in(&mut rig, 8), expected, "control {control}");
            assert_eq!(rig.moment().1, sums[rig.moment().0 as usize]);
        }
        assert!(rig.shows("×1/4") && rig.shows("0:50") && rig.shows("Seek"));
    }
}

#[test]
fn a_held_key_runs_through_the_replay_and_stops_short_of_its_result() {
    let (mut rig, _) = watching(keep::config());
    rig.tap(Key::Space);
    rig.key(Key::Right, true);
    rig.frames(500);
    rig.key(Key::Right, false);
    assert_eq!((rig.moment().0, ticks_in(&mut rig, 9), rig.shell.screen()), (LENGTH - 1, 0, Screen::Playing));
    rig.tap(Key::Space);
    rig.frames(60);
    rig.updates();
    rig.click("WATCH AGAIN");
    rig.taps(&[Key::Right; 9]);
    rig.frames(1);
    assert!(rig.moment().0 >= 2_700 && rig.updates() < 75, "the snapshots outlast the result");
}

#[test]
fn a_finger_drags_the_bar_and_taps_its_buttons() {
    let (mut rig, sums) = watching(keep::config());
    rig.frames(200);
    assert!(!rig.shows("0:50"), "the bar leaves a replay that is left alone");
    let tap = |rig: &mut Rig, x| [Down, Up].map(|phase| rig.finger(1, phase, x, 458.0));
    tap(&mut rig, 134.0);
    assert_eq!((ticks_in(&mut rig, 40), rig.shows("0:50")), (40, true));
    tap(&mut rig, 134.0);
    assert_eq!(ticks_in(&mut rig, 40), 0);
    rig.finger(1, Down, 472.0, 460.0);
    for (x, tick) in [(472.0, 1_500), (326.0, 750), (5_000.0, LENGTH - 1), (-50.0, 0)] {
        rig.finger(1, Move, x, 300.0);
        rig.frames(1);
        assert_eq!(rig.moment(), (tick, sums[tick as usize]));
    }
    rig.finger(1, Up, -50.0, 300.0);
    tap(&mut rig, 820.0);
    tap(&mut rig, 134.0);
    assert_eq!(ticks_in(&mut rig, 10), 20);
}

#[test]
fn what_is_sought_past_is_silent_and_what_is_watched_again_is_heard() {
    let (mut rig, _) = watching(keep::config());
    let is_heard = |rig: &mut Rig| rig.audio().contains(&Command::Play(Sound::ZAP));
    rig.taps(&[Key::Right, Key::Right]);
    rig.frames(1);
    assert!(!is_heard(&mut rig));
    rig.tap(Key::Left);
    rig.frames(20);
    assert!(is_heard(&mut rig));
}

#[test]
fn f3_steps_back_and_forward_over_the_same_input_and_then_lets_the_run_go_on() {
    for (config, most_updates) in [(keep::config(), 120), (keep::plain_config(), 720)] {
        let disk = Disk::default();
        let mut rig = Rig::new(cartridge(config.clone()), &disk);
        rig.start();
        rig.frames(700);
        let mut moments = vec![rig.moment()];
        for key in [Key::W, Key::B, Key::Z] {
            rig.play(&[key]);
            moments.push(rig.moment());
        }
        rig.taps(&[Key::F7, Key::F3]);
        rig.updates();
        for (key, back_to) in
            [(Key::F7, 2), (Key::F7, 1), (Key::F7, 0), (Key::F8, 1), (Key::F8, 2), (Key::F8, 3), (Key::F7, 2)]
        {
            rig.tap(key);
            rig.frames(2);
            assert_eq!(rig.moment(), moments[back_to]);
            assert!(rig.updates() <= most_updates);
        }
        let data = disk.get("keep/data");
        rig.taps(&[Key::F7, Key::F7]);
        rig.frames(1);
        rig.tap(Key::F4);
        rig.frames(10);
        rig.play(&[Key::Z, Key::Z, Key::L]);
        rig.frames(60);
        assert_eq!((rig.game().score, rig.game().coins, disk.get("keep/data")), (20, 0, data));
        assert!(rig.shows("A slowed run is no best."));
        let mut replay = Run::new(&cartridge(config), Start::new(0));
        replay.replay(rig.shell.last_recording().unwrap()).unwrap();
        replay.steps(9_999);
        assert_eq!((replay.checksum(), replay.diverged_by()), (rig.moment().1, None));
    }
}
