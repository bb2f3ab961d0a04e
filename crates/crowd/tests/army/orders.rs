use hotarubi_crowd::{Agent, Army, Order, SpawnError, Wall};

use crate::scene::{distance, position};
use crate::{overlaps, run, squad};

fn lone(order: Order) -> [f32; 2] {
    let mut army = Army::new(1);
    let agent = army.spawn(Agent::new([0.0, 0.0]).speed(100.0), ()).unwrap();
    assert!(army.command(0, order));
    run(&mut army, 2.0);
    army.get(agent).unwrap().velocity()
}

#[test]
fn each_order_steers_its_own_way() {
    for (order, velocity) in [
        (Order::REST, [0.0, 0.0]),
        (Order::HOLD, [0.0, 0.0]),
        (Order::go([3e3, 4e3]), [60.0, 80.0]),
        (Order::rush([-1e3, 0.0]), [-100.0, 0.0]),
        (Order::flee([0.0, 5.0]), [0.0, -100.0]),
        (Order::head([0.0, 7.0]), [0.0, 100.0]),
        (Order::head([0.25, 0.0]), [25.0, 0.0]),
        (Order::follow(9), [0.0, 0.0]),
    ] {
        assert!(distance(lone(order), velocity) < 0.1, "{order:?} gives {:?}", lone(order));
    }
}

#[test]
fn an_own_order_outranks_the_group_s_until_its_target_dies() {
    let mut army = Army::new(2);
    let hunter = army.spawn(Agent::new([0.0, 0.0]).speed(200.0).group(5), ()).unwrap();
    let prey = army.spawn(Agent::new([0.0, 300.0]).mass(1e3), ()).unwrap();
    army.command(5, Order::go([-200.0, 0.0]));
    assert!(army.get_mut(hunter).unwrap().set_order(Order::chase(prey)));
    run(&mut army, 3.0);
    assert!(distance(position(&army, hunter), position(&army, prey)) < 16.5);
    army.despawn(prey);
    run(&mut army, 4.0);
    let hunter = army.get(hunter).unwrap();
    assert!(
        hunter.order().is_none() && hunter.has_arrived() && distance(hunter.position(), [-200.0, 0.0]) < 8.0
    );
}

#[test]
fn a_squad_gathers_at_any_speed_stands_still_and_sets_off_again() {
    for speed in [40.0, 150.0, 600.0] {
        let mut army = Army::new(100);
        squad(&mut army, 10, [0.0; 2], |at| Agent::new(at).speed(speed));
        for goal in [[400.0, 100.0], [0.0, -100.0]] {
            army.command(0, Order::go(goal));
            run(&mut army, 600.0 / speed + 5.0);
            army.for_each(|agent| assert!(distance(agent.position(), goal) < 150.0, "{speed}: {agent:?}"));
            assert!(army.asleep() == 100 && overlaps(&army)[99] < 0.05, "{speed}: {} sleep", army.asleep());
        }
    }
}

#[test]
fn a_squad_keeps_its_width_on_the_march_and_camps_around_its_point() {
    let mut army = Army::new(196);
    let soldiers = squad(&mut army, 14, [0.0; 2], |at| Agent::new(at.map(|part| 1.4 * part)).speed(100.0));
    army.command(0, Order::go([900.0, 0.0]));
    run(&mut army, 6.0);
    let flank = soldiers.iter().map(|&soldier| position(&army, soldier)[1]).fold(0.0, f32::max);
    assert!(flank > 100.0, "its flank began 155 px out, and is at {flank}");
    run(&mut army, 7.0);
    let middle = [0, 1]
        .map(|axis| soldiers.iter().map(|&soldier| position(&army, soldier)[axis]).sum::<f32>() / 196.0);
    assert!(army.asleep() == 196 && distance(middle, [900.0, 0.0]) < 28.0, "{middle:?}");
}

#[test]
fn a_squad_passes_a_gap_on_its_way_and_rests_though_some_never_come() {
    for straggler in [[-4_000.0, 900.0], [480.0, 200.0]] {
        let mut army = Army::new(101);
        let soldiers = squad(&mut army, 10, [0.0; 2], |at| Agent::new(at).speed(120.0));
        army.spawn(Agent::new(straggler).speed(0.0).mass(1e3), ()).unwrap();
        for side in [-1.0, 1.0] {
            army.add_wall(Wall::block([200.0, side * 340.0], [20.0, 600.0]));
        }
        army.command(0, Order::go([500.0, 0.0]));
        run(&mut army, 20.0);
        for soldier in soldiers.into_iter().map(|soldier| army.get(soldier).unwrap()) {
            assert!(
                soldier.has_arrived() && distance(soldier.position(), [500.0, 0.0]) < 170.0,
                "{soldier:?}"
            );
        }
    }
}

#[test]
fn many_chasers_give_up_on_the_dead_and_not_on_who_takes_its_slot() {
    let mut army = Army::new(101);
    let prey = army.spawn(Agent::new([2_000.0, 0.0]), ()).unwrap();
    let hunters = squad(&mut army, 10, [0.0; 2], |at| Agent::new(at).speed(100.0));
    for &hunter in &hunters {
        army.get_mut(hunter).unwrap().set_order(Order::chase(prey));
    }
    run(&mut army, 1.0);
    assert!(hunters.iter().all(|&hunter| army.get(hunter).unwrap().velocity()[0] > 90.0));
    army.despawn(prey);
    army.spawn(Agent::new([2_000.0, 0.0]), ()).unwrap();
    run(&mut army, 2.0);
    army.for_each(|agent| assert!(agent.order().is_none() && agent.velocity() == [0.0; 2], "{agent:?}"));
}

#[test]
fn a_group_chases_where_its_target_is_now_and_not_where_one_was_before_a_clear() {
    let mut army = Army::new(2);
    let earlier = army.spawn(Agent::new([-500.0, 0.0]), ()).unwrap();
    army.get_mut(earlier).unwrap().set_order(Order::head([0.0, 1.0]));
    run(&mut army, 0.1);
    army.clear();
    let prey = army.spawn(Agent::new([500.0, 0.0]), ()).unwrap();
    let hunter = army.spawn(Agent::new([0.0, 0.0]).group(1), ()).unwrap();
    army.command(1, Order::chase(prey));
    run(&mut army, 1.0 / 60.0);
    assert!(army.get(hunter).unwrap().velocity()[0] > 0.0);
}

#[test]
fn a_squad_rests_beside_a_point_that_is_taken_or_walled() {
    for is_walled in [false, true] {
        let mut army = Army::new(200);
        squad(&mut army, 5, [-300.0, 0.0], |at| Agent::new(at).group(1));
        if is_walled {
            army.add_wall(Wall::block([0.0, 0.0], [120.0, 120.0]));
        } else {
            squad(&mut army, 9, [0.0; 2], |at| Agent::new(at).mass(20.0));
            army.command(0, Order::HOLD);
        }
        army.command(1, Order::go([0.0, 0.0]));
        run(&mut army, 12.0);
        assert_eq!(army.asleep(), army.len());
    }
}

#[test]
fn those_who_hold_go_back_to_their_ground_and_those_at_rest_do_not() {
    let shift = |order| {
        let mut army = Army::new(1);
        let guard = army.spawn(Agent::new([50.0, 50.0]), ()).unwrap();
        army.command(0, order);
        run(&mut army, 1.0);
        let wall = army.add_wall(Wall::disc([40.0, 50.0], 40.0)).unwrap();
        run(&mut army, 1.0);
        army.remove_wall(wall);
        run(&mut army, 3.0);
        distance(position(&army, guard), [50.0, 50.0])
    };
    assert!(shift(Order::HOLD) < 1.0 && shift(Order::REST) > 30.0);
}

#[test]
fn no_order_crushes_a_crowd() {
    for order in
        [Order::rush([0.0; 2]), Order::go([0.0; 2]), Order::head([1.0, 0.0]), Order::flee([-900.0, 0.0])]
    {
        let mut army = Army::new(900);
        squad(&mut army, 30, [0.0; 2], |at| Agent::new(at).speed(500.0));
        army.add_wall(Wall::block([320.0, 0.0], [40.0, 1e5]));
        for _ in 0..240 {
            army.for_each_mut(|mut agent| assert!(agent.set_order(order)));
            run(&mut army, 1.0 / 60.0);
        }
        assert!(overlaps(&army)[890] < 0.12, "{order:?}: {}", overlaps(&army)[890]);
    }
}

#[test]
fn bad_orders_and_sides_are_refused_and_change_nothing() {
    let mut army = Army::new(1);
    assert!(
        !army.command(1024, Order::HOLD) && !army.command(0, Order::go([f32::NAN, 0.0])) && !army.step(0.0)
    );
    assert_eq!(army.order_of(0), Order::REST);
    assert_eq!(army.spawn(Agent::new([0.0; 2]).team(16), ()), Err(SpawnError::BadSide));
    assert_eq!(army.spawn(Agent::new([0.0; 2]).group(1024), ()), Err(SpawnError::BadSide));
    let handle = army.spawn(Agent::new([0.0; 2]), ()).unwrap();
    let before = army.digest();
    let mut agent = army.get_mut(handle).unwrap();
    assert!(
        !agent.set_order(Order::head([f32::INFINITY, 0.0])) && !agent.set_team(16) && !agent.set_group(1024)
    );
    assert!(!agent.set_radius(0.0) && !agent.set_mass(f32::NAN));
    assert_eq!(army.digest(), before);
    // The furthest that an order may point.
    for order in
        [Order::go([1e36; 2]), Order::flee([-1e36; 2]), Order::head([1e36; 2]), Order::head([1e-30; 2])]
    {
        army.command(0, order);
        run(&mut army, 0.2);
        assert!(position(&army, handle).iter().all(|part| part.is_finite()), "{order:?}");
    }
}

#[test]
fn motion_is_true_out_to_the_stated_range() {
    for (start, speed) in [(16_000.0, 20.0), (65_000.0, 80.0)] {
        let mut army = Army::new(1);
        let agent = army.spawn(Agent::new([start, -start]).speed(speed), ()).unwrap();
        army.command(0, Order::head([-0.6, 0.8]));
        run(&mut army, 2.0);
        assert!(distance(army.get(agent).unwrap().velocity(), [-0.6 * speed, 0.8 * speed]) < 0.03 * speed);
    }
}
