//! Lacquer, paper and flame.

use hotarubi_core::Color;

pub const INK: Color = Color::hex(0x140f1c);
pub const PAPER: Color = Color::hex(0xf6ecd6);
pub const DIM: Color = Color::hex(0xb9aa98);
pub const LANTERN: Color = Color::hex(0xffa53c);
pub const COIN: Color = Color::hex(0xffd76a);
pub const WARNING: Color = Color::hex(0xff6655);
pub const FRIEND: Color = Color::hex(0x7fd4ff);
/// One for each seat. None is the red of the foe.
pub const PLAYERS: [Color; 4] =
    [Color::hex(0xffc94a), Color::hex(0x5fd8ff), Color::hex(0xff9be0), Color::hex(0xb6f56a)];
