use hotarubi_crowd::{Agent, Crowd, SpawnError};

use crate::scene::{Random, brawl, idle, run};

#[test]
fn handles_slots_and_data_follow_their_agents_through_sorts_and_deaths() {
    let (mut crowd, mut random) = (Crowd::new(300), Random(1));
    let radius_of = |i: usize| 5.0 + (i % 7) as f32;
    let mut spawn =
        |i| crowd.spawn(Agent::at(random.point(300.0)).radius(radius_of(i)).mass(1.0 + i as f32), i);
    let handles: Vec<_> = (0..300).map(|i| spawn(i).unwrap()).collect();
    for dead in 0..100 {
        assert!(crowd.despawn(handles[dead]));
        let before: Vec<_> = handles.iter().map(|&h| crowd.get(h).map(|agent| agent.position())).collect();
        run(&mut crowd, [0.0; 2], 1);
        assert_eq!(crowd.len(), 299 - dead);
        assert!(handles[..=dead].iter().all(|&handle| crowd.get(handle).is_none()));
        for (i, &handle) in handles.iter().enumerate().skip(dead + 1) {
            let agent = crowd.get(handle).unwrap();
            assert_eq!((agent.handle(), agent.slot(), *agent.data()), (handle, i, i));
            assert_eq!((agent.radius(), agent.mass(), agent.speed()), (radius_of(i), 1.0 + i as f32, 80.0));
            assert_eq!(Some(agent.previous()), before[i]);
        }
    }
}

#[test]
fn handles_hold_through_spawns_teleports_giants_piles_and_a_table_that_grows_and_shrinks() {
    let (mut crowd, mut random, mut handles) = (Crowd::new(700), Random(2), Vec::new());
    for step in 0..90 {
        let wanted = [700, 40, 300][step / 10 % 3];
        crowd.in_circle_mut(random.point(200.0), 60.0, |mut agent| _ = agent.despawn());
        crowd.in_circle_mut(random.point(200.0), 30.0, |mut agent| _ = agent.teleport([900.0, 0.0]));
        while crowd.len() > wanted {
            crowd.despawn(handles[random.between(0.0, handles.len() as f32 - 1.0) as usize]);
        }
        while crowd.len() < wanted - step % 3 {
            let agent =
                Agent::at(random.point(250.0)).radius(if handles.len() % 40 == 0 { 20.0 } else { 8.0 });
            handles.push(crowd.spawn(agent, handles.len()).unwrap());
        }
        match step % 4 {
            0 => crowd.for_each_overlap(|_, _| {}),
            1 => {}
            _ => run(&mut crowd, [0.0; 2], 1),
        }
        let mut living = vec![None; handles.len()];
        crowd.for_each(|agent| living[*agent.data()] = Some(*agent.data()));
        assert_eq!(Vec::from_iter(handles.iter().map(|&handle| Some(*crowd.get(handle)?.data()))), living);
    }
}

#[test]
fn a_full_crowd_refuses_until_one_dies_and_needs_no_step_in_between() {
    let mut crowd = Crowd::new(2);
    let first = crowd.spawn(idle([0.0, 0.0]), 'a').unwrap();
    crowd.spawn(idle([50.0, 0.0]), 'b').unwrap();
    assert_eq!(crowd.spawn(idle([99.0, 0.0]), 'c'), Err(SpawnError::Full));
    crowd.get_mut(first).unwrap().push([500.0, 0.0]);
    assert!(crowd.despawn(first));
    let third = crowd.spawn(idle([99.0, 0.0]), 'c').unwrap();
    let agent = crowd.get(third).unwrap();
    assert_eq!((*agent.data(), agent.previous(), agent.velocity()), ('c', [99.0, 0.0], [0.0; 2]));
    assert_eq!((crowd.len(), crowd.capacity(), crowd.slots()), (2, 2, 2));
}

#[test]
fn a_crowd_with_no_room_still_steps_and_answers() {
    let mut crowd = Crowd::new(0);
    assert_eq!(crowd.spawn(idle([0.0; 2]), ()), Err(SpawnError::Full));
    run(&mut crowd, [0.0; 2], 2);
    assert!(crowd.is_empty() && crowd.nearest([0.0; 2], f32::INFINITY).is_none());
}

#[test]
fn a_stale_handle_does_not_reach_the_next_agent_in_its_slot() {
    for steps_between in [0, 1] {
        let mut crowd = Crowd::new(8);
        let old = crowd.spawn(idle([0.0; 2]), ()).unwrap();
        crowd.despawn(old);
        run(&mut crowd, [0.0; 2], steps_between);
        let new = crowd.spawn(idle([0.0; 2]), ()).unwrap();
        assert_eq!((crowd.get(new).unwrap().slot(), crowd.slots()), (0, 1));
        assert_ne!(old.to_bits(), new.to_bits());
        assert!(crowd.get(old).is_none() && crowd.get_mut(old).is_none() && !crowd.despawn(old));
        assert_eq!(crowd.len(), 1);
    }
}

#[test]
fn a_cleared_crowd_is_as_new() {
    let mut used = Crowd::new(2_000);
    brawl(&mut used, 7, 2_000);
    used.clear();
    assert_eq!((used.len(), used.slots()), (0, 0));
    assert!(used.nearest([0.0; 2], f32::INFINITY).is_none());
    assert_eq!(brawl(&mut used, 8, 301), brawl(&mut Crowd::new(2_000), 8, 301));
}

#[test]
fn capacity_does_not_change_what_happens() {
    assert_eq!(brawl(&mut Crowd::new(301), 8, 301), brawl(&mut Crowd::new(100_000), 8, 301));
}

/// Recordings replay only while this holds, on every target.
#[test]
fn golden_hash() {
    assert_eq!(brawl(&mut Crowd::new(1_000), 1, 1_000), 0xb970_a9da_833b_62a5);
}
