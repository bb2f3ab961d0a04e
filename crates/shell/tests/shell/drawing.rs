//! What a frame lists.

use crate::probe::*;
use crate::rig::*;
use hotarubi_core::host::{Item, Plane};
use hotarubi_core::prelude::*;

fn drawn(config: Config, draw: impl Fn(&mut Frame) + 'static) -> Frame {
    picture(&start(&stage(config, |(), _| {}, move |(), frame| draw(frame))), 1.0)
}

#[test]
fn things_are_drawn_by_plane_then_layer_then_order() {
    let frame = drawn(Config::new("order"), |frame| {
        frame.hud();
        frame.text(Vec2::ZERO, "hud").layer(i8::MIN);
        frame.camera(Camera::new(Vec2::ZERO, 1.0));
        for (text, layer) in [("front", 5), ("first", 0), ("back", -5), ("second", 0)] {
            frame.text(Vec2::ZERO, text).layer(layer);
        }
    });
    assert_eq!(frame.list().texts().collect::<Vec<_>>(), ["back", "first", "second", "front", "hud"]);
}

#[test]
fn the_camera_moves_and_scales_the_scene_but_not_the_hud() {
    let frame = drawn(Config::new("camera"), |frame| {
        frame.camera(Camera::new(vec2(100.0, 100.0), 2.0));
        frame.circle(vec2(110.0, 100.0), 5.0, RED);
        frame.hud();
        frame.circle(vec2(110.0, 100.0), 5.0, RED);
    });
    let bounds = frame.list().items().map(|(plane, item)| match item {
        Item::Shape(shape) => (plane, shape.center, shape.half_size[0]),
        other => panic!("{other:?}"),
    });
    assert!(bounds.eq([(Plane::Scene, [500.0, 270.0], 10.0), (Plane::Hud, [110.0, 100.0], 5.0)]));
}

#[test]
fn a_full_frame_drops_the_rest_and_unseen_shapes_take_no_room() {
    let frame = drawn(Config::new("full").max_shapes(3), |frame| {
        for (at, radius) in
            [(Vec2::splat(1e6), 5.0), (Vec2::NAN, 5.0), (Vec2::ONE, f32::NAN), (Vec2::ONE, 0.0)]
        {
            frame.circle(at, radius, RED).glow(1.0);
        }
        (0..10).for_each(|x| _ = frame.circle(vec2(x as f32, 0.0), 5.0, RED).glow(x as f32));
    });
    let kept: Vec<_> = shapes(frame.list()).iter().map(|shape| (shape.center[0], shape.glow)).collect();
    assert_eq!(kept, [(0.0, 0.0), (1.0, 1.0), (2.0, 2.0)]);
}

#[test]
fn text_is_cut_at_64_kib_between_characters() {
    let frame = drawn(Config::new("wordy"), |frame| _ = frame.text(Vec2::ZERO, "蛍".repeat(30_000)));
    assert_eq!(frame.list().texts().next().unwrap().len(), 65_535);
}

#[test]
fn menus_are_drawn_over_a_frame_that_the_game_has_filled() {
    let flood =
        |(): &(), frame: &mut Frame| (0..2000).for_each(|_| _ = frame.text(Vec2::ZERO, "x".repeat(99)));
    let mut rig = Rig::playing(stage(Config::new("flood").max_shapes(1000), |(), _| {}, flood));
    rig.tap(Key::Escape);
    assert!(rig.shows("RESUME") && rig.shows("TITLE"));
}

struct Flock(Crowd<Flash>);

impl Default for Flock {
    fn default() -> Self {
        let mut crowd = Crowd::new(8);
        for x in [300.0, 100.0, 200.0] {
            crowd.spawn(Agent::at([x, 0.0]), Flash::default()).unwrap();
        }
        Self(crowd)
    }
}

impl Checksum for Flock {
    fn checksum(&self, sum: u64) -> u64 {
        self.0.checksum(sum)
    }
}

fn flock(config: Config) -> Run {
    let draw =
        |flock: &Flock, frame: &mut Frame| _ = frame.crowd(&flock.0, &[Skin::circle(RED)], |hit| (0, *hit));
    start(&stage(config, |flock: &mut Flock, _| _ = flock.0.step([0.0, 0.0], DT), draw))
}

#[test]
fn a_crowd_is_packed_once_a_tick_in_an_order_that_lasts() {
    let mut run = flock(Config::new("flock"));
    let mut frame = run.frame();
    let mut draw = |run: &Run, blend| {
        run.draw(&mut frame, blend);
        let places = frame.list().agents.iter().map(|agent| (agent.position[0] / 100.0).round());
        (frame.list().agents_version, places.collect::<Vec<_>>())
    };
    run.step();
    assert_eq!([draw(&run, 0.2), draw(&run, 0.7)], [(1, vec![3.0, 1.0, 2.0]), (1, vec![3.0, 1.0, 2.0])]);
    run.step();
    assert_eq!(draw(&run, 0.1), (2, vec![3.0, 1.0, 2.0]));
    run.game_mut::<Stage<Flock>>().state.0.for_each_mut(|mut agent| _ = agent.teleport([500.0, 0.0]));
    assert_eq!(draw(&run, 0.1), (3, vec![5.0; 3]));
}

#[test]
#[should_panic(expected = "the crowd is larger than Config::max_agents")]
fn a_crowd_past_the_frame_s_capacity_is_named() {
    picture(&flock(Config::new("flock").max_agents(2)), 1.0);
}

#[test]
fn two_runs_at_one_tick_each_show_their_own_agents_in_one_frame() {
    let draw = |x: &f32, frame: &mut Frame| {
        let mut crowd = Crowd::new(1);
        crowd.spawn(Agent::at([*x, 0.0]), ()).unwrap();
        frame.crowd(&crowd, &[Skin::circle(RED)], |_| (0, Flash::default()));
    };
    let game =
        crate::probe::stage(Config::new("one"), |x: &mut f32, tick| *x = tick.rng.range(0.0..99.0), draw);
    let mut frame = Run::new(&game, Start::new(0)).frame();
    let shown = [1, 2].map(|seed| {
        let mut run = Run::new(&game, Start::new(seed));
        run.step();
        run.draw(&mut frame, 1.0);
        (frame.list().agents[0].position[0], frame.list().agents_version)
    });
    assert!(shown[0].0 != shown[1].0 && shown[0].1 != shown[1].1, "{shown:?}");
}
