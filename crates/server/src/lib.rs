//! Hosts any game's rooms and boards. A server only names its [`Games`], and is then a program for one machine, by
//! [`run`], and a Cloudflare Worker, by [`worker!`]. `docs/deploying.md` covers both.
//!
//! ```no_run
//! # mod my_game { pub fn cartridge() -> hotarubi_core::Cartridge { unreachable!() } }
//! use hotarubi_server::Games;
//!
//! fn games() -> Games {
//!     Games::new().game(my_game::cartridge)
//! }
//!
//! hotarubi_server::worker!(games);
//!
//! fn main() -> std::process::ExitCode {
//!     hotarubi_server::run(games())
//! }
//! ```

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod worker;

pub use hotarubi_rooms::Games;
#[cfg(not(target_arch = "wasm32"))]
pub use native::run;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use {wasm_bindgen, worker::GamesHandle};

/// Makes a library the Worker for the games that this function gives. Natively it does nothing.
#[macro_export]
macro_rules! worker {
    ($games:path) => {
        const _: fn() -> $crate::Games = $games;

        #[cfg(target_arch = "wasm32")]
        const _: () = {
            use $crate::wasm_bindgen;

            #[wasm_bindgen::prelude::wasm_bindgen(wasm_bindgen = wasm_bindgen)]
            pub fn hotarubi_games() -> $crate::GamesHandle {
                $crate::GamesHandle::from($games())
            }
        };
    };
}

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes
}
