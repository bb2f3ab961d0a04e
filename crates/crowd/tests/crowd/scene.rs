//! Scenes and measures that several tests share.

use hotarubi_crowd::{Agent, Crowd, FlowField, Handle, Wall};

pub const DT: f32 = 1.0 / 60.0;

pub struct Random(pub u64);

impl Random {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * ((self.0 >> 40) as f32 / (1 << 24) as f32)
    }

    pub fn point(&mut self, extent: f32) -> [f32; 2] {
        [self.between(-extent, extent), self.between(-extent, extent)]
    }
}

pub fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    libm::hypotf(a[0] - b[0], a[1] - b[1])
}

pub fn position<T: Copy>(crowd: &Crowd<T>, handle: Handle) -> [f32; 2] {
    crowd.get(handle).unwrap().position()
}

/// An agent that wants to stay where it is.
pub fn idle(position: [f32; 2]) -> Agent {
    Agent::at(position).speed(0.0)
}

pub fn run<T: Copy>(crowd: &mut Crowd<T>, target: [f32; 2], steps: u32) {
    (0..steps).for_each(|_| assert!(crowd.step(target, DT)));
}

/// Each agent's deepest overlap, as a fraction of the smaller agent's diameter, in rising order.
pub fn overlaps<T: Copy>(crowd: &Crowd<T>) -> Vec<f32> {
    let mut discs = Vec::new();
    crowd.for_each(|agent| discs.push((agent.position(), agent.radius())));
    let deepest = |(i, &(a, ra)): (usize, &([f32; 2], f32))| {
        let others =
            discs.iter().enumerate().filter(|&(j, &(b, rb))| j != i && (a[0] - b[0]).abs() < ra + rb);
        others.map(|(_, &(b, rb))| (ra + rb - distance(a, b)) / (2.0 * ra.min(rb))).fold(0.0, f32::max)
    };
    let mut overlaps: Vec<_> = discs.iter().enumerate().map(deepest).collect();
    overlaps.sort_by(f32::total_cmp);
    overlaps
}

/// A fight with all that a game does: mixed sizes, giants, a pile, deaths, blows and teleports. Returns a
/// hash of all that could be seen along the way, in the order in which it was seen.
pub fn brawl(crowd: &mut Crowd<u32>, seed: u64, agents: usize) -> u64 {
    let (mut random, mut hash) = (Random(seed), 0_u64);
    let mut mix = |bits: u64| hash = (hash ^ bits).wrapping_mul(0x100_0000_01b3).rotate_left(29);
    for tick in 0..120 {
        while crowd.len() < agents {
            let (radius, mass) = match crowd.len() {
                0 => (70.0, 2000.0),
                n if n % 40 == 0 => (random.between(14.0, 20.0), 8.0),
                _ => (random.between(6.0, 8.0), random.between(0.6, 2.0)),
            };
            let at = if crowd.len() % 97 == 5 { [33.0, 33.0] } else { random.point(400.0) };
            let agent = Agent::at(at).radius(radius).mass(mass).speed(random.between(-20.0, 140.0));
            crowd.spawn(agent, tick).unwrap();
        }
        let (blast, impulse, exile) = (random.point(200.0), random.point(300.0), random.point(2000.0));
        crowd.in_circle_mut(blast, 40.0, |mut agent| {
            mix(agent.handle().to_bits());
            match agent.slot() % 3 {
                0 => agent.despawn(),
                1 => agent.push(impulse),
                _ => agent.teleport(exile),
            };
        });
        crowd.step([tick as f32, 0.0], DT);
        mix(crowd.nearest(exile, 900.0).map_or(0, |agent| agent.handle().to_bits()));
        mix(crowd.first_along(exile, blast, 3.0).map_or(0, |(_, along)| along.to_bits().into()));
        crowd.for_each(|agent| {
            mix(agent.handle().to_bits() ^ u64::from(*agent.data()) << 20);
            let vectors = [agent.position(), agent.previous(), agent.velocity()];
            vectors.as_flattened().iter().for_each(|value| mix(value.to_bits().into()));
        });
    }
    hash
}

pub fn any_wall(random: &mut Random, extent: f32) -> Wall {
    let (at, along) = (random.point(extent), random.point(90.0));
    match random.between(0.0, 4.0) as u32 {
        0 => Wall::circle(at, random.between(0.0, 50.0)),
        1 => Wall::rect(at, along.map(f32::abs)).turned(random.point(1.0)),
        2 => Wall::capsule(at, [at[0] + along[0], at[1] + along[1]], random.between(0.0, 30.0)),
        _ => Wall::capsule(at, [at[0] + along[0], at[1] + along[1]], 0.0),
    }
}

/// A crowd of mixed sizes is spawned among walls, and follows a field to two goals. Returns a hash of how it moved.
pub fn siege(crowd: &mut Crowd<u32>, field: &mut FlowField, agents: usize, steps: u32) -> u64 {
    let (mut random, mut hash, extent) = (Random(9), 0_u64, 12.0 * (agents as f32).sqrt());
    (0..agents / 40).for_each(|_| assert!(crowd.add_wall(any_wall(&mut random, extent))));
    for step in 0..steps {
        while crowd.len() < agents {
            let radius = if crowd.len() % 100 == 7 { 20.0 } else { random.between(6.0, 8.0) };
            crowd.spawn(Agent::at(random.point(extent)).radius(radius), step).unwrap();
        }
        let (blast, impulse) = (random.point(extent), random.point(900.0));
        crowd.in_circle_mut(blast, 40.0, |mut agent| {
            _ = agent.slot() % 2 == 0 && agent.despawn() || agent.push(impulse)
        });
        field.update(crowd, &[[step as f32, 0.0], [-200.0, 200.0]], 3_000);
        crowd.follow(field, DT);
        let mut mix = |bits: u64| hash = (hash ^ bits).wrapping_mul(0x100_0000_01b3).rotate_left(29);
        crowd.for_each(|agent| {
            [agent.position(), agent.velocity()]
                .as_flattened()
                .iter()
                .for_each(|part| mix((part + 0.0).to_bits().into()))
        });
        if step % 16 == 0 {
            crowd.for_each_overlap(|first, second| mix((first.slot() * agents + second.slot()) as u64));
        }
    }
    hash
}
