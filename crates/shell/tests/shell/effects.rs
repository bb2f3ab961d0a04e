//! Shake, flashes, hit-stop and particles: seen, and never felt by the rules.

use crate::probe::*;
use crate::rig::*;
use hotarubi_core::host::Kind;
use hotarubi_core::prelude::*;
use hotarubi_shell::System;

fn on_first_tick(config: Config, effect: impl Fn(&mut Tick) + 'static) -> Run {
    let mut run = start(&scripted(config, move |tick| _ = (tick.count() == 1).then(|| effect(tick))));
    run.step();
    run
}

fn after(effect: impl Fn(&mut Tick) + 'static) -> Run {
    on_first_tick(Config::new("effects"), effect)
}

const CALM: System = System {
    lacks_full_screen: false,
    languages: String::new(),
    reduced_motion: true,
    is_touch: false,
    entropy: 0,
};

fn riot(tick: &mut Tick) {
    tick.shake(0.5);
    tick.flash_screen(WHITE);
    tick.hit_stop(0.05);
    tick.burst(vec2(300.0, 300.0), Burst::sparks(50, GOLD));
    tick.ripple(vec2(300.0, 300.0), 80.0, CYAN);
    tick.float_number(vec2(300.0, 300.0), 12, RED);
    tick.play(Sound::HIT);
    tick.sustain(0, Sound::HUM);
}

#[test]
fn trauma_sums_to_at_most_one_and_decays_by_1_8_a_second() {
    assert_near(after(|tick| (0..5).for_each(|_| tick.shake(0.04))).trauma(), 0.2, 1e-6);
    let mut run = after(|tick| (0..100).for_each(|_| tick.shake(0.15)));
    assert_eq!(run.trauma(), 1.0);
    run.steps(20);
    assert_near(run.trauma(), 0.4, 1e-5);
    run.steps(14);
    assert_eq!(run.trauma(), 0.0);
}

#[test]
fn small_hits_stop_at_their_limit_and_nonsense_adds_nothing() {
    assert_eq!(after(|tick| (0..100).for_each(|_| tick.shake_up_to(0.04, 0.3))).trauma(), 0.3);
    let run = after(|tick| {
        [0.8, f32::NAN, -5.0].into_iter().for_each(|trauma| tick.shake(trauma));
        tick.shake_up_to(0.04, 0.3);
    });
    assert_eq!(run.trauma(), 0.8);
}

#[test]
fn the_shake_is_trauma_squared_times_18_around_the_camera() {
    let draw = |_: &(), frame: &mut Frame| frame.camera(Camera::new(vec2(5000.0, 70.0), 0.5));
    let mut run = start(&stage(Config::new("shake"), |_, tick| tick.shake_up_to(1.0, 0.5), draw));
    let (mut frame, mut total) = (run.frame(), Vec2::ZERO);
    for _ in 0..600 {
        run.step();
        run.draw(&mut frame, 0.3);
        assert_near(frame.list().shake.length(), 4.5, 1e-4);
        assert_eq!(frame.list().camera, (vec2(5000.0, 70.0), 0.5));
        total += frame.list().shake;
    }
    assert!(total.length() / 600.0 < 0.5, "it leans toward {total}");
}

#[test]
fn a_hit_flash_is_pure_white_and_gone_in_80_ms() {
    let update = |flash: &mut Flash, tick: &mut Tick| _ = (tick.count() == 3).then(|| flash.start(tick));
    let draw = |flash: &Flash, frame: &mut Frame| {
        let amount = frame.now(*flash);
        frame.circle(Vec2::ZERO, 5.0, Color::hex(0xff0000)).flash(amount);
    };
    let mut run = start(&stage(Config::new("flash"), update, draw));
    // 40 ms is 2.4 ticks.
    for (steps, blend, green) in [(2, 1.0, 0.0), (1, 0.0, 1.0), (0, 1.0, 1.0), (3, 0.4, 0.5), (2, 0.8, 0.0)] {
        run.steps(steps);
        assert_near(shapes(picture(&run, blend).list())[0].color[1], green, 1e-5);
    }
}

#[test]
fn hit_stop_freezes_the_picture_and_never_the_rules() {
    let stop = |tick: &mut Tick| tick.hit_stop(if tick.count() == 3 { 0.05 } else { 0.0 });
    let mut rig = Rig::playing(scripted(Config::new("stop"), stop));
    for (tick, shown) in (1..).zip([1, 2, 3, 3, 3, 6, 7]) {
        rig.frames(1);
        assert_eq!((rig.shell.run().ticks(), rig.texts()), (tick, vec![format!("tick {shown}")]));
    }
}

#[test]
fn endless_hit_stops_never_freeze_the_picture_for_good() {
    for (seconds, ticks_a_frame) in [(1e9, 1), (4.0 * DT, 3), (4.0 * DT, 6), (0.1, 4)] {
        let mut rig = Rig::playing(scripted(Config::new("stop"), move |tick| tick.hit_stop(seconds)));
        for _ in 0..10 {
            let before = rig.texts();
            (0..24 / ticks_a_frame).for_each(|_| rig.wait(f64::from(ticks_a_frame) / 60.0));
            assert_ne!(rig.texts(), before, "with stops of {seconds} s and {ticks_a_frame} ticks a frame");
        }
    }
}

#[test]
fn the_screen_never_flashes_more_than_three_times_a_second() {
    let mut rig = Rig::playing(scripted(Config::new("strobe"), |tick| tick.flash_screen(WHITE)));
    let mut brightness = vec![0.0];
    for _ in 0..300 {
        rig.frames(1);
        brightness.push(rig.shell.picture().flash.to_array()[3]);
    }
    let rises = |second: &[f32]| second.windows(2).filter(|pair| pair[1] > pair[0]).count();
    assert_eq!(brightness.windows(62).map(rises).max(), Some(3));
}

#[test]
fn reduced_motion_stills_shake_flashes_and_the_title_until_the_player_says_otherwise() {
    let mut rig = Rig::on(CALM, scripted(Config::new("calm"), riot), &Disk::default());
    rig.frames(5);
    let still = (rig.texts(), shapes(rig.shell.picture()));
    rig.wait(0.104);
    assert_eq!((rig.texts(), shapes(rig.shell.picture())), still);

    rig.tap(Key::Enter);
    rig.frames(1);
    let list = rig.shell.picture();
    assert_eq!((list.shake, list.flash.to_array()[3], list.hit_flash), (Vec2::ZERO, 0.0, 0.25));

    rig.tap(Key::Escape);
    rig.click("SETTINGS");
    rig.taps(&[Key::Down, Key::Down, Key::Right, Key::Down, Key::Right, Key::Escape, Key::Escape]);
    rig.frames(1);
    let list = rig.shell.picture();
    assert_near(list.shake.length(), 1.8 * rig.shell.run().trauma() * rig.shell.run().trauma(), 1e-4);
    assert!(list.flash.to_array()[3] > 0.0 && list.hit_flash == 1.0);
}

#[test]
fn with_reduced_motion_a_demo_that_ends_early_does_not_flicker() {
    let lose_soon = |_: &mut Setup| Quitter(0);
    let mut rig = Rig::on(CALM, Cartridge::new(Config::new("quitter"), lose_soon), &Disk::default());
    for _ in 0..5 {
        rig.frames(1);
        assert_eq!(rig.shell.run().ticks(), 20);
    }
}

#[derive(Checksum)]
struct Quitter(u32);

impl Game for Quitter {
    fn update(&mut self, _: &mut Tick) {
        self.0 += 1;
    }

    fn draw(&self, _: &mut Frame) {}

    fn outcome(&self) -> Outcome {
        if self.0 < 20 { Outcome::Playing } else { Outcome::Lost }
    }
}

#[test]
fn particles_fly_out_and_die() {
    let at = vec2(400.0, 300.0);
    let mut run = after(move |tick| {
        tick.burst(at, Burst::embers(30, GOLD).toward(Vec2::X, 1.0).speed(200.0).life(1.0));
        tick.ripple(at, 50.0, CYAN);
        tick.float_number(at, 150, RED);
    });
    run.steps(15);
    let frame = picture(&run, 1.0);
    let (waves, embers): (Vec<_>, Vec<_>) = shapes(frame.list())
        .into_iter()
        .partition(|shape: &hotarubi_core::host::Instance| shape.kind as u8 == Kind::Shockwave as u8);
    assert_eq!((waves.len(), embers.len(), frame.list().texts().last()), (1, 30, Some("150")));
    let offsets = embers.iter().map(|ember| Vec2::from(ember.center) - at);
    assert!(
        offsets.into_iter().all(|way| (8.0..54.0).contains(&way.length()) && way.to_angle().abs() <= 0.501)
    );
    run.steps(45);
    assert_eq!(picture(&run, 1.0).list().items().count(), 1);
}

#[test]
fn a_full_particle_pool_drops_the_oldest() {
    for (capacity, expected) in [(0, (0, 0)), (100, (70, 30))] {
        let run = on_first_tick(Config::new("full").max_particles(capacity), |tick| {
            tick.burst(Vec2::ONE, Burst::embers(u32::MAX, RED));
            tick.burst(Vec2::ONE, Burst::embers(30, SKY));
        });
        let embers = shapes(picture(&run, 0.0).list());
        let count = |color: Color| embers.iter().filter(|ember| ember.color == color.to_array()).count();
        assert_eq!((count(RED), count(SKY)), expected);
    }
}

#[test]
fn particles_made_of_nonsense_are_not_drawn() {
    let run = after(|tick| {
        let sparks = Burst::sparks(5, RED);
        [sparks.life(0.0), sparks.life(-1.0), sparks.speed(f32::NAN), sparks.size(f32::NAN)]
            .into_iter()
            .for_each(|burst| tick.burst(Vec2::ONE, burst));
        tick.burst(Vec2::NAN, sparks);
        tick.ripple(Vec2::ONE, f32::NAN, RED);
    });
    assert_eq!(shapes(picture(&run, 0.5).list()), []);
}

#[test]
fn the_checksum_is_the_same_with_effects_and_sound_on_or_off() {
    let play = |has_effects: bool, system: System| {
        let update = move |(total, flash): &mut (u64, Flash), tick: &mut Tick| {
            if has_effects {
                flash.start(tick);
                riot(tick);
            }
            *total ^= tick.rng.bits();
        };
        let mut rig =
            Rig::on(system.clone(), stage(Config::new("same"), update, |_, _| {}), &Disk::default());
        rig.taps(if system.reduced_motion { &[Key::M, Key::Enter] } else { &[Key::Enter] });
        rig.frames(90);
        (rig.shell.run().ticks(), rig.shell.run().checksum())
    };
    assert_eq!([play(true, System::default()), play(true, CALM)], [play(false, System::default()); 2]);
}
