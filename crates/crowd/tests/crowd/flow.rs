use hotarubi_crowd::{Agent, Crowd, FlowField, Wall};

use crate::scene::{DT, Random, distance};

const EXTENT: f32 = 640.0;

fn field(cell: f32) -> FlowField {
    FlowField::new([-EXTENT; 2], [EXTENT; 2], cell)
}

/// Agents leave as they reach a goal. Returns where those are that have not after `steps`.
fn stragglers(crowd: &mut Crowd<()>, field: &mut FlowField, goals: &[[f32; 2]], steps: u32) -> Vec<[f32; 2]> {
    for _ in 0..steps {
        field.update(crowd, goals, 400);
        crowd.follow(field, DT);
        goals.iter().for_each(|&goal| crowd.in_circle_mut(goal, 8.0, |mut agent| _ = agent.despawn()));
    }
    let mut left = Vec::new();
    crowd.for_each(|agent| left.push(agent.position()));
    left
}

/// A lone agent has nobody to jostle it out of a dead end.
#[test]
fn lone_agents_find_their_way_through_a_maze_of_thin_walls() {
    let mut random = Random(1);
    for cell in [24.0, 37.0, 48.0] {
        let (mut crowd, mut field) = (Crowd::new(1), field(cell));
        for row in 0..6 {
            let (y, side, tilt) =
                (170.0 * row as f32 - 425.0, [1.0, -1.0][row % 2], random.between(-40.0, 40.0));
            crowd.add_wall(Wall::capsule([side * 700.0, y], [-side * 500.0, y + tilt], [0.0, 30.0][row / 3]));
            crowd.add_wall(Wall::rect([random.between(-400.0, 400.0), y + 20.0], [6.0, 60.0]));
        }
        field.update(&crowd, &[[0.0, 560.0]], u32::MAX);
        for _ in 0..40 {
            crowd.spawn(Agent::at(random.point(600.0)).speed(random.between(150.0, 260.0)), ()).unwrap();
            for _ in 0..6_000 {
                crowd.follow(&field, DT);
                crowd.in_circle_mut([0.0, 560.0], 8.0, |mut agent| _ = agent.despawn());
            }
            crowd.for_each(|agent| panic!("{agent:?} is stuck, with cells of {cell}"));
        }
    }
}

#[test]
fn a_crowd_drains_from_tile_corridors_of_its_own_cell_to_two_goals() {
    let (mut crowd, mut random) = (Crowd::new(300), Random(2));
    let is_solid = |[x, y]: [u32; 2]| {
        x % 40 == 0 || y % 40 == 0 || (x % 4 == 0 && y % 8 != 1 + x % 7) || (y % 8 == 0 && x % 4 != 2)
    };
    Wall::tiles([-EXTENT; 2], [32.0; 2], [41; 2], is_solid).for_each(|wall| assert!(crowd.add_wall(wall)));
    while crowd.len() < 300 {
        let at = random.point(600.0);
        _ = !crowd.is_walled(at, 8.0) && crowd.spawn(Agent::at(at).speed(120.0), ()).is_ok();
    }
    assert_eq!(
        stragglers(&mut crowd, &mut field(32.0), &[[-560.0, -560.0], [560.0, 80.0]], 3_000),
        [[0.0; 2]; 0]
    );
}

#[test]
fn in_the_open_it_points_at_the_nearest_goal_and_close_by_at_where_that_is_now() {
    let (crowd, mut field, mut random) = (Crowd::<()>::new(0), field(32.0), Random(3));
    assert_eq!(field.heading([5.0, 5.0]), [0.0; 2]);
    let goals = [[-300.0, 10.0], [f32::NAN, 0.0], [310.0, -20.0]];
    assert!(field.update(&crowd, &goals, u32::MAX));
    for _ in 0..2_000 {
        let at = random.point(900.0);
        let goal = if at[0] < 0.0 { goals[0] } else { goals[2] };
        let straight = [0, 1].map(|axis| (goal[axis] - at[axis]) / distance(goal, at));
        assert!(distance(field.heading(at), straight) < 0.25 || at[0].abs() < 100.0, "{at:?}");
    }
    assert!(!field.update(&crowd, &[[-300.0, 70.0]], 0));
    assert_eq!([field.heading([-360.0, 70.0]), field.heading([f32::NAN, 0.0])], [[1.0, 0.0], [0.0; 2]]);
}

#[test]
fn a_jam_at_the_near_door_sends_some_to_the_far_one() {
    let by_far_door = |agents: usize| {
        let (mut crowd, mut field, mut random) = (Crowd::new(agents), field(32.0), Random(4));
        for (top, bottom) in [(-700.0, -32.0), (32.0, 400.0), (464.0, 700.0)] {
            crowd.add_wall(Wall::capsule([0.0, top], [0.0, bottom], 4.0));
        }
        (0..agents)
            .map(|_| random.point(280.0))
            .for_each(|[x, y]| _ = crowd.spawn(Agent::at([x - 330.0, y - 150.0]), ()));
        let mut count = 0;
        for _ in 0..1_200 {
            stragglers(&mut crowd, &mut field, &[[300.0, 0.0]], 1);
            crowd.in_circle_mut([60.0, 420.0], 40.0, |mut agent| count += u32::from(agent.despawn()));
        }
        count
    };
    assert_eq!(by_far_door(30), 0);
    assert!(by_far_door(1_200) > 60, "{}", by_far_door(1_200));
}

#[test]
fn a_refresh_takes_as_many_updates_as_its_budget_says_and_follows_a_door() {
    let (mut crowd, mut field) = (Crowd::<()>::new(0), field(16.0));
    let mut updates = |crowd: &Crowd<()>| {
        (1..)
            .find(|_| field.update(crowd, &[[300.0, 0.0]], 100))
            .map(|count| (count, field.heading([-100.0, 0.0])))
            .unwrap()
    };
    updates(&crowd);
    // 6,400 cells, and a sixteenth as much to clear them.
    assert_eq!(updates(&crowd).0, 69);
    crowd.add_wall(Wall::rect([0.0, 300.0], [10.0, 900.0]));
    assert!(updates(&crowd).1[1] < -0.7);
    crowd.clear_walls();
    assert!(updates(&crowd).1[0] > 0.99);
}

#[test]
fn a_goal_in_a_wall_or_off_the_field_is_still_made_for() {
    for goal in [[300.0, 0.0], [2_000.0, 0.0]] {
        let (mut crowd, mut field) = (Crowd::new(1), field(32.0));
        crowd.add_wall(Wall::circle([300.0, 0.0], 70.0));
        crowd.add_wall(Wall::rect([0.0; 2], [10.0, 600.0]));
        crowd.spawn(Agent::at([-100.0, 0.0]).speed(200.0), ()).unwrap();
        assert!(
            stragglers(&mut crowd, &mut field, &[goal], 1_200).iter().all(|&at| distance(at, goal) < 80.0)
        );
    }
}

#[test]
fn a_wall_that_moves_on_every_tick_does_not_stop_the_field() {
    let (mut crowd, mut field) = (Crowd::<()>::new(0), field(32.0));
    for tick in 0..200 {
        crowd.clear_walls();
        crowd.add_wall(Wall::rect([0.0, 300.0 + 0.1 * tick as f32], [10.0, 900.0]));
        field.update(&crowd, &[[300.0, 0.0]], 200);
    }
    assert!(field.heading([-100.0, 0.0])[1] < -0.7);
    crowd.clear_walls();
    assert!(field.update(&crowd, &[[300.0, 0.0]], u32::MAX) && field.heading([-100.0, 0.0])[0] > 0.99);
}
