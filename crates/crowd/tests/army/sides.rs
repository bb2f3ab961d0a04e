//! Teams, layers, and the walls that each one meets.

use hotarubi_crowd::{Agent, Army, Crowd, Layer, Order, Wall};

use crate::run;
use crate::scene::{distance, position};

#[test]
fn only_agents_of_one_solid_layer_collide() {
    let layers = [Layer::Ground, Layer::Air, Layer::Ghost];
    for (first, second) in layers.into_iter().flat_map(|first| layers.map(|second| (first, second))) {
        for radius in [8.0, 30.0, 200.0] {
            let mut army = Army::new(2);
            let one = army.spawn(Agent::new([0.0, 0.0]).layer(first), ()).unwrap();
            let other = army.spawn(Agent::new([5.0, 0.0]).radius(radius).layer(second).team(1), ()).unwrap();
            run(&mut army, 1.0);
            let are_apart = distance(position(&army, one), position(&army, other)) > 0.98 * (radius + 8.0);
            assert_eq!(are_apart, first == second && first != Layer::Ghost, "{first:?} {second:?} {radius}");
        }
    }
}

#[test]
fn each_wall_stops_whom_it_should() {
    let wall = Wall::line([0.0, -500.0], [0.0, 500.0], 0.0);
    let walkers = [(0, Layer::Ground), (1, Layer::Ground), (0, Layer::Air), (0, Layer::Ghost)];
    for (wall, passes) in [
        (wall, [false, false, true, true]),
        (wall.open_to(1), [false, true, true, true]),
        (wall.tall(), [false, false, false, true]),
        (wall.breakable(), [false, false, true, true]),
    ] {
        for speed in [80.0, 2_000.0] {
            let mut army = Army::new(4);
            army.add_wall(wall);
            army.command(0, Order::head([1.0, 0.0]));
            let agents = [0, 1, 2, 3].map(|place| {
                let (team, layer) = walkers[place];
                army.spawn(Agent::new([-50.0, 50.0 * place as f32]).speed(speed).team(team).layer(layer), ())
                    .unwrap()
            });
            run(&mut army, 2.0);
            assert_eq!(agents.map(|agent| position(&army, agent)[0] > 0.0), passes);
            assert_eq!(
                [0, 1].map(|team| army.slide_to(team, [-50.0, 0.0], [50.0, 0.0], 8.0)[0] > 0.0),
                passes[..2]
            );
            assert_eq!(army.first_wall(Layer::Air, [-10.0, 0.0], [30.0, 0.0], 0.0).is_none(), passes[2]);
            assert_eq!(army.first_wall(Layer::Ground, [-10.0, 0.0], [30.0, 0.0], 0.0).unwrap().1, 0.25);
        }
    }
}

#[test]
fn a_fallen_wall_lets_through_and_its_id_names_no_other() {
    let mut army = Army::new(1);
    let walker = army.spawn(Agent::new([-50.0, 0.0]), ()).unwrap();
    army.command(0, Order::head([1.0, 0.0]));
    let gate = army.add_wall(Wall::block([0.0, 0.0], [20.0, 400.0])).unwrap();
    run(&mut army, 2.0);
    assert!(position(&army, walker)[0] < -17.9 && !army.can_see([-50.0, 0.0], [50.0, 0.0]));
    assert!(army.remove_wall(gate).is_some());
    let next = army.add_wall(Wall::disc([0.0, 300.0], 9.0)).unwrap();
    run(&mut army, 2.0);
    assert!(position(&army, walker)[0] > 50.0 && army.can_see([-50.0, 0.0], [50.0, 0.0]));
    assert!(next.slot() == gate.slot() && army.wall(gate).is_none() && army.remove_wall(gate).is_none());
    assert!(army.add_wall(Wall::disc([0.0, 0.0], -1.0)).is_none() && army.walls().count() == 1);
}

#[test]
fn a_flyer_that_lands_in_a_wall_is_moved_clear() {
    let mut army = Army::new(1);
    army.add_wall(Wall::disc([0.0, 0.0], 50.0));
    let flyer = army.spawn(Agent::new([10.0, 0.0]).layer(Layer::Air), ()).unwrap();
    run(&mut army, 1.0);
    assert_eq!((position(&army, flyer), army.asleep()), ([10.0, 0.0], 1));
    army.get_mut(flyer).unwrap().set_layer(Layer::Ground);
    run(&mut army, 0.1);
    assert!(position(&army, flyer)[0] > 57.9);
}

#[test]
fn a_plain_crowd_s_agent_can_be_resized_and_takes_no_side() {
    let mut crowd = Crowd::new(2);
    let [grower, other] =
        [0.0, 30.0].map(|x| crowd.spawn(Agent::new([x, 0.0]).speed(0.0).team(3), ()).unwrap());
    crowd.step([0.0; 2], 1.0 / 60.0);
    let mut agent = crowd.get_mut(grower).unwrap();
    assert!(agent.set_radius(40.0) && agent.set_mass(1e3) && agent.team() == 0);
    assert!(
        !agent.set_team(1)
            && !agent.set_order(Order::HOLD)
            && !agent.set_group(1)
            && !agent.set_layer(Layer::Air)
    );
    assert_eq!(crowd.nearest([-45.0, 0.0], 6.0).map(|agent| agent.handle()), Some(grower));
    (0..30).for_each(|_| _ = crowd.step([0.0; 2], 1.0 / 60.0));
    assert!(position(&crowd, other)[0] > 47.0);
}
