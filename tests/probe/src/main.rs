//! Small games that tell the browser tests what reached them. They run only in a browser.

#[cfg(target_arch = "wasm32")]
mod diary;
#[cfg(target_arch = "wasm32")]
mod probe;

fn main() {
    #[cfg(target_arch = "wasm32")]
    hotarubi::Arcade::new(probe::cartridge("stick", hotarubi::Touch::Stick))
        .game(probe::cartridge("pen", hotarubi::Touch::Write))
        .game(diary::cartridge())
        .run();
}
