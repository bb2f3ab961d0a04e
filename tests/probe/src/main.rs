//! Small games that tell the browser tests what reached them. Natively there is only the gallery.

#[cfg(target_arch = "wasm32")]
mod diary;
mod gallery;
#[cfg(target_arch = "wasm32")]
mod imports;
#[cfg(target_arch = "wasm32")]
mod probe;
#[cfg(target_arch = "wasm32")]
mod swarm;

fn main() {
    #[cfg(target_arch = "wasm32")]
    hotarubi::Arcade::new(probe::cartridge("stick", hotarubi::Touch::Stick))
        .game(probe::cartridge("pen", hotarubi::Touch::Write))
        .game(diary::cartridge())
        .game(swarm::cartridge())
        .game(gallery::cartridge())
        .game(imports::cartridge())
        .run();
    #[cfg(not(target_arch = "wasm32"))]
    hotarubi::Arcade::new(gallery::cartridge()).run();
}
