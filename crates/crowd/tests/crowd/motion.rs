use hotarubi_crowd::{Agent, Crowd};

use crate::scene::{DT, Random, distance, idle, overlaps, position, run};

#[test]
fn a_free_agent_closes_a_tenth_of_the_gap_to_its_speed_each_step() {
    for speed in [80.0, 0.0, -50.0] {
        let mut crowd = Crowd::new(1);
        let handle = crowd.spawn(Agent::at([0.0; 2]).speed(7.0), ()).unwrap();
        assert!(crowd.get_mut(handle).unwrap().set_speed(speed));
        let mut expected = 0.0;
        for _ in 0..60 {
            crowd.step([3e3, 4e3], DT);
            expected += 0.1 * (speed - expected);
            assert!(distance(crowd.get(handle).unwrap().velocity(), [0.6 * expected, 0.8 * expected]) < 0.01);
        }
    }
}

#[test]
fn the_lighter_agent_gives_more_way() {
    for (light_radius, heavy_radius) in [(8.0, 8.0), (8.0, 30.0), (30.0, 8.0), (30.0, 30.0), (20.0, 90.0)] {
        let mut crowd = Crowd::new(2);
        let apart = light_radius + heavy_radius - 2.0;
        let light = crowd.spawn(idle([0.0; 2]).radius(light_radius), ()).unwrap();
        let heavy = crowd.spawn(idle([apart, 0.0]).radius(heavy_radius).mass(4.0), ()).unwrap();
        run(&mut crowd, [0.0; 2], 1);
        let (light_way, heavy_way) = (-position(&crowd, light)[0], position(&crowd, heavy)[0] - apart);
        assert!((light_way / heavy_way - 4.0).abs() < 0.01, "{light_way} against {heavy_way}");
        assert!((1.8..2.0).contains(&(light_way + heavy_way)), "{light_way} and {heavy_way}");
    }
}

/// Crosses every kind of cell border, and the table's seam.
#[test]
fn an_overlapping_pair_parts_wherever_it_is() {
    let (mut crowd, mut random) = (Crowd::new(2), Random(5));
    for _ in 0..5_000 {
        crowd.clear();
        let (a, angle) = (random.point(500.0), random.between(0.0, 7.0));
        let b = [a[0] + 15.5 * libm::cosf(angle), a[1] + 15.5 * libm::sinf(angle)];
        let [first, second] = [a, b].map(|at| crowd.spawn(idle(at), ()).unwrap());
        run(&mut crowd, [0.0; 2], 1);
        let moved = [distance(position(&crowd, first), a), distance(position(&crowd, second), b)];
        assert!(moved.iter().all(|way| (0.19..0.25).contains(way)), "{a:?} and {b:?} moved {moved:?}");
    }
}

#[test]
fn a_push_is_divided_by_mass() {
    let mut crowd = Crowd::new(1);
    let handle = crowd.spawn(idle([0.0; 2]).mass(4.0), ()).unwrap();
    let mut agent = crowd.get_mut(handle).unwrap();
    assert!(agent.set_velocity([1.0, 1.0]) && agent.push([40.0, -80.0]));
    assert_eq!(agent.velocity(), [11.0, -19.0]);
}

#[test]
fn a_push_travels_down_a_line() {
    let mut crowd = Crowd::new(8);
    let line: Vec<_> = (0..8).map(|i| crowd.spawn(idle([16.0 * i as f32, 0.0]), ()).unwrap()).collect();
    run(&mut crowd, [0.0; 2], 10);
    assert_eq!(position(&crowd, line[7]), [112.0, 0.0]);
    crowd.get_mut(line[0]).unwrap().push([400.0, 0.0]);
    run(&mut crowd, [0.0; 2], 60);
    assert!(position(&crowd, line[7])[0] > 117.0);
    assert!(line.is_sorted_by_key(|&handle| position(&crowd, handle)[0]));
}

#[test]
fn a_teleport_moves_the_previous_position_too_and_gives_no_speed() {
    let mut crowd = Crowd::new(1);
    let handle = crowd.spawn(idle([0.0; 2]), ()).unwrap();
    run(&mut crowd, [0.0; 2], 1);
    assert!(crowd.get_mut(handle).unwrap().teleport([900.0, 1.0]));
    assert_eq!(crowd.get(handle).unwrap().previous(), [900.0, 1.0]);
    run(&mut crowd, [0.0; 2], 1);
    assert_eq!(position(&crowd, handle), [900.0, 1.0]);
}

#[test]
fn a_dashing_giant_ploughs_through_a_packed_crowd() {
    let (mut crowd, mut random) = (Crowd::new(1_001), Random(2));
    (0..1_000).for_each(|_| _ = crowd.spawn(Agent::at(random.point(300.0)), ()));
    run(&mut crowd, [0.0; 2], 240);
    let giant = crowd.spawn(idle([-450.0, 0.0]).radius(70.0).mass(2000.0), ()).unwrap();
    for _ in 0..90 {
        crowd.get_mut(giant).unwrap().set_velocity([600.0, 0.0]);
        run(&mut crowd, [0.0; 2], 1);
        crowd.in_circle(position(&crowd, giant), 50.0, |agent| assert_eq!(agent.handle(), giant));
    }
    assert!(position(&crowd, giant)[0] > 300.0);
    crowd.despawn(giant);
    run(&mut crowd, [0.0; 2], 240);
    assert!(overlaps(&crowd)[990] < 0.12);
}

#[test]
fn the_unit_of_length_does_not_matter() {
    // A power of two, so that rounding is alike too.
    let [pixels, metres] = [1.0, 1.0 / 16.0].map(|unit: f32| {
        let (mut crowd, mut random) = (Crowd::with_radius(200, 8.0 * unit), Random(4));
        for i in 0..200 {
            let radius = if i % 50 == 0 { 20.0 } else { 7.0 };
            crowd
                .spawn(Agent::at(random.point(150.0 * unit)).radius(radius * unit).speed(80.0 * unit), ())
                .unwrap();
        }
        run(&mut crowd, [0.0; 2], 100);
        let mut positions = Vec::new();
        crowd.for_each(|agent| positions.push(agent.position().map(|v| v / unit)));
        positions
    });
    assert_eq!(pixels, metres);
}
