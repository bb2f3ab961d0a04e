//! The arcade's server with a game that fails, for the tests.

#[path = "../tests/protocol/fragile.rs"]
mod fragile;

fn main() -> std::process::ExitCode {
    hotarubi_server::run(arcade_server::games().game(|| fragile::cartridge(true)))
}
