//! The index benchmark: each contestant indexes a packed crowd afresh, then counts each agent's neighbours, which
//! are those whose centres are less than a diameter away.
//!
//! The crowd takes a step between rounds. Peers get its positions in its own order, so that their queries are near
//! each other in memory too. Each tries several settings, and is given its best.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use anyhow::{Result, ensure};
use clap::value_parser;
use hotarubi_bench::{Horde, RADIUS};
use kiddo::leaf_strategies::VecOfArenas;
use kiddo::{Eytzinger, KdTree, SquaredEuclidean};
use rstar::{AABB, RStarInsertionStrategy, RTree, RTreeParams};
use static_aabb2d_index::StaticAABB2DIndexBuilder;

use crate::report::{self, Row, milliseconds, percentile};

const REACH: f32 = 2.0 * RADIUS;
/// By then the rim has walked in.
const PACKING_STEPS: u32 = 1_200;

#[derive(clap::Args)]
pub struct Options {
    /// How many agents
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    #[arg(value_parser = value_parser!(u32).range(2..=10_000_000))]
    agents: u32,
    /// How many rounds
    #[arg(long, value_name = "K", default_value_t = 25, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
}

/// Adds to each point's count, which arrives zeroed.
type Count = fn(&[[f32; 2]], &mut [u32]);

const PEERS: [(&str, &str, Count); 11] = [
    ("kiddo", "immutable, buckets of 32, unsorted visits", kiddo_each::<32>),
    ("kiddo", "immutable, buckets of 64, unsorted visits", kiddo_each::<64>),
    ("kiddo", "immutable, buckets of 8, built twice and joined", kiddo_join::<8>),
    ("kiddo", "immutable, buckets of 16, built twice and joined", kiddo_join::<16>),
    ("kiddo", "immutable, buckets of 32, built twice and joined", kiddo_join::<32>),
    ("rstar", "bulk loaded, nodes of 6, internal iteration", rstar::<6>),
    ("rstar", "bulk loaded, nodes of 12, internal iteration", rstar::<12>),
    ("rstar", "bulk loaded, nodes of 24, internal iteration", rstar::<24>),
    ("static_aabb2d_index", "unchecked, nodes of 4, visits on one stack", static_aabb::<4>),
    ("static_aabb2d_index", "unchecked, nodes of 8, visits on one stack", static_aabb::<8>),
    ("static_aabb2d_index", "unchecked, nodes of 16, visits on one stack", static_aabb::<16>),
];

pub fn run(options: &Options, as_json: bool) -> Result<()> {
    let mut rows = contest(options.agents, options.rounds)?;
    rows[1..].sort_by(|a, b| {
        a.name.cmp(b.name).then(percentile(&a.samples, 50).total_cmp(&percentile(&b.samples, 50)))
    });
    rows.dedup_by_key(|row| row.name);
    report::print(&rows, as_json);
    Ok(())
}

fn contest(agents: u32, rounds: u32) -> Result<Vec<Row>> {
    let mut horde = Horde::new(agents as usize);
    (0..PACKING_STEPS).for_each(|_| horde.step());
    let mut rows = vec![Row::new("hotarubi", agents, Vec::new())];
    rows.extend(PEERS.map(|(name, settings, _)| Row {
        notes: vec![("settings", settings.into())],
        ..Row::new(name, agents, Vec::new())
    }));
    for _ in 0..rounds {
        horde.step();
        let (mut points, mut slots, mut ours) = (Vec::new(), Vec::new(), vec![0; agents as usize]);
        horde.crowd.for_each(|agent| {
            points.push(agent.position());
            slots.push(agent.slot());
        });
        rows[0].samples.push(milliseconds(|| {
            horde.crowd.for_each_overlap(|first, second| {
                ours[first.slot()] += 1;
                ours[second.slot()] += 1;
            });
        }));
        let mean = f64::from(ours.iter().sum::<u32>()) / f64::from(agents);
        // Agreeing on no neighbours would prove nothing.
        ensure!(mean > 2.0 || agents < 100, "the crowd is not packed: an agent has {mean} neighbours");
        rows[0].notes = vec![("mean_neighbours", ((100.0 * mean).round() / 100.0).into())];
        for (row, (name, _, count)) in rows[1..].iter_mut().zip(PEERS) {
            let mut theirs = vec![0; points.len()];
            row.samples.push(milliseconds(|| count(&points, &mut theirs)));
            // A peer finds each point as its own neighbour. One may round a pair that barely touches the other way.
            let differences =
                slots.iter().zip(theirs).filter(|&(&slot, count)| ours[slot] + 1 != count).count();
            ensure!(
                differences <= points.len() / 2_000,
                "{name} found other neighbours for {differences} agents"
            );
        }
    }
    Ok(rows)
}

fn are_neighbours(a: [f32; 2], b: [f32; 2]) -> bool {
    (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) < REACH * REACH
}

pub type Tree<const BUCKET: usize> = KdTree<f32, u32, Eytzinger, VecOfArenas<f32, u32, 2, BUCKET>, 2, BUCKET>;

fn kiddo_each<const BUCKET: usize>(points: &[[f32; 2]], counts: &mut [u32]) {
    let tree = Tree::<BUCKET>::new_from_slice(points).expect("the points are finite");
    for (point, count) in points.iter().zip(counts) {
        let near = tree.query(point).within::<SquaredEuclidean<f32>>(REACH * REACH).exclusive_boundaries();
        near.unsorted().visit(|_| *count += 1);
    }
}

fn kiddo_join<const BUCKET: usize>(points: &[[f32; 2]], counts: &mut [u32]) {
    let build = || Tree::<BUCKET>::new_from_slice(points).expect("the points are finite");
    let tree = build();
    // It will neither clone a tree nor join one with itself, and its visitor must be one that threads could share.
    let (copy, shared): (_, Vec<_>) = (build(), counts.iter().map(|&count| AtomicU32::new(count)).collect());
    let pairs = tree.query_tree(&copy).within::<SquaredEuclidean<f32>>(REACH * REACH).exclusive_boundaries();
    pairs.without_distances().for_each(|pair| {
        let count = &shared[pair.left_item as usize];
        count.store(count.load(Relaxed) + 1, Relaxed);
    });
    counts.iter_mut().zip(shared).for_each(|(count, found)| *count = found.into_inner());
}

struct Nodes<const SIZE: usize>;

impl<const SIZE: usize> RTreeParams for Nodes<SIZE> {
    const MIN_SIZE: usize = SIZE / 2;
    const MAX_SIZE: usize = SIZE;
    const REINSERTION_COUNT: usize = 2;
    type DefaultInsertionStrategy = RStarInsertionStrategy;
}

fn rstar<const SIZE: usize>(points: &[[f32; 2]], counts: &mut [u32]) {
    let tree = RTree::<_, Nodes<SIZE>>::bulk_load_with_params(points.to_vec());
    for (&point, count) in points.iter().zip(counts) {
        let around = AABB::from_corners(point.map(|at| at - REACH), point.map(|at| at + REACH));
        let _ = tree.locate_in_envelope_int(around, |&other| {
            *count += u32::from(are_neighbours(point, other));
            ControlFlow::<()>::Continue(())
        });
    }
}

fn static_aabb<const SIZE: usize>(points: &[[f32; 2]], counts: &mut [u32]) {
    let mut builder = StaticAABB2DIndexBuilder::new_with_node_size(points.len(), SIZE);
    points.iter().for_each(|&[x, y]| _ = builder.add(x, y, x, y));
    let (index, mut stack) = (builder.build().expect("every point was added"), Vec::new());
    for (&[x, y], count) in points.iter().zip(counts) {
        let mut visit = |other: usize| *count += u32::from(are_neighbours([x, y], points[other]));
        index.visit_query_with_stack(x - REACH, y - REACH, x + REACH, y + REACH, &mut visit, &mut stack);
    }
}
