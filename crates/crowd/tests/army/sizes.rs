//! Agents of any size, and heaps of them.

use hotarubi_crowd::{Agent, Army, Order, Wall};

use crate::scene::{Random, distance, position};
use crate::{overlaps, run, squad};

#[test]
fn every_overlap_is_found_whatever_the_mix_of_sizes() {
    for (least, most, scale) in
        [(8.0_f32, 8.0, 1.0), (6.0, 8.0, 1.0), (2.0, 40.0, 1.0), (1.0, 200.0, 1.0), (2.0, 8.0, 0.01)]
    {
        let (mut army, mut random) = (Army::new(1_500), Random(3));
        let radii: Vec<_> =
            (0..1_500).map(|_| scale * least * libm::powf(most / least, random.between(0.0, 1.0))).collect();
        let extent = (2.5 * radii.iter().map(|radius| radius * radius).sum::<f32>()).sqrt();
        for radius in radii {
            army.spawn(Agent::new(random.point(extent)).radius(radius).mass(radius * radius), ()).unwrap();
        }
        assert!(overlaps(&army)[1_400] > 0.3);
        run(&mut army, 4.0);
        assert!(overlaps(&army)[1_499] < 0.05, "{least} to {most}: {}", overlaps(&army)[1_499]);
    }
}

#[test]
fn a_dense_boss_wades_through_a_sleeping_crowd_and_buries_no_one() {
    let mut army = Army::new(1_601);
    squad(&mut army, 40, [0.0; 2], Agent::new);
    let boss = army.spawn(Agent::new([-600.0, 0.0]).radius(150.0).mass(1e5).group(1), ()).unwrap();
    run(&mut army, 1.0);
    army.command(1, Order::go([700.0, 0.0]));
    run(&mut army, 45.0);
    assert!(distance(position(&army, boss), [700.0, 0.0]) < 100.0, "{:?}", position(&army, boss));
    assert!(overlaps(&army)[1_600] < 0.1);
}

#[test]
fn piles_spread_each_around_its_own_point_and_never_through_a_wall() {
    let (mut army, points) = (Army::new(4_000), [[0.0, 0.0], [5_000.0, 300.0]]);
    army.add_wall(Wall::line([100.0, -1e4], [100.0, 1e4], 0.0));
    for number in 0..4_000 {
        let radius = if number % 2 == 0 { 8.0 } else { 3.0 + (number % 19) as f32 };
        army.spawn(Agent::new(points[number % 2]).radius(radius), number % 2).unwrap();
    }
    for _ in 0..300 {
        run(&mut army, 1.0 / 60.0);
        army.for_each(|agent| assert!(distance(agent.position(), agent.previous()) < 30.0, "{agent:?}"));
    }
    army.for_each(|agent| {
        assert!(
            distance(agent.position(), points[*agent.data()]) < 900.0
                && (agent.position()[0] < 100.0) == (*agent.data() == 0)
        );
    });
    assert!(overlaps(&army)[3_960] < 0.12, "{}", overlaps(&army)[3_960]);
}

#[test]
fn an_agent_that_grows_makes_room_among_sleepers() {
    let mut army = Army::new(81);
    let middle = squad(&mut army, 9, [0.0; 2], Agent::new)[40];
    run(&mut army, 1.0);
    let mut agent = army.get_mut(middle).unwrap();
    assert!(agent.set_radius(40.0) && agent.set_mass(25.0));
    run(&mut army, 3.0);
    assert!(overlaps(&army)[80] < 0.05 && army.asleep() == 81);
}
