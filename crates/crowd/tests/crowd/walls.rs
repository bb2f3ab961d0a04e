use hotarubi_crowd::{Agent, Crowd, FlowField, Wall};

use crate::scene::{DT, Random, any_wall, distance, idle, overlaps, position, run, siege};

/// How far a point is outside a wall, worked out apart from the crowd's own formula.
fn gap(wall: &Wall, point: [f32; 2]) -> f32 {
    let ([cos, sin], rounding) = (wall.heading(), wall.rounding());
    let half = wall.size().map(|size| (size / 2.0 - rounding).max(0.0));
    let (x, y) = (point[0] - wall.center()[0], point[1] - wall.center()[1]);
    let local = [x * cos + y * sin, y * cos - x * sin];
    distance(local, [0, 1].map(|axis| local[axis].clamp(-half[axis], half[axis]))) - rounding
}

#[track_caller]
fn assert_all_clear<T: Copy>(crowd: &Crowd<T>) {
    crowd.for_each(|agent| {
        for wall in crowd.walls() {
            assert!(
                gap(wall, agent.position()) >= 0.99 * agent.radius(),
                "{:?} is in {wall:?}",
                agent.position()
            );
        }
    });
}

/// Ten thousand, which start left of a thin wall with a gap six agents wide. A ring of walls keeps them from the ends.
#[test]
fn ten_thousand_pass_through_a_gap_six_wide_and_none_is_ever_in_a_wall_or_beyond_it() {
    let (mut crowd, mut field) =
        (Crowd::new(10_000), FlowField::new([-1800.0, -1000.0], [1800.0, 1000.0], 40.0));
    for side in [-1.0, 1.0] {
        crowd.add_wall(Wall::rect([0.0, side * (48.0 + 476.0)], [4.0, 952.0]));
        crowd.add_wall(Wall::capsule([-1800.0, side * 1000.0], [1800.0, side * 1000.0], 0.0));
        crowd.add_wall(Wall::capsule([side * 1800.0, -1000.0], [side * 1800.0, 1000.0], 0.0));
    }
    for n in 0..10_000 {
        let at = [-20.0 - 17.0 * (n / 100) as f32, 17.0 * (n % 100) as f32 - 840.0];
        crowd.spawn(Agent::at(at).speed(160.0), ()).unwrap();
    }
    let (mut steps, mut waiting) = (0, crowd.len());
    while waiting > 0 {
        steps += 1;
        assert!(steps < 30_000, "{waiting} never came through");
        field.update(&crowd, &[[1500.0, 0.0]], 300);
        crowd.follow(&field, DT);
        waiting = 0;
        crowd.for_each(|agent| {
            let ([x, y], before) = (agent.position(), agent.previous());
            let from_jamb = [(x.abs() - 2.0).max(0.0), (48.0 - y.abs()).max(0.0)];
            assert!(
                from_jamb[0] * from_jamb[0] + from_jamb[1] * from_jamb[1] > 7.92 * 7.92,
                "{x} {y} is in the wall"
            );
            assert!(x.abs() < 1792.08 && y.abs() < 992.08, "{x} {y} is out of the room");
            assert!(
                (x < 0.0) == (before[0] < 0.0) || y.abs().max(before[1].abs()) < 48.0,
                "{x} {y} went through"
            );
            waiting += usize::from(x < 0.0);
        });
    }
    println!("all were through after {steps} steps");
}

#[test]
fn no_weight_or_speed_takes_an_agent_out_of_a_pen_of_any_kind() {
    let corners = [[-200.0, -200.0], [200.0, -170.0], [230.0, 200.0], [-200.0, 60.0]];
    let pens: [Vec<Wall>; 3] = [
        (0..4).map(|side| Wall::capsule(corners[side], corners[(side + 1) % 4], 0.0)).collect(),
        (0..90)
            .map(|post| post as f32 * 0.07)
            .map(|turn| Wall::circle([libm::cosf(turn), libm::sinf(turn)].map(|part| 220.0 * part), 4.0))
            .collect(),
        Wall::tiles([-220.0; 2], [4.0; 2], [110; 2], |[x, y]| x.abs_diff(55) + y.abs_diff(55) == 54)
            .collect(),
    ];
    for pen in pens {
        let (mut crowd, mut random) = (Crowd::new(301), Random(1));
        pen.iter().for_each(|&wall| assert!(crowd.add_wall(wall)));
        (0..300).for_each(|_| _ = crowd.spawn(Agent::at(random.point(70.0)).speed(2000.0), ()));
        let ram = crowd.spawn(Agent::at([0.0; 2]).radius(60.0).mass(1e9), ()).unwrap();
        for step in 0..300 {
            let speed = [300.0, 5e3, 1e9][step % 3];
            crowd.for_each_mut(|mut agent| {
                _ = agent.slot() % 10 == step % 10 && agent.set_velocity(random.point(speed))
            });
            crowd.get_mut(ram).unwrap().set_velocity([-900.0, -900.0]);
            crowd.step([-1e4, -1e4], DT);
            assert_all_clear(&crowd);
            let mut found = 0;
            crowd.in_box([-230.0; 2], [230.0; 2], |agent| {
                found += usize::from(agent.position().iter().all(|at| at.abs() < 230.0))
            });
            assert_eq!(found, 301);
        }
    }
}

#[test]
fn agents_put_in_walls_or_under_new_ones_are_moved_out_and_not_thrown() {
    let mut random = Random(4);
    let mut crowd = Crowd::new(40);
    Wall::tiles([-160.0; 2], [16.0; 2], [20; 2], |[x, y]| (x * 7 + y * 3) % 11 != 0 || x > 9)
        .for_each(|wall| assert!(crowd.add_wall(wall)));
    for _ in 0..200 {
        crowd.for_each_mut(|mut agent| _ = agent.despawn());
        let handle = crowd.spawn(idle(random.point(170.0)).radius(random.between(3.0, 30.0)), ()).unwrap();
        run(&mut crowd, [0.0; 2], 1);
        assert_all_clear(&crowd);
        assert!(distance(crowd.get(handle).unwrap().velocity(), [0.0; 2]) < 1.0);
    }
    crowd.clear();
    (0..40).for_each(|_| _ = crowd.spawn(Agent::at(random.point(150.0)), ()));
    for _ in 0..30 {
        crowd.add_wall(any_wall(&mut random, 150.0));
        run(&mut crowd, [0.0; 2], 2);
        assert_all_clear(&crowd);
    }
}

#[test]
fn an_agent_that_is_spawned_in_a_wall_leaves_it_though_overlaps_are_sought_first() {
    let mut crowd = Crowd::new(2);
    crowd.add_wall(Wall::rect([0.0; 2], [200.0; 2]));
    for at in [[300.0, 0.0], [10.0, 0.0]] {
        run(&mut crowd, [0.0; 2], 1);
        crowd.spawn(Agent::at(at), ()).unwrap();
        crowd.for_each_overlap(|_, _| {});
        run(&mut crowd, [0.0; 2], 1);
        assert_all_clear(&crowd);
    }
}

#[test]
fn an_agent_slides_along_a_seamed_floor_and_fits_a_corridor_of_its_own_width() {
    let mut crowd = Crowd::new(1);
    for tile in 0..40 {
        [-16.0, 16.0]
            .into_iter()
            .for_each(|y| assert!(crowd.add_wall(Wall::rect([16.0 * tile as f32, y], [16.0; 2]))));
    }
    let handle = crowd.spawn(Agent::at([0.0; 2]), ()).unwrap();
    run(&mut crowd, [1e5, 1e5], 300);
    // It wants 56.6 px/s along the corridor, and is 9 steps behind for having started at rest.
    assert!(
        distance(position(&crowd, handle), [56.57 * 291.0 * DT, 0.0]) < 1.0,
        "{:?}",
        position(&crowd, handle)
    );
}

#[test]
fn a_crowd_that_leans_on_a_wall_is_neither_crushed_nor_shaking() {
    let (mut crowd, mut random) = (Crowd::new(2_000), Random(6));
    crowd.add_wall(Wall::rect([500.0, 0.0], [20.0, 4000.0]));
    (0..2_000).for_each(|_| _ = crowd.spawn(Agent::at(random.point(480.0)), [0.0; 2]));
    run(&mut crowd, [700.0, 0.0], 900);
    crowd.for_each_mut(|mut agent| *agent.data_mut() = agent.velocity());
    run(&mut crowd, [700.0, 0.0], 1);
    let mut shake = 0.0;
    crowd.for_each(|agent| shake += distance(agent.velocity(), *agent.data()) * DT / 2_000.0);
    let overlap = overlaps(&crowd)[1_980];
    assert!(overlap < 0.12 && shake < 0.1, "{overlap} and {shake}");
}

#[test]
fn a_circle_is_walled_exactly_where_it_reaches_into_a_wall() {
    let mut random = Random(7);
    // The last two are wider than the table of cells, so far walls share them.
    for extent in [300.0, 9e3, 6e4] {
        let mut crowd = Crowd::<()>::new(0);
        (0..300).for_each(|_| assert!(crowd.add_wall(any_wall(&mut random, extent))));
        assert!(crowd.add_wall(Wall::capsule([-extent, -extent], [extent, 0.5 * extent], 9.0)));
        for tried in 0..3_010 {
            let (near, offset) = (crowd.walls()[tried % 301].center(), random.point(90.0));
            let (at, radius) =
                ([near[0] + offset[0], near[1] + offset[1]], random.between(1.0, [8.0, 70.0][tried % 2]));
            let least = crowd.walls().iter().map(|wall| gap(wall, at)).fold(f32::MAX, f32::min);
            assert!(
                crowd.is_walled(at, radius) == (least < radius)
                    || (least - radius).abs() < 0.01 * radius + 0.02
            );
        }
    }
}

#[test]
fn tiles_become_few_boxes_that_cover_the_solid_cells_once() {
    let mut random = Random(8);
    for share in [0.0, 0.3, 0.8, 1.0] {
        let solid: Vec<bool> = (0..13 * 9).map(|_| random.between(0.0, 1.0) < share).collect();
        let walls: Vec<_> =
            Wall::tiles([5.0, -7.0], [10.0, 6.0], [13, 9], |[x, y]| solid[(13 * y + x) as usize]).collect();
        for (cell, &is_solid) in solid.iter().enumerate() {
            let middle = [10.0 + 10.0 * (cell % 13) as f32, -4.0 + 6.0 * (cell / 13) as f32];
            assert_eq!(walls.iter().filter(|wall| gap(wall, middle) <= 0.0).count(), usize::from(is_solid));
        }
        assert!(share < 1.0 || walls == [Wall::rect([70.0, 20.0], [130.0, 54.0])]);
    }
}

#[test]
fn a_player_slides_as_an_agent_does_and_bad_figures_change_nothing() {
    let mut crowd = Crowd::<()>::new(0);
    assert_eq!(crowd.slide_to([0.0; 2], [1e6, 3.0], 5.0), [1e6, 3.0]);
    crowd.add_wall(Wall::capsule([50.0, -900.0], [50.0, 900.0], 0.0));
    assert_eq!(crowd.slide_to([0.0; 2], [-33.3, 7.7], 5.0), [-33.3, 7.7]);
    assert!(distance(crowd.slide_to([0.0; 2], [400.0, 100.0], 5.0), [45.0, 100.0]) < 0.01);
    assert!(distance(crowd.slide_to([51.0, 0.0], [51.0, 0.0], 5.0), [55.0, 0.0]) < 0.01);
    for bad in [f32::NAN, f32::INFINITY, -2e37] {
        let walls = [
            Wall::circle([bad, 0.0], 1.0),
            Wall::rect([0.0; 2], [bad, 1.0]),
            Wall::capsule([0.0; 2], [bad, 0.0], 1.0),
        ];
        assert!(!walls.into_iter().any(|wall| crowd.add_wall(wall)));
        assert!(!crowd.add_wall(Wall::rect([0.0; 2], [1.0; 2]).turned([bad, bad])));
        assert_eq!(
            [crowd.slide_to([1.0; 2], [bad, 0.0], 5.0), crowd.slide_to([1.0; 2], [9.0; 2], bad)],
            [[1.0; 2]; 2]
        );
        assert!(!crowd.is_walled([50.0, bad], 5.0));
    }
    assert!(!crowd.add_wall(Wall::circle([0.0; 2], -1.0)) && crowd.walls().len() == 1);
    crowd.clear_walls();
    assert!(!crowd.is_walled([50.0, 0.0], 5.0));
}

/// A change to this hash is a change to every recording with walls.
#[test]
fn a_siege_gives_the_golden_hash() {
    let (mut crowd, mut field) = (Crowd::new(1_500), FlowField::new([-500.0; 2], [500.0; 2], 32.0));
    assert_eq!(siege(&mut crowd, &mut field, 1_500, 150), 0xd1e4_8ff5_fd9c_711e);
    assert_all_clear(&crowd);
}
