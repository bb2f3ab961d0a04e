//! The arcade's server, which only names its games. `docs/deploying.md` says how to run it.

use hotarubi_server::Games;

/// What it hosts, on one machine or on Cloudflare.
pub fn games() -> Games {
    Games::new()
        .duel::<duel::rules::Duel>()
        .game(survivor::cartridge)
        .game(snake::cartridge)
        .game(blocks::cartridge)
        .game(breakout::cartridge)
        .game(stg::cartridge)
        .game(duel::cartridge)
        .game(siege::cartridge)
}

/// Reads the command line, and serves matches of `R` until the process is ended. `hotarubi_server::run` does that and more.
#[cfg(not(target_arch = "wasm32"))]
pub fn run<R: hotarubi_rooms::Rules + Send + 'static>() -> std::process::ExitCode {
    hotarubi_server::run(Games::new().duel::<R>())
}
