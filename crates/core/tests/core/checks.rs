//! Helpers for this crate's tests and the shell's.

use hotarubi_core::host::{DrawList, Instance, Item, Plane};

pub fn shapes(list: &DrawList) -> Vec<Instance> {
    let in_scene = list.items().filter(|(plane, _)| *plane == Plane::Scene);
    in_scene.filter_map(|(_, item)| if let Item::Shape(shape) = item { Some(*shape) } else { None }).collect()
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
