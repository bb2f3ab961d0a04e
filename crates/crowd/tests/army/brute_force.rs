//! Queries and combat against brute force, in armies that are spawned, moved, resized, killed and left to sleep at random.

use std::collections::BTreeMap;

use hotarubi_crowd::{Agent, Army, Handle, Hit, Layer, Order, Teams, Wall, WallId};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::scene::{DT, Random, distance};

const CAPACITY: usize = 400;

#[derive(Clone, Copy)]
struct Body {
    handle: Handle,
    slot: usize,
    at: [f32; 2],
    radius: f32,
    team: u8,
    layer: Layer,
}

impl Body {
    fn edge_from(&self, point: [f32; 2]) -> f32 {
        let (dx, dy) = (self.at[0] - point[0], self.at[1] - point[1]);
        (dx * dx + dy * dy).sqrt() - self.radius
    }
}

struct World {
    army: Army<u32>,
    random: Random,
    extent: f32,
    /// Those that should be alive, with their data.
    alive: BTreeMap<Handle, u32>,
    walls: Vec<(WallId, Wall)>,
}

impl World {
    fn below(&mut self, count: usize) -> usize {
        self.random.between(0.0, count as f32) as usize % count
    }

    fn point(&mut self) -> [f32; 2] {
        let extent = if self.below(60) == 0 { 1e5 } else { self.extent };
        self.random.point(extent)
    }

    fn radius(&mut self) -> f32 {
        let (least, most) =
            [(1.0, 7.0), (8.0, 30.0), (30.0, 150.0)].get(self.below(30)).copied().unwrap_or((7.0, 8.0));
        self.random.between(least, most)
    }

    fn layer(&mut self) -> Layer {
        [Layer::Air, Layer::Ghost].get(self.below(12)).copied().unwrap_or(Layer::Ground)
    }

    fn teams(&mut self) -> Teams {
        [Teams::ALL, Teams::only(0), Teams::except(1), Teams::only(15) | Teams::only(1)][self.below(4)]
    }

    fn spawn(&mut self, at: [f32; 2]) {
        let (team, data) = ([0, 1, 0, 1, 15][self.below(5)], self.below(1 << 20) as u32);
        let agent =
            Agent::new(at).radius(self.radius()).team(team).layer(self.layer()).group(self.below(3) as u16);
        match self.army.spawn(agent, data) {
            Ok(handle) => assert!(self.alive.insert(handle, data).is_none()),
            Err(_) => assert_eq!(self.alive.len(), CAPACITY),
        }
    }

    fn change_one(&mut self) {
        let chosen = self.below(self.alive.len().max(1));
        let Some(&handle) = self.alive.keys().nth(chosen) else { return };
        let (kind, at, radius, layer) = (self.below(6), self.point(), self.radius(), self.layer());
        let mut agent = self.army.get_mut(handle).unwrap();
        assert!(match kind {
            0 => agent.move_to(at),
            1 => agent.set_radius(radius),
            2 => agent.set_team(1) && agent.set_layer(layer),
            3 => agent.set_order(Order::go(at)),
            _ => agent.despawn() && self.alive.remove(&handle).is_some(),
        });
    }

    fn happen(&mut self) {
        let at = self.point();
        match self.below(10) {
            0 | 1 => (0..self.below(200)).for_each(|_| {
                let at = self.point();
                self.spawn(at);
            }),
            2 => (0..self.below(30)).for_each(|_| self.spawn(at)),
            3 | 4 => (0..self.below(80)).for_each(|_| self.change_one()),
            5 => {
                let (group, order) = (
                    self.below(3) as u16,
                    [Order::REST, Order::HOLD, Order::go(at), Order::rush(at)][self.below(4)],
                );
                assert!(self.army.command(group, order));
            }
            6 => {
                for _ in 0..self.below(12) {
                    let (at, size) = (self.point(), self.random.point(60.0));
                    let wall = match self.below(3) {
                        0 => Wall::disc(at, size[0].abs()).tall(),
                        1 => Wall::block(at, size.map(f32::abs)).turned(size).open_to(1),
                        _ => Wall::line(at, [at[0] + 3.0 * size[0], at[1] + 3.0 * size[1]], 0.0),
                    };
                    self.walls.push((self.army.add_wall(wall).unwrap(), wall));
                }
                for _ in 0..self.below(8).min(self.walls.len()) {
                    let chosen = self.below(self.walls.len());
                    let (id, wall) = self.walls.swap_remove(chosen);
                    assert_eq!((self.army.remove_wall(id), self.army.remove_wall(id)), (Some(wall), None));
                }
            }
            _ => (0..[1, 2, 70][self.below(3)]).for_each(|_| assert!(self.army.step(DT))),
        }
    }

    fn bodies(&self) -> Vec<Body> {
        let mut visited = Vec::new();
        self.army.for_each(|agent| visited.push((agent.handle(), *agent.data())));
        visited.sort();
        assert!(visited.into_iter().eq(self.alive.clone()) && self.army.len() == self.alive.len());
        let body = |&handle| {
            let agent = self.army.get(handle).unwrap();
            Body {
                handle,
                slot: agent.slot(),
                at: agent.position(),
                radius: agent.radius(),
                team: agent.team(),
                layer: agent.layer(),
            }
        };
        self.alive.keys().map(body).collect()
    }

    fn check_queries(&mut self, bodies: &[Body]) {
        let (teams, at, range) = (self.teams(), self.point(), self.random.between(0.0, 150.0));
        let among = || bodies.iter().filter(|body| teams.contains(body.team));
        let mut found = Vec::new();
        self.army.in_circle(teams, at, range, |agent| found.push(agent.handle()));
        found.sort();
        assert!(found.iter().eq(among().filter(|body| body.edge_from(at) <= range).map(|body| &body.handle)));
        let nearest = self
            .army
            .nearest(teams, at, f32::INFINITY)
            .map(|agent| distance(agent.position(), at) - agent.radius());
        let least = among().map(|body| body.edge_from(at)).reduce(f32::min);
        assert!(
            nearest.is_some() == least.is_some()
                && nearest.zip(least).is_none_or(|(a, b)| (a - b).abs() < 0.05)
        );
    }

    fn check_targets_and_touches(&mut self, bodies: &[Body]) {
        let (teams, foes, range) = (self.teams(), self.teams(), [30.0, 200.0, f32::INFINITY][self.below(3)]);
        let (mut targets, mut touches, mut combat) = (Vec::new(), Vec::new(), self.army.combat());
        combat.for_each_nearest(teams, foes, range, 1, |agent, foe| {
            targets.push((agent.handle(), foe.map(|foe| foe.handle)))
        });
        combat.for_each_touch(teams, foes, 1.0, |agent, foe| touches.push((agent.handle(), foe.handle)));
        let (mut true_targets, mut true_touches) = (Vec::new(), Vec::new());
        for me in bodies.iter().filter(|body| teams.contains(body.team)) {
            let within = |range: f32| {
                bodies.iter().filter(move |foe| {
                    foes.contains(foe.team) && foe.team != me.team && foe.edge_from(me.at) <= range
                })
            };
            let nearest = within(range)
                .min_by(|a, b| a.edge_from(me.at).total_cmp(&b.edge_from(me.at)).then(a.slot.cmp(&b.slot)));
            true_targets.push((me.handle, nearest.map(|foe| foe.handle)));
            true_touches.extend(within(me.radius + 1.0).map(|foe| (me.handle, foe.handle)));
        }
        targets.sort();
        touches.sort();
        assert_eq!((targets, touches), (true_targets, true_touches));
    }

    /// The shot is walked in small strides, which finds its first touch to within one of them.
    fn check_shot(&mut self, bodies: &[Body]) {
        let (foes, from, radius) = (self.teams(), self.random.point(self.extent), [0.3, 4.0][self.below(2)]);
        let reach = [10.0, 400.0][self.below(2)];
        let travel = self.random.point(reach);
        let along = |share: f32| [0, 1].map(|axis| from[axis] + travel[axis] * share);
        let gap_to_wall = |wall: &Wall, share: f32| gap(wall, along(share)) - radius;
        let near: Vec<_> =
            bodies.iter().filter(|body| foes.contains(body.team) && body.edge_from(from) < 600.0).collect();
        let is_deep_in = |share: f32| {
            near.iter().any(|body| body.edge_from(along(share)) < radius - 0.01)
                || self.walls.iter().any(|(_, wall)| gap_to_wall(wall, share) < -0.01)
        };
        let walls: BTreeMap<_, _> = self.walls.iter().copied().collect();
        let end = match self.army.combat().shoot(foes, Layer::Ground, from, along(1.0), radius) {
            Some(Hit::Agent(agent, share)) => {
                assert!(
                    foes.contains(agent.team())
                        && distance(agent.position(), along(share)) < agent.radius() + radius + 0.01
                );
                share
            }
            Some(Hit::Wall(id, share)) => {
                assert!(gap_to_wall(&walls[&id], share) < 0.01);
                share
            }
            _ => 1.0,
        };
        assert!(end == 0.0 || !(0..=200).any(|stride| is_deep_in(end * stride as f32 / 200.0)));
    }

    fn check_walls(&mut self, bodies: &[Body]) {
        self.walls.sort_by_key(|(id, _)| id.slot());
        assert!(self.army.walls().eq(self.walls.iter().copied()));
        let mut found = Vec::new();
        self.army.for_each_at_wall(0, 2.0, |agent, wall| found.push((agent.handle(), wall)));
        for body in bodies.iter().filter(|body| body.team == 0 && body.layer == Layer::Ground) {
            for (id, wall) in &self.walls {
                let (count, gap) = (
                    found.iter().filter(|&&each| each == (body.handle, *id)).count(),
                    gap(wall, body.at) - body.radius,
                );
                assert!(count == usize::from(gap < 2.0) || (gap - 2.0).abs() < 0.05);
            }
        }
    }
}

fn gap(wall: &Wall, point: [f32; 2]) -> f32 {
    let ([cos, sin], [x, y]) = (wall.heading(), [0, 1].map(|axis| point[axis] - wall.center()[axis]));
    let local = [x * cos + y * sin, y * cos - x * sin];
    let beyond = [0, 1].map(|axis| local[axis].abs() - wall.size()[axis] / 2.0 + wall.rounding());
    distance(beyond.map(|part| part.max(0.0)), [0.0; 2]) + beyond[0].max(beyond[1]).min(0.0) - wall.rounding()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Default::default() })]

    #[test]
    fn targets_touches_hits_and_queries_agree_with_brute_force(seed: u64, extent in 150.0_f32..1200.0) {
        let mut world = World { army: Army::new(CAPACITY), random: Random(seed), extent, alive: BTreeMap::new(), walls: Vec::new() };
        for _ in 0..25 {
            world.happen();
            let bodies = world.bodies();
            (0..4).for_each(|_| world.check_queries(&bodies));
            world.check_targets_and_touches(&bodies);
            (0..4).for_each(|_| world.check_shot(&bodies));
            world.check_walls(&bodies);
        }
    }
}

#[test]
fn each_agent_has_one_turn_in_so_many_steps_and_the_dead_have_none() {
    let mut army = Army::new(50);
    for number in 0..50 {
        army.spawn(Agent::new([20.0 * f32::from(number), 0.0]).team(number % 2), 0).unwrap();
    }
    for _ in 0..21 {
        army.step(DT);
        army.combat()
            .for_each_nearest(Teams::ALL, Teams::ALL, 100.0, 7, |mut agent, _| *agent.data_mut() += 1);
    }
    army.for_each(|agent| assert_eq!(*agent.data(), 3));

    let mut combat = army.combat();
    combat.for_each_touch(0, 1, 5.0, |mut agent, _| assert!(agent.despawn()));
    combat.for_each_nearest(Teams::ALL, Teams::ALL, 1e3, 1, |agent, foe| {
        assert!(agent.team() == 1 && foe.is_none())
    });
    assert!(combat.shoot(0, Layer::Ground, [-50.0, 0.0], [2e3, 0.0], 1.0).is_none());
    assert_eq!(army.len(), 25);
}
