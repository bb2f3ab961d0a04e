//! The runs that are compared. This library is built twice: into the native program, and as a wasm module.

use hotarubi_core::{Cartridge, Run, Start, ticks};

/// Long enough for Survivor's bot to meet the Titan and finish the fight.
const USUAL_TICKS: u32 = ticks(480.0);
/// A tick of 100,000 agents costs as much as a minute of most games.
const HORDE_TICKS: u32 = ticks(5.0);

/// Every mode of every game.
pub fn cases() -> Vec<(Cartridge, &'static str)> {
    arcade::games().into_iter().flat_map(|game| game.modes().map(move |mode| (game.clone(), mode))).collect()
}

/// The checksum after each tick of the bot's run.
pub fn checksums(game: &Cartridge, mode: &str, seed: u64) -> Vec<u64> {
    let mut run = Run::new(game, Start::new(seed).mode(mode).bot());
    let step = || {
        (!run.is_over()).then(|| {
            run.steps(1);
            run.checksum()
        })
    };
    std::iter::from_fn(step).take(if mode == "horde" { HORDE_TICKS } else { USUAL_TICKS } as usize).collect()
}

/// Returns the address of a count, and after it that many checksums.
#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code, reason = "an export needs a fixed name, and nothing else in the module has this one")]
#[unsafe(no_mangle)]
pub extern "C" fn parity_checksums(case: usize, seed: u64) -> *const u64 {
    let (game, mode) = &cases()[case];
    let mut sums = checksums(game, mode, seed);
    sums.insert(0, sums.len() as u64);
    sums.leak().as_ptr()
}
