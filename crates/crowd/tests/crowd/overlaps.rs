use hotarubi_crowd::{Agent, Crowd};

use crate::scene::{DT, Random};

#[test]
fn every_overlapping_pair_is_visited_once_and_no_agent_is_changed() {
    let mut random = Random(3);
    // From a heap, through a packed crowd, to a few agents on each wrap of the table.
    for (agents, extent) in [(200, 15.0), (900, 250.0), (900, 900.0), (12, 40.0), (25, 120.0), (0, 1.0)] {
        let mut crowd = Crowd::new(agents);
        for round in 0..6 {
            crowd.for_each_mut(|mut agent| _ = agent.slot() % 7 == round && agent.despawn());
            while crowd.len() < agents * (round + 1) / 6 {
                let radius =
                    if crowd.len() % 9 == 0 { random.between(9.0, 60.0) } else { random.between(5.0, 8.0) };
                crowd.spawn(Agent::at(random.point(extent)).radius(radius).mass(radius), radius).unwrap();
            }
            if round % 2 == 1 {
                crowd.step([0.0; 2], DT);
            }
            let by_slot = |crowd: &Crowd<f32>| {
                let mut all = Vec::new();
                crowd.for_each(|it| {
                    assert_eq!(crowd.get(it.handle()).unwrap().position(), it.position());
                    all.push((
                        it.slot(),
                        it.position(),
                        it.radius(),
                        [it.previous(), it.velocity(), [it.mass(), *it.data()]],
                    ));
                });
                all.sort_by_key(|agent| agent.0);
                all
            };
            let (all, mut found, mut expected) = (by_slot(&crowd), Vec::new(), Vec::new());
            for (index, &(later, a, ra, _)) in all.iter().enumerate() {
                for &(earlier, b, rb, _) in &all[..index] {
                    let (dx, dy) = (a[0] - b[0], a[1] - b[1]);
                    expected.extend((dx * dx + dy * dy < (ra + rb) * (ra + rb)).then_some((later, earlier)));
                }
            }
            crowd.for_each_overlap(|a, b| found.push((a.slot().max(b.slot()), a.slot().min(b.slot()))));
            found.sort();
            assert_eq!(found, expected);
            assert_eq!(by_slot(&crowd), all);
        }
    }
}
