//! Shake, flashes and particles.

use crate::studio::*;
use hotarubi_core::prelude::*;

fn after(effect: impl Fn(&mut Tick) + 'static, draw: fn(&mut Frame)) -> Run {
    let update = move |(): &mut (), tick: &mut Tick| _ = (tick.count() == 1).then(|| effect(tick));
    stage(|| (), update, move |(), frame| draw(frame))
}

#[test]
fn shake_moves_the_scene_by_trauma_squared_times_18_and_not_the_hud() {
    for (trauma, pixels) in [(0.0, 0.0), (0.5, 4.5), (1.0, 18.0)] {
        let scene = after(move |tick| tick.shake(trauma), |frame| _ = frame.circle(MIDDLE, 8.0, WHITE));
        assert_near(shot_at(&scene, 1.0).centroid().distance(MIDDLE), pixels, 0.1);
    }
    let hud = after(
        |tick| tick.shake(1.0),
        |frame| {
            frame.hud();
            frame.circle(MIDDLE, 8.0, WHITE);
        },
    );
    assert_at(shot_at(&hud, 1.0).centroid(), MIDDLE, 0.05);
}

#[test]
fn a_shaken_background_shows_no_gap() {
    const FLAT: Shader =
        Shader::new("flat.wgsl", "fn background(pixel: Pixel) -> vec3f { return vec3f(1.0); }");
    let run = after(|tick| tick.shake(1.0), |frame| frame.background(FLAT, [0.0; 4]));
    assert!(shot_at(&run, 1.0).lights().all(|(_, light)| light > 0.98));
}

#[test]
fn a_shape_s_hit_flash_is_pure_white_and_then_its_own_colour() {
    let draw = |flash: &Flash, frame: &mut Frame| {
        let amount = frame.now(*flash);
        frame.circle(MIDDLE, 20.0, RED).flash(amount);
    };
    let mut run =
        stage(Flash::default, |flash, tick| _ = (tick.count() == 1).then(|| flash.start(tick)), draw);
    shot_at(&run, 1.0).assert_color(160, 90, [255; 3]);
    run.steps(5);
    shot_at(&run, 0.8).assert_color(160, 90, [0xef, 0x44, 0x44]);
}

#[test]
fn a_screen_flash_tints_everything_and_fades() {
    let mut run = after(|tick| tick.flash_screen(PURE_BLUE), |_| {});
    let [first, later, last] = [0, 7, 7].map(|ticks| {
        run.steps(ticks);
        shot_at(&run, 1.0)
    });
    assert_rises(&[last.light(5, 5), later.light(5, 5), first.light(5, 5)], 0.05);
    first.assert_color(300, 170, [0, 0, first.at(5, 5)[2]]);
    assert_eq!(last.area(), 0.0);
}

#[test]
fn particles_spread_and_a_number_rises_and_all_vanish() {
    let effects: [fn(&mut Tick); 4] = [
        |tick| tick.burst(MIDDLE, Burst::sparks(60, GOLD)),
        |tick| tick.burst(MIDDLE, Burst::embers(60, GOLD)),
        |tick| tick.ripple(MIDDLE, 80.0, CYAN),
        |tick| tick.float_number(MIDDLE, 150, GOLD),
    ];
    for effect in effects {
        let mut run = after(effect, |_| {});
        let [early, late, gone] = [2, 10, 60].map(|ticks| {
            run.steps(ticks);
            shot_at(&run, 1.0)
        });
        assert_at(early.ink().center, MIDDLE, 8.0);
        assert!(late.ink().min().y < early.ink().min().y - 4.0);
        assert_eq!(gone.area(), 0.0);
    }
}
