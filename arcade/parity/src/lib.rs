//! The runs that are compared. This library is built twice: into the native program, and as a wasm module.

use hotarubi_core::{Cartridge, Run, Start, ticks};

/// Long enough for Survivor's bot to meet the Titan and finish the fight.
const USUAL_TICKS: u32 = ticks(480.0);
/// A tick of 100,000 agents costs as much as a minute of most games.
const CROWDED_TICKS: u32 = ticks(5.0);
/// Into the third night of a siege, or the small last night to its end.
const SIEGE_TICKS: u32 = ticks(150.0);

/// Gives a checksum for each tick, from a seed.
pub type Play = Box<dyn Fn(u64) -> Vec<u64>>;

/// Every mode of every game, and the benchmark's battle, each with its name.
pub fn cases() -> Vec<(String, Play)> {
    let mut cases: Vec<(String, Play)> =
        vec![("battle".into(), Box::new(hotarubi_bench::scenes::battle_hashes))];
    for game in arcade::games() {
        for mode in game.modes() {
            let game = game.clone();
            cases.push((format!("{} {mode}", game.id()), Box::new(move |seed| checksums(&game, mode, seed))));
        }
    }
    cases
}

/// The checksum after each tick of the bot's run.
fn checksums(game: &Cartridge, mode: &str, seed: u64) -> Vec<u64> {
    let mut run = Run::new(game, Start::new(seed).mode(mode).bot());
    let step = || {
        (!run.is_over()).then(|| {
            run.steps(1);
            run.checksum()
        })
    };
    let length = match game.id() {
        _ if arcade::is_crowded(mode) => CROWDED_TICKS,
        "siege" => SIEGE_TICKS,
        _ => USUAL_TICKS,
    };
    std::iter::from_fn(step).take(length as usize).collect()
}

/// Returns the address of a count, and after it that many checksums.
#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code, reason = "an export needs a fixed name, and nothing else in the module has this one")]
#[unsafe(no_mangle)]
pub extern "C" fn parity_checksums(case: usize, seed: u64) -> *const u64 {
    let mut sums = cases()[case].1(seed);
    sums.insert(0, sums.len() as u64);
    sums.leak().as_ptr()
}
