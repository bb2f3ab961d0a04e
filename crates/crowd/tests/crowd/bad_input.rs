use hotarubi_crowd::{Agent, Crowd, SpawnError};

use crate::scene::{DT, Random, idle, overlaps, position, run};

const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];

#[test]
fn coincident_agents_separate() {
    for (count, radius) in [(2, 8.0), (3, 8.0), (200, 8.0), (2, 30.0), (20, 30.0)] {
        let mut crowd = Crowd::new(count);
        for _ in 0..count {
            crowd.spawn(idle([5.0, 5.0]).radius(radius), ()).unwrap();
        }
        run(&mut crowd, [5.0, 5.0], 90);
        assert!(overlaps(&crowd)[count - 1] < 0.01, "{count} of radius {radius}");
        let mut nearby = 0;
        crowd.in_circle([5.0, 5.0], 1_000.0, |_| nearby += 1);
        assert_eq!(nearby, count, "{count} of radius {radius} exploded");
    }
}

#[test]
fn an_agent_in_the_centre_of_a_giant_comes_out() {
    let mut crowd = Crowd::new(2);
    crowd.spawn(idle([0.0; 2]).radius(70.0).mass(2000.0), ()).unwrap();
    crowd.spawn(idle([0.0; 2]), ()).unwrap();
    run(&mut crowd, [0.0; 2], 30);
    assert_eq!(overlaps(&crowd), [0.0; 2]);
}

#[test]
fn an_agent_exactly_on_the_target_stays_there() {
    let mut crowd = Crowd::new(1);
    let agent = crowd.spawn(Agent::at([3.0, 4.0]), ()).unwrap();
    run(&mut crowd, [3.0, 4.0], 5);
    assert_eq!(position(&crowd, agent), [3.0, 4.0]);
}

#[test]
fn spawn_refuses_bad_numbers() {
    let mut crowd = Crowd::new(4);
    let fine = Agent::at([0.0; 2]);
    for bad in NOT_FINITE {
        for agent in
            [Agent::at([bad, 0.0]), Agent::at([0.0, bad]), fine.radius(bad), fine.mass(bad), fine.speed(bad)]
        {
            assert_eq!(crowd.spawn(agent, ()), Err(SpawnError::NotFinite));
        }
    }
    for bad in [0.0, -1.0, 1e30] {
        assert_eq!(crowd.spawn(fine.radius(bad), ()), Err(SpawnError::BadSize));
        assert_eq!(crowd.spawn(fine.mass(bad), ()), Err(SpawnError::BadSize));
    }
    assert_eq!(crowd.spawn(Agent::at([f32::MAX, 0.0]), ()), Err(SpawnError::OutOfRange));
    assert_eq!(crowd.spawn(fine.speed(f32::MAX), ()), Err(SpawnError::OutOfRange));
    assert_eq!((crowd.len(), crowd.slots()), (0, 0));
}

#[test]
fn setters_and_step_refuse_bad_numbers() {
    let mut crowd = Crowd::new(1);
    let handle = crowd.spawn(Agent::at([1.0, 2.0]), ()).unwrap();
    for bad in NOT_FINITE.into_iter().chain([f32::MAX]) {
        let mut agent = crowd.get_mut(handle).unwrap();
        assert!(!agent.push([bad, 1.0]) && !agent.set_velocity([1.0, bad]));
        assert!(!agent.teleport([bad, 1.0]) && !agent.set_speed(bad));
        assert!(!crowd.step([0.0, bad], DT) && !crowd.step([0.0; 2], bad));
    }
    assert!(!crowd.step([0.0; 2], 0.0) && !crowd.step([0.0; 2], -DT));
    let agent = crowd.get(handle).unwrap();
    assert_eq!((agent.position(), agent.velocity(), agent.speed()), ([1.0, 2.0], [0.0; 2], 80.0));
}

#[test]
fn senseless_queries_find_nothing() {
    let mut crowd = Crowd::new(1);
    crowd.spawn(idle([0.0; 2]), ()).unwrap();
    let circles = NOT_FINITE.map(|bad| ([bad, 0.0], f32::INFINITY));
    for (centre, range) in circles.into_iter().chain([([0.0; 2], f32::NAN), ([0.0; 2], -1.0)]) {
        crowd.in_circle(centre, range, |agent| panic!("found {agent:?}"));
        assert!(crowd.nearest(centre, range).is_none());
        assert!(crowd.first_along([0.0; 2], centre, range).is_none());
    }
    crowd.in_box([1.0, 1.0], [-1.0, -1.0], |agent| panic!("found {agent:?}"));
    crowd.in_box([f32::NAN, -1.0], [1.0, 1.0], |agent| panic!("found {agent:?}"));
}

#[test]
fn an_agent_hit_twice_dies_once() {
    let mut crowd = Crowd::new(2);
    let handle = crowd.spawn(idle([0.0; 2]), ()).unwrap();
    crowd.spawn(idle([100.0; 2]), ()).unwrap();
    run(&mut crowd, [0.0; 2], 1);
    let mut deaths = Vec::new();
    for _ in 0..2 {
        crowd.in_circle_mut([0.0; 2], 10.0, |mut agent| deaths.extend([agent.despawn(), agent.despawn()]));
    }
    assert_eq!((deaths, crowd.despawn(handle), crowd.len()), (vec![true, false], false, 1));
}

#[test]
fn far_agents_leave_the_rest_alone_and_can_be_found() {
    let far_places = [[1e6, 0.0], [-1e6, 1e6], [1e30, -1e30], [-1e36, 1e36], [1e36, 1e36]];
    let (mut crowd, mut random) = (Crowd::new(105), Random(3));
    (0..100).for_each(|_| _ = crowd.spawn(Agent::at(random.point(100.0)), ()));
    let far = far_places.map(|place| crowd.spawn(Agent::at(place), ()).unwrap());
    run(&mut crowd, [0.0; 2], 240);
    let mut home = 0;
    crowd.in_circle([0.0; 2], 120.0, |_| home += 1);
    assert_eq!(home, 100);
    assert!(overlaps(&crowd)[104] < 0.12);
    for handle in far {
        assert_eq!(crowd.nearest(position(&crowd, handle), 0.0).unwrap().handle(), handle);
    }
    assert!(position(&crowd, far[0])[0] < 1e6 - 200.0, "a million pixels away, it still walks");
}

#[test]
fn every_mix_of_extremes_stays_finite() {
    for usual_radius in [1e-4, 8.0, 1e6] {
        let mut crowd = Crowd::with_radius(64, usual_radius);
        for bits in 0..64 {
            let pick = |bit: u32, low, high| if bits >> bit & 1 == 0 { low } else { high };
            let agent = Agent::at([pick(0, 0.0, 1e36), pick(1, 0.0, -1e36)]).speed(pick(2, -1e9, 1e9));
            crowd.spawn(agent.radius(pick(3, 1e-4, 1e6)).mass(pick(4, 1e-9, 1e12)), ()).unwrap();
        }
        for (target, dt) in [([0.0; 2], 1e-6), ([-1e36, 1e36], 1e3), ([1e-20; 2], DT)].repeat(10) {
            assert!(crowd.step(target, dt));
            crowd.for_each(|agent| {
                assert!([agent.position(), agent.velocity()].as_flattened().iter().all(|v| v.is_finite()));
            });
        }
    }
}
