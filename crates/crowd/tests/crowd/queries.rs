//! Every query against brute force over a plain list of the agents that should be alive.

use hotarubi_crowd::{Agent, Crowd, Handle};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::scene::{DT, Random, idle, run};

#[derive(Clone, Debug)]
enum Event {
    Spawn(Agent),
    /// Many agents at once, overlapping, so that the next step moves them far from their cells.
    Swarm(u64),
    Despawn(usize),
    Teleport(usize, [f32; 2]),
    Push(usize, [f32; 2]),
    Step([f32; 2]),
}

/// A few hundred agents wrap their table every few hundred pixels, so the wider spreads share many keys.
fn point() -> impl Strategy<Value = [f32; 2]> {
    let extent = prop_oneof![12 => Just(150.0_f32), 4 => Just(1500.0), 1 => Just(1e6), 1 => Just(1e30)];
    (extent, -1.0_f32..1.0, -1.0_f32..1.0).prop_map(|(extent, x, y)| [x * extent, y * extent])
}

fn range() -> impl Strategy<Value = f32> {
    let special = proptest::sample::select(vec![0.0, 2e6, 1e30, f32::INFINITY]);
    prop_oneof![6 => 0.0_f32..40.0, 3 => 0.0_f32..700.0, 1 => special]
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    let radius = prop_oneof![6 => 1.0_f32..8.0, 2 => Just(8.0), 2 => 8.0_f32..25.0, 1 => 25.0_f32..120.0];
    let agent = (point(), radius, 0.1_f32..50.0).prop_map(|(at, r, m)| Agent::at(at).radius(r).mass(m));
    let event = prop_oneof![
        20 => agent.prop_map(Event::Spawn),
        1 => any::<u64>().prop_map(Event::Swarm),
        6 => any::<usize>().prop_map(Event::Despawn),
        4 => (any::<usize>(), point()).prop_map(|(which, to)| Event::Teleport(which, to)),
        2 => (any::<usize>(), point()).prop_map(|(which, impulse)| Event::Push(which, impulse)),
        3 => point().prop_map(Event::Step),
    ];
    vec(event, 0..200)
}

struct Disc {
    handle: Handle,
    slot: usize,
    centre: [f64; 2],
    radius: f64,
}

impl Disc {
    /// How far a point is outside the edge.
    fn gap(&self, [x, y]: [f64; 2]) -> f64 {
        libm::hypot(self.centre[0] - x, self.centre[1] - y) - self.radius
    }
}

fn play(events: &[Event]) -> (Crowd<u32>, Vec<Disc>) {
    let (mut crowd, mut alive) = (Crowd::new(400), Vec::new());
    for event in events {
        let count = alive.len();
        match *event {
            Event::Spawn(agent) => alive.extend(crowd.spawn(agent, 0)),
            Event::Swarm(seed) => {
                let mut random = Random(seed);
                alive.extend((0..80).flat_map(|_| crowd.spawn(Agent::at(random.point(90.0)), 0)));
            }
            Event::Step(target) => assert!(crowd.step(target, DT)),
            _ if count == 0 => {}
            Event::Despawn(which) => assert!(crowd.despawn(alive.swap_remove(which % count))),
            Event::Teleport(which, to) => assert!(crowd.get_mut(alive[which % count]).unwrap().teleport(to)),
            Event::Push(which, impulse) => _ = crowd.get_mut(alive[which % count]).unwrap().push(impulse),
        }
    }
    alive.sort();
    let disc = |handle| {
        let agent = crowd.get(handle).unwrap();
        Disc { handle, slot: agent.slot(), centre: wide(agent.position()), radius: agent.radius().into() }
    };
    let discs = alive.into_iter().map(disc).collect();
    (crowd, discs)
}

fn wide(point: [f32; 2]) -> [f64; 2] {
    point.map(f64::from)
}

fn matching(discs: &[Disc], test: impl Fn(&Disc) -> bool) -> Vec<Handle> {
    discs.iter().filter(|disc| test(disc)).map(|disc| disc.handle).collect()
}

fn sorted(fill: impl FnOnce(&mut Vec<Handle>)) -> Vec<Handle> {
    let mut handles = Vec::new();
    fill(&mut handles);
    handles.sort();
    handles
}

/// When a moving circle first touches the disc, by bisection.
fn touch_time(disc: &Disc, from: [f64; 2], to: [f64; 2], thickness: f64) -> Option<f64> {
    let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    let touches = |t: f64| disc.gap([from[0] + t * dx, from[1] + t * dy]) <= thickness;
    if touches(0.0) {
        return Some(0.0);
    }
    let closest = ((disc.centre[0] - from[0]) * dx + (disc.centre[1] - from[1]) * dy) / (dx * dx + dy * dy);
    let (mut early, mut late) = (0.0, closest.clamp(0.0, 1.0));
    touches(late).then(|| {
        for _ in 0..60 {
            let middle = (early + late) / 2.0;
            *(if touches(middle) { &mut late } else { &mut early }) = middle;
        }
        late
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn for_each_visits_the_living(events in events()) {
        let (mut crowd, discs) = play(&events);
        let expected = matching(&discs, |_| true);
        prop_assert_eq!(crowd.len(), expected.len());
        prop_assert_eq!(&sorted(|seen| crowd.for_each(|a| seen.push(a.handle()))), &expected);
        prop_assert_eq!(&sorted(|seen| crowd.for_each_mut(|a| seen.push(a.handle()))), &expected);
    }

    #[test]
    fn circles(events in events(), circles in vec((point(), range()), 30)) {
        let (mut crowd, discs) = play(&events);
        for (centre, r) in circles {
            let expected = matching(&discs, |disc| disc.gap(wide(centre)) <= r.into());
            prop_assert_eq!(&sorted(|seen| crowd.in_circle(centre, r, |a| seen.push(a.handle()))), &expected);
            let seen = sorted(|seen| crowd.in_circle_mut(centre, r, |a| seen.push(a.handle())));
            prop_assert_eq!(seen, expected);
        }
    }

    #[test]
    fn boxes(events in events(), boxes in vec((point(), range(), range()), 30)) {
        let (mut crowd, discs) = play(&events);
        for ([x, y], w, h) in boxes {
            let (min, max) = ([x - w, y - h], [x + w, y + h]);
            let closest = |disc: &Disc| [0, 1].map(|i| disc.centre[i].clamp(min[i].into(), max[i].into()));
            let expected = matching(&discs, |disc| disc.gap(closest(disc)) <= 0.0);
            prop_assert_eq!(&sorted(|seen| crowd.in_box(min, max, |a| seen.push(a.handle()))), &expected);
            prop_assert_eq!(&sorted(|seen| crowd.in_box_mut(min, max, |a| seen.push(a.handle()))), &expected);
        }
    }

    #[test]
    fn nearest(events in events(), searches in vec((point(), range(), 1_usize..9), 30)) {
        let (crowd, discs) = play(&events);
        for (from, range, every) in searches {
            let gap = |disc: &Disc| disc.gap(wide(from));
            let wanted = discs.iter().filter(|disc| disc.slot % every == 0 && gap(disc) <= range.into());
            let expected = wanted.map(gap).reduce(f64::min);
            let mut asked = Vec::new();
            let found = match every {
                1 => crowd.nearest(from, range),
                _ => crowd.nearest_where(from, range, |agent| {
                    assert!(!asked.contains(&agent.handle()));
                    asked.push(agent.handle());
                    agent.slot() % every == 0
                }),
            };
            prop_assert_eq!(found.is_some(), expected.is_some());
            if let (Some(agent), Some(least)) = (found, expected) {
                let disc = discs.iter().find(|disc| disc.handle == agent.handle()).unwrap();
                prop_assert!(disc.slot % every == 0 && gap(disc) - least <= 1e-12 * least.abs());
            }
        }
    }

    #[test]
    fn first_along(events in events(), sweeps in vec((point(), point(), 0.0_f32..20.0), 30)) {
        let (crowd, discs) = play(&events);
        // From 10³⁰ away, even an f64 cannot tell a hit from a miss.
        for (from, to, thickness) in sweeps.into_iter().filter(|(from, ..)| from[0].abs() <= 1e6) {
            for to in [to, from] {
                let time = |disc: &Disc| touch_time(disc, wide(from), wide(to), thickness.into());
                let expected = discs.iter().filter_map(time).reduce(f64::min);
                let found = crowd.first_along(from, to, thickness);
                prop_assert_eq!(found.is_some(), expected.is_some());
                if let (Some((agent, along)), Some(earliest)) = (found, expected) {
                    let disc = discs.iter().find(|disc| disc.handle == agent.handle()).unwrap();
                    prop_assert!(time(disc).is_some_and(|t| t - earliest < 1e-9));
                    prop_assert!((f64::from(along) - earliest).abs() < 1e-6);
                }
            }
        }
    }

    #[test]
    fn an_agent_teleported_during_a_query_is_met_once(events in events(), to in point()) {
        let (mut crowd, discs) = play(&events);
        let seen = sorted(|seen| crowd.in_circle_mut([0.0; 2], 200.0, |mut agent| {
            seen.push(agent.handle());
            agent.teleport(to);
        }));
        prop_assert_eq!(seen, matching(&discs, |disc| disc.gap([0.0; 2]) <= 200.0));
    }
}

#[test]
fn a_range_that_just_reaches_the_edge_counts_and_ties_go_to_the_lower_slot() {
    let mut crowd = Crowd::new(2);
    let first = crowd.spawn(idle([100.0, 20.0]), ()).unwrap();
    crowd.spawn(idle([100.0, -20.0]), ()).unwrap();
    run(&mut crowd, [0.0; 2], 1);
    assert_eq!(crowd.nearest([100.0, 0.0], 12.0).unwrap().handle(), first);
    assert!(crowd.nearest([100.0, 0.0], 11.99).is_none());
    let (agent, along) = crowd.first_along([0.0; 2], [200.0, 0.0], 12.0).unwrap();
    assert_eq!((agent.handle(), along), (first, 0.5));
}

#[test]
fn nearest_looks_only_nearby_in_a_dense_crowd() {
    let mut crowd = Crowd::new(10_000);
    for i in 0..10_000 {
        crowd.spawn(idle([(i % 100) as f32 * 16.0, (i / 100) as f32 * 16.0]), ()).unwrap();
    }
    run(&mut crowd, [0.0; 2], 1);
    let mut asked = 0;
    let found = crowd.nearest_where([803.0, 805.0], 500.0, |_| {
        asked += 1;
        true
    });
    assert_eq!(found.unwrap().position(), [800.0, 800.0]);
    assert!(asked <= 9, "asked about {asked} agents");
}
