use hotarubi_crowd::{Agent, Army, Field, Order, Teams, Wall};

use crate::scene::{distance, position};
use crate::{run, squad};

fn with_field(capacity: usize, field: impl FnOnce(Field) -> Field) -> Army<()> {
    let mut army = Army::new(capacity);
    let number = army.add_field(field(Field::new([-640.0; 2], [640.0; 2], 32.0)));
    army.command(0, Order::follow(number));
    army
}

/// Down x = 0, right across the field, but for gaps of 64 px at these heights.
fn fence(army: &mut Army<()>, gaps: [f32; 2]) {
    for (top, bottom) in [(-700.0, gaps[0] - 32.0), (gaps[0] + 32.0, gaps[1] - 32.0), (gaps[1] + 32.0, 700.0)]
    {
        army.add_wall(Wall::block([0.0, (top + bottom) / 2.0], [20.0, bottom - top]));
    }
}

#[test]
fn each_agent_finds_the_nearest_of_hundreds_of_goals() {
    let mut army = with_field(2, |field| field);
    for number in 0..300 {
        assert!(
            army.field_mut(0)
                .add_goal([if number % 2 == 0 { -500.0 } else { 500.0 }, number as f32 * 4.0 - 600.0])
        );
    }
    let agents = [-100.0, 150.0].map(|x| army.spawn(Agent::new([x, 580.0]).speed(150.0), ()).unwrap());
    run(&mut army, 6.0);
    assert!(distance(position(&army, agents[0]), [-500.0, 580.0]) < 32.0, "{:?}", position(&army, agents[0]));
    assert!(distance(position(&army, agents[1]), [500.0, 580.0]) < 32.0);
}

#[test]
fn agents_stop_in_an_area_and_press_against_one_that_is_a_wall() {
    for is_solid in [false, true] {
        let (mut army, keep) = (with_field(1, |field| field), Wall::block([300.0, 0.0], [200.0, 600.0]));
        if is_solid {
            army.add_wall(keep);
        }
        army.field_mut(0).add_goal_area(keep);
        let agent = army.spawn(Agent::new([-200.0, 250.0]), ()).unwrap();
        run(&mut army, 8.0);
        let (at, wanted) = (position(&army, agent), if is_solid { 192.0 } else { 210.0 });
        assert!(
            distance(at, [wanted, 250.0]) < if is_solid { 20.0 } else { 30.0 } && (at[0] < 200.0) == is_solid,
            "{at:?}"
        );
    }
}

#[test]
fn a_horde_makes_for_the_weakest_wall() {
    for weakest in [0, 1] {
        let mut army = with_field(25, |field| field);
        fence(&mut army, [-320.0, 320.0]);
        let gates = [0, 1].map(|gate| {
            let wall = Wall::block([0.0, gate as f32 * 640.0 - 320.0], [20.0, 64.0]).breakable();
            assert!(army.field_mut(0).set_cost(wall, if gate == weakest { 10.0 } else { 40.0 }));
            army.add_wall(wall).unwrap()
        });
        army.field_mut(0).add_goal([300.0, 0.0]);
        squad(&mut army, 5, [-300.0, 0.0], |at| Agent::new(at).speed(150.0));
        run(&mut army, 6.0);
        let mut pressing = [0; 2];
        army.for_each_at_wall(Teams::ALL, 1.0, |_, wall| {
            gates.iter().zip(&mut pressing).for_each(|(&gate, count)| *count += u32::from(gate == wall));
        });
        assert!(pressing[weakest] >= 3 && pressing[1 - weakest] == 0, "{pressing:?}");
        army.remove_wall(gates[weakest]);
        run(&mut army, 8.0);
        army.for_each(|agent| assert!(distance(agent.position(), [300.0, 0.0]) < 80.0));
    }
}

#[test]
fn each_field_plans_for_its_own_walker_and_a_squad_rests_at_the_end_of_one() {
    let mut army = with_field(18, |field| field);
    let own =
        army.add_field(Field::new([-640.0; 2], [640.0; 2], 32.0).walked_by(Agent::new([0.0; 2]).team(1)));
    fence(&mut army, [0.0, 512.0]);
    army.add_wall(Wall::block([0.0, 0.0], [20.0, 64.0]).open_to(1));
    for field in [0, own] {
        army.field_mut(field).add_goal([300.0, 0.0]);
    }
    army.command(1, Order::go([300.0, 0.0]).via(own));
    squad(&mut army, 3, [-300.0, 0.0], |at| Agent::new(at).speed(150.0).team(1).group(1));
    run(&mut army, 8.0);
    assert!(army.field(0).heading([-200.0, 0.0])[1] > 0.7 && army.field(own).heading([-200.0, 0.0])[0] > 0.9);
    army.for_each(|agent| assert!(agent.has_arrived() && distance(agent.position(), [300.0, 0.0]) < 50.0));
}

#[test]
fn walls_that_change_on_every_tick_starve_no_refresh() {
    let mut army = with_field(0, |field| field.budget(400));
    army.field_mut(0).add_goal([600.0, 0.0]);
    run(&mut army, 0.1);
    army.field_mut(0).clear_goals();
    army.field_mut(0).add_goal([-600.0, 0.0]);
    for tick in 0..20 {
        let wall = army.add_wall(Wall::block([tick as f32 * 30.0, 400.0], [100.0, 300.0])).unwrap();
        run(&mut army, 1.0 / 60.0);
        army.remove_wall(wall);
    }
    assert!(army.field(0).heading([400.0, -200.0])[0] < -0.9);
}

#[test]
fn a_bad_goal_or_cost_is_refused() {
    let (mut field, area) = (Field::new([0.0; 2], [64.0; 2], 32.0), Wall::disc([0.0; 2], 9.0));
    assert!(!field.add_goal([f32::NAN, 0.0]) && !field.add_goal_area(Wall::disc([0.0; 2], -1.0)));
    assert!(![0.5, 1e5, f32::NAN].iter().any(|&cost| field.set_cost(area, cost)));
    assert!(field.set_cost(Wall::disc([-9e6; 2], 9.0), 2.0) && field.heading([f32::NAN; 2]) == [0.0; 2]);
}
