//! The arcade's server, on Cloudflare. `docs/deploying.md` says how to run it.

#[cfg(not(feature = "panic-route"))]
hotarubi_server::worker!(arcade_server::games);

/// The tests' Worker has a game that fails too.
#[cfg(feature = "panic-route")]
#[path = "../../server/tests/protocol/fragile.rs"]
mod fragile;

#[cfg(feature = "panic-route")]
fn with_fragile() -> hotarubi_server::Games {
    arcade_server::games().game(|| fragile::cartridge(true))
}

#[cfg(feature = "panic-route")]
hotarubi_server::worker!(with_fragile);
