//! The games that `sprites.mjs` and `frame.mjs` time. They run only in a browser.

#[cfg(target_arch = "wasm32")]
mod night;
#[cfg(target_arch = "wasm32")]
mod sprites;

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    /// Defined by `frame.mjs`.
    #[wasm_bindgen(js_name = beginStage)]
    fn begin_stage(name: &str);
}

fn main() {
    #[cfg(target_arch = "wasm32")]
    hotarubi::Arcade::new(sprites::cartridge())
        .game(survivor::timed_cartridge(begin_stage))
        .game(siege::timed_cartridge(begin_stage))
        .game(night::cartridge(begin_stage))
        .run();
}
