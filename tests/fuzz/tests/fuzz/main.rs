//! The formats that the engine and the servers read. Those of assets are fuzzed in their own crate.

mod protocol;
mod snapshots;
mod stored;

// The games whose fixtures are damaged.
#[path = "../../../../crates/shell/tests/shell/keep.rs"]
mod keep;
#[allow(dead_code, reason = "only its actions and its save are used")]
#[path = "../../../../crates/core/tests/core/probe.rs"]
mod probe;
#[path = "../../../../crates/core/tests/core/world.rs"]
mod world;
