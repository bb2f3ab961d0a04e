//! The formats that the engine and the servers read. Those of assets are fuzzed in their own crate.

mod protocol;
mod stored;
