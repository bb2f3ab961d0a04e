//! The crowd's one draw.

use crate::studio::*;
use hotarubi_core::prelude::*;

type Horde = Crowd<(usize, Flash)>;

fn horde(agents: impl IntoIterator<Item = (Vec2, f32, usize)>) -> Horde {
    let mut crowd = Crowd::new(20_000);
    for (at, radius, skin) in agents {
        crowd.spawn(Agent::at(at.into()).radius(radius).speed(0.0), (skin, Flash::default())).unwrap();
    }
    crowd
}

fn draw(crowd: &Horde, frame: &mut Frame) {
    frame.crowd(crowd, &[Skin::circle(PURE_RED), Skin::polygon(3, PURE_BLUE)], |data| *data);
}

#[test]
fn an_agent_is_drawn_between_its_last_two_places() {
    fn shove(crowd: &mut Horde) {
        crowd.for_each_mut(|mut agent| _ = agent.set_velocity([300.0, -150.0]));
        crowd.step([0.0, 0.0], DT);
    }
    let mut twin = horde([(MIDDLE, 12.0, 0)]);
    shove(&mut twin);
    let mut end = MIDDLE;
    twin.for_each(|agent| end = agent.position().into());
    assert!(end.distance(MIDDLE) > 3.0);

    let run = stage(|| horde([(MIDDLE, 12.0, 0)]), |crowd, _| shove(crowd), draw);
    for blend in [0.0, 0.25, 1.0] {
        assert_at(shot_at(&run, blend).centroid(), MIDDLE.lerp(end, blend), 0.15);
    }
}

#[test]
fn agents_have_their_own_size_and_skin_and_the_dead_leave_no_mark() {
    let agents = [(vec2(60.0, 90.0), 30.0, 0), (MIDDLE, 20.0, 0), (vec2(260.0, 90.0), 30.0, 1)];
    let kill = |crowd: &mut Horde, _: &mut Tick| {
        crowd.for_each_mut(|mut agent| _ = agent.radius() == 20.0 && agent.despawn());
    };
    let picture = shot_at(&stage(move || horde(agents), kill, draw), 1.0);
    let [rim, body, corner] = [(32, 90), (60, 90), (284, 90)].map(|(x, y)| picture.at(x, y));
    assert!(rim[0] > 190 && body[0] > 30 && body[0] < 120 && corner[2] > 190, "{rim:?} {body:?} {corner:?}");
    [(28, 90), (160, 90), (240, 90)].into_iter().for_each(|(x, y)| picture.assert_color(x, y, [0; 3]));
}

#[test]
fn a_crowd_follows_the_camera_and_faces_a_point() {
    let draw = |crowd: &Horde, frame: &mut Frame| {
        frame.camera(Camera::new(vec2(5000.0, 0.0), 2.0));
        frame.crowd(crowd, &[Skin::polygon(3, WHITE)], |data| *data).facing(vec2(5010.0, 900.0));
    };
    let picture = shot_at(&stage(|| horde([(vec2(5010.0, 0.0), 20.0, 0)]), |_, _| {}, draw), 1.0);
    assert_at(picture.centroid(), vec2(180.0, 90.0), 0.3);
    assert_near(picture.ink().min().y, 70.0, 1.0);
    assert_near(picture.ink().max().y, 130.0, 1.5);
}

#[test]
fn crowds_and_shapes_share_the_layers() {
    for (layer, is_crowd_on_top) in [(1, true), (-1, false)] {
        let draw = move |crowds: &[Horde; 2], frame: &mut Frame| {
            frame.crowd(&crowds[0], &[Skin::circle(WHITE)], |data| *data);
            frame.crowd(&crowds[1], &[Skin::circle(PURE_RED)], |data| *data).layer(layer);
            frame.circle(MIDDLE, 10.0, PURE_BLUE);
        };
        let crowds = || [vec2(40.0, 90.0), MIDDLE].map(|at| horde([(at, 20.0, 0)]));
        let picture = shot_at(&stage(crowds, |_, _| {}, draw), 1.0);
        let [red, _, blue] = picture.at(160, 90);
        assert_eq!((red > 30, blue > 30), (is_crowd_on_top, !is_crowd_on_top));
        assert!(picture.at(22, 90)[1] > 190);
    }
}

#[test]
fn thousands_flash_pure_white_at_once_and_are_their_own_colour_in_80_ms() {
    let places = || (0..80 * 45).map(|cell| (cell % 80 * 4 + 2, cell / 80 * 4 + 2));
    let grid = move || horde(places().map(|(x, y)| (vec2(x as f32, y as f32), 2.0, 0)));
    let hit = |crowd: &mut Horde, tick: &mut Tick| {
        if tick.count() == 2 {
            crowd.for_each_mut(|mut agent| agent.data_mut().1.start(tick));
        }
    };
    let mut run = stage(grid, hit, draw);
    let before = shot_at(&run, 1.0);
    // After 0, 40 and 80 ms. Half the light is 188 in sRGB.
    for (ticks, blend, green) in [(1, 1.0, 255), (3, 0.4, 188), (2, 0.8, 0)] {
        run.steps(ticks);
        let picture = shot_at(&run, blend);
        assert!(places().all(|(x, y)| picture.at(x, y)[1].abs_diff(green) <= 2), "{:?}", picture.at(2, 2));
        assert_eq!(picture.distance(&before) <= 1, green == 0);
    }
}

/// More than one draw takes, and not a whole number of a table's rows.
#[test]
fn every_agent_of_a_large_crowd_is_drawn_and_a_crowd_before_it_changes_none() {
    // One for each pixel, but for the last hundred.
    let places = || (0..320 * 180 - 100).map(|pixel| (pixel % 320, pixel / 320));
    let crowds = move |before: usize| {
        let mut large = Crowd::new(320 * 180);
        for (x, y) in places() {
            large
                .spawn(Agent::at([x as f32 + 0.5, y as f32 + 0.5]).radius(0.5), (0, Flash::default()))
                .unwrap();
        }
        [horde(vec![(-MIDDLE, 1.0, 0); before]), large]
    };
    let [alone, second] = [0, 7].map(|before| {
        shot_at(
            &stage(
                move || crowds(before),
                |_, _| {},
                |crowds, frame| crowds.iter().for_each(|crowd| draw(crowd, frame)),
            ),
            1.0,
        )
    });
    assert!(places().all(|(x, y)| alone.at(x, y)[0] > 30));
    alone.assert_color(319, 179, [0; 3]);
    assert_eq!(alone.distance(&second), 0);
}
