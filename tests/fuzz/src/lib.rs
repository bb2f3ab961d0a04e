//! Feeds a reader damaged copies of good input. Each must load or be refused, within a cap on memory and on time.
//!
//! The cases are the same on every run. `HOTARUBI_FUZZ=N` tries N times as many.

pub mod mutate;

use hotarubi_core::Rng;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{env, fs, thread};

/// The most that one case may hold at once. The largest that a small file may rightly ask for is a tileset at its
/// limit of 500,000 tiles, which takes 123 MB.
const MAX_BYTES: u64 = 128 << 20;
/// A case takes milliseconds, so this catches a hang and does not measure speed.
const MAX_TIME: Duration = Duration::from_secs(20);

/// Tries `cases` inputs from `make`. `start` gives the reader, which says whether its input loaded.
///
/// # Panics
/// If a case panics or passes a cap, and then its input is kept in a file; or if under one in fifty load or are
/// refused, since the cases then test little.
pub fn fuzz<R: FnMut(&[u8]) -> bool>(
    name: &str,
    cases: u64,
    make: impl Fn(&mut Rng) -> Vec<u8> + Send + 'static,
    start: impl FnOnce() -> R + Send + 'static,
) {
    let cases = cases
        * env::var("HOTARUBI_FUZZ").map_or(1, |times| times.parse().expect("HOTARUBI_FUZZ is a number"));
    let (announce, announced) = channel();
    let worker = thread::spawn(move || {
        let (mut read, mut loaded) = (start(), 0);
        for case in 0..cases {
            let input = make(&mut Rng::new(case));
            announce.send((case, input.clone())).expect("the test is waiting");
            let held = allocation_counter::measure(|| loaded += u64::from(read(&input))).bytes_max;
            assert!(held <= MAX_BYTES, "it took {held} bytes");
        }
        loaded
    });
    let mut last = (0, Vec::new());
    let outcome = loop {
        match announced.recv_timeout(MAX_TIME) {
            Ok(next) => last = next,
            Err(RecvTimeoutError::Timeout) => break Err("hangs"),
            Err(RecvTimeoutError::Disconnected) => break worker.join().map_err(|_| "panics"),
        }
    };
    let loaded = outcome.unwrap_or_else(|fault| {
        let path = env::temp_dir().join(format!("hotarubi-fuzz-{name}"));
        fs::write(&path, &last.1).expect("the input can be kept");
        panic!("case {} of {name} {fault}. Its input is in {}", last.0, path.display())
    });
    println!("{name}: {loaded} of {cases} loaded");
    assert!(loaded.min(cases - loaded) >= cases / 50, "{loaded} of {cases} loaded");
}
