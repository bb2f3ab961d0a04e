//! The arcade: natively a menu of games, and on the web a terminal.

#[cfg(target_arch = "wasm32")]
mod terminal;

use hotarubi::Arcade;

fn main() {
    let mut games = arcade::games().into_iter();
    let first = games.next().expect("the arcade has games");
    let arcade = games.fold(Arcade::new(first), Arcade::game).lobby(arcade::lobby::cartridge());
    #[cfg(target_arch = "wasm32")]
    let arcade = arcade.page(terminal::attach);
    arcade.run();
}
