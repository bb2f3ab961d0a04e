//! A fast crowd is worth nothing if it is crushed, shaking or frozen.

use hotarubi_crowd::{Agent, Crowd};

use crate::scene::{DT, Random, distance, overlaps};

#[derive(Debug)]
struct Quality {
    /// The 99th percentile, as a fraction of the smaller agent's diameter.
    overlap: f32,
    /// The mean change in an agent's movement from one step to the next, in pixels.
    shake: f32,
    /// The speed of the crowd's centre, in pixels a second.
    pace: f32,
    /// The share of the ground that agents cover, taking the crowd for a disc.
    density: f32,
}

/// Starts agents on a loose lattice, and has them chase a circling target.
fn chase(agents: usize, steps: u32, mut vary: impl FnMut(usize, Agent) -> Agent) -> Quality {
    let mut sites: Vec<(i32, i32)> = (-60..=60).flat_map(|j| (-60..=60).map(move |i| (i, j))).collect();
    sites.sort_by_key(|(i, j)| i * i + j * j);
    let (mut crowd, mut random) = (Crowd::new(agents), Random(1));
    for (n, &(i, j)) in sites[..agents].iter().enumerate() {
        let at = [i, j].map(|site| site as f32 * 20.05 + random.between(-2.0, 2.0));
        crowd.spawn(vary(n, Agent::at(at)), [0.0; 2]).unwrap();
    }
    for step in 0..steps {
        crowd.for_each_mut(|mut agent| *agent.data_mut() = agent.velocity());
        let angle = step as f32 / 120.0;
        crowd.step([200.0 * libm::cosf(angle), 200.0 * libm::sinf(angle)], DT);
    }

    let mut all = Vec::new();
    crowd.for_each(|agent| all.push(agent));
    let mean = |of: &dyn Fn(usize) -> f32| (0..agents).map(of).sum::<f32>() / agents as f32;
    let centre = [0, 1].map(|axis| mean(&|i| all[i].position()[axis]));
    let square = |value: f32| value * value;
    let disc_radius_squared = 2.0 * mean(&|i| square(distance(all[i].position(), centre)));
    Quality {
        overlap: overlaps(&crowd)[agents * 99 / 100],
        shake: mean(&|i| distance(all[i].velocity(), *all[i].data())) * DT,
        pace: distance([0, 1].map(|axis| mean(&|i| all[i].velocity()[axis])), [0.0; 2]),
        density: agents as f32 * mean(&|i| square(all[i].radius())) / disc_radius_squared,
    }
}

#[test]
fn a_uniform_horde_packs_and_flows() {
    let quality = chase(1_000, 360, |_, agent| agent);
    assert!(quality.overlap < 0.12 && quality.shake < 0.1 && quality.pace > 45.0, "{quality:?}");
    assert!((0.82..1.0).contains(&quality.density), "{quality:?}");
}

#[test]
fn a_mixed_horde_with_giants_packs_and_flows() {
    let mut random = Random(2);
    let quality = chase(5_000, 600, |n, agent| match n {
        0 => agent.radius(70.0).mass(2000.0),
        n if n % 40 == 0 => agent.radius(random.between(14.0, 20.0)).mass(8.0).speed(50.0),
        _ => agent
            .radius(random.between(6.0, 8.0))
            .mass(random.between(0.6, 2.0))
            .speed(random.between(60.0, 130.0)),
    });
    assert!(quality.overlap < 0.17 && quality.shake < 0.1 && quality.pace > 10.0, "{quality:?}");
    assert!((0.8..1.0).contains(&quality.density), "{quality:?}");
}

#[test]
fn light_giants_do_not_shake() {
    let quality = chase(1_000, 600, |n, agent| if n % 100 == 0 { agent.radius(40.0) } else { agent });
    assert!(quality.overlap < 0.12 && quality.shake < 0.1, "{quality:?}");
}
