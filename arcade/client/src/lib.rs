//! What the arcade holds.

pub mod console;
pub mod lobby;

use hotarubi_core::Cartridge;

/// Every game, in the order that they are listed.
pub fn games() -> Vec<Cartridge> {
    let mut games = Vec::new();
    games.push(survivor::cartridge());
    games.push(snake::cartridge());
    games.push(blocks::cartridge());
    games.push(breakout::cartridge());
    games
}
