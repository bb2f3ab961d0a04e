//! What the arcade holds.

pub mod console;
pub mod lobby;

use hotarubi_core::Cartridge;

/// Every game, in the order that they are listed.
pub fn games() -> Vec<Cartridge> {
    vec![
        survivor::cartridge(),
        snake::cartridge(),
        blocks::cartridge(),
        breakout::cartridge(),
        stg::cartridge(),
        duel::cartridge(),
        siege::cartridge(),
    ]
}

/// Whether a mode starts with tens of thousands of agents, so that a test can afford only seconds of it.
pub fn is_crowded(mode: &str) -> bool {
    ["horde", "last", "sandbox"].contains(&mode)
}
