use hotarubi_crowd::{Agent, AgentMut, Army, Order};

use crate::scene::position;
use crate::{overlaps, run, squad};

fn camp() -> (Army<()>, Vec<hotarubi_crowd::Handle>) {
    let mut army = Army::new(401);
    let handles = squad(&mut army, 20, [0.0; 2], Agent::new);
    run(&mut army, 1.0);
    assert_eq!(army.asleep(), 400);
    (army, handles)
}

#[test]
fn a_sleeper_wakes_for_whatever_moves_it_and_not_for_its_data() {
    let changes: [fn(&mut AgentMut<()>) -> bool; 4] = [
        |agent| agent.knock([-300.0, 0.0]),
        |agent| agent.move_to([-500.0, 0.0]),
        |agent| agent.set_order(Order::go([-500.0, -170.0])),
        |agent| agent.set_group(1),
    ];
    for change in changes {
        let (mut army, handles) = camp();
        army.command(1, Order::head([-1.0, 0.0]));
        army.for_each_mut(|mut agent| *agent.data_mut() = ());
        let before = position(&army, handles[0]);
        assert!(change(&mut army.get_mut(handles[0]).unwrap()));
        run(&mut army, 0.3);
        assert!(position(&army, handles[0])[0] < before[0] - 10.0 && army.asleep() > 390);
    }
}

#[test]
fn a_walker_wakes_only_those_in_its_way_and_passes_through_none() {
    let (mut army, _) = camp();
    let walker = army.spawn(Agent::new([-220.0, 3.0]).mass(30.0).speed(120.0).group(1), ()).unwrap();
    army.command(1, Order::go([260.0, 3.0]));
    for _ in 0..250 {
        run(&mut army, 0.1);
        assert!(overlaps(&army)[400] < 0.3);
    }
    assert!(position(&army, walker)[0] > 250.0 && army.asleep() == 401, "{:?}", position(&army, walker));
}

#[test]
fn the_dead_among_sleepers_make_room_at_once() {
    let (mut army, handles) = camp();
    army.spawn(Agent::new([900.0, 0.0]), ()).unwrap();
    for &handle in &handles {
        assert!(army.despawn(handle) && !army.despawn(handle));
        let next = army.spawn(Agent::new([0.0, 900.0]), ()).unwrap();
        assert!(army.get(handle).is_none() && army.get(next).is_some());
    }
    assert!(army.spawn(Agent::new([0.0; 2]), ()).is_err() && army.slots() == 401);
}

#[test]
fn a_cleared_army_plays_as_a_new_one() {
    let play = |army: &mut Army<()>| {
        army.add_wall(hotarubi_crowd::Wall::disc([100.0, 0.0], 30.0));
        let handles = squad(army, 12, [0.0; 2], |at| Agent::new(at).radius(12.0));
        army.command(0, Order::go([200.0, 0.0]));
        run(army, 6.0);
        (army.digest(), handles.iter().map(|&handle| (handle, position(army, handle))).collect::<Vec<_>>())
    };
    let (mut used, _) = camp();
    used.clear();
    let first = play(&mut used);
    used.clear();
    assert!(first == play(&mut Army::new(401)) && first == play(&mut used));
}
