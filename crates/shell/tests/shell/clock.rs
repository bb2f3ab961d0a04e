//! Sixty ticks a second on any display, and the pictures between them.

use crate::probe::*;
use crate::rig::*;
use hotarubi_core::host::Quality;
use hotarubi_core::prelude::*;
use hotarubi_shell::{Catalog, Launch, System};

/// A dot that moves a pixel a tick until tick 600.
fn glider() -> Cartridge {
    let update = |x: &mut Smooth<f32>, tick: &mut Tick| {
        if tick.count() <= 600 {
            x.move_by(0.25, tick);
            x.move_by(0.75, tick);
        }
    };
    stage(Config::new("glider"), update, |x, frame| {
        frame.circle(vec2(frame.now(*x), 100.0), 5.0, WHITE);
        frame.text(Vec2::ZERO, format_args!("{:?}", frame.fps()));
    })
}

fn dot(rig: &Rig) -> f32 {
    shapes(rig.shell.picture())[0].center[0]
}

#[test]
fn any_display_gets_sixty_ticks_a_second_and_even_motion() {
    for rate in [12u32, 24, 30, 50, 59, 60, 75, 120, 144, 240, 360] {
        let mut rig = Rig::playing(glider());
        rig.frames(1);
        for _ in 0..5 * rate {
            let before = dot(&rig);
            rig.wait(1.0 / f64::from(rate));
            assert_near(dot(&rig) - before, 60.0 / rate as f32, 1e-3);
        }
        assert_eq!(rig.shell.run().ticks(), 301, "at {rate} Hz");
        assert!(rig.shows(&format!("Some({rate})")));
    }
}

#[test]
fn a_long_frame_runs_six_ticks_and_leaves_no_debt() {
    let mut rig = Rig::playing(glider());
    rig.wait(3600.0);
    assert_eq!(rig.shell.run().ticks(), 6);
    rig.frames(1);
    assert_eq!(rig.shell.run().ticks(), 7);
}

#[test]
fn a_clock_that_jumps_back_runs_nothing_and_carries_on() {
    let mut rig = Rig::playing(glider());
    rig.wait(-50.0);
    rig.shell.advance(f64::NAN);
    rig.wait(0.0);
    assert_eq!(rig.shell.run().ticks(), 0);
    rig.frames(2);
    assert_eq!(rig.shell.run().ticks(), 2);
}

#[test]
fn a_paused_picture_stands_still() {
    let mut rig = Rig::playing(glider());
    rig.frames(10);
    let before = dot(&rig);
    rig.tap(Key::Escape);
    for _ in 0..20 {
        rig.wait(0.007);
        assert_eq!(dot(&rig), before);
    }
}

#[test]
fn a_value_that_was_not_moved_or_that_teleported_is_drawn_still() {
    let mut run = start(&glider());
    let span = |run: &Run| [0.0, 1.0].map(|blend| shapes(picture(run, blend).list())[0].center[0]);
    run.steps(600);
    assert_eq!(span(&run), [599.0, 600.0]);
    run.game_mut::<Stage<Smooth<f32>>>().state.teleport(50.0);
    assert_eq!(span(&run), [50.0, 50.0]);
    run.restart(Start::new(1));
    run.steps(601);
    assert_eq!(span(&run), [600.0, 600.0]);
}

#[test]
fn slow_frames_lower_the_quality_and_leave_the_run_the_same() {
    let play = |frame_seconds| {
        let launch = Launch { seed: Some(3), bot: true, ticks: Some(150), ..Launch::default() };
        let catalog = Catalog { games: vec![probe(config())], lobby: None };
        let (mut rig, mut quality) = (Rig::with(catalog, launch, System::default(), &Disk::default()), None);
        while !rig.shell.is_stopped() {
            quality = Some(rig.shell.quality());
            rig.wait(frame_seconds);
        }
        (quality.unwrap(), rig.shell.run().checksum())
    };
    let mut headless = Run::new(&probe(config()), Start::new(3).bot());
    headless.steps(150);
    let (fast, slow) = (play(1.0 / 144.0), play(0.07));
    assert_eq!(fast, (Quality::FULL, headless.checksum()));
    assert!(slow.0.scale < 1.0 && slow.1 == fast.1);
}
