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
    ]
}
