//! Draws a Hotarubi frame with wgpu, within WebGL2's features so that one renderer serves every backend.
//!
//! A `Display` shows a frame's `DrawList` on a window or canvas, and an `Offscreen` gives it as pixels. Both hand it
//! to one renderer, which batches its items, draws the scene, adds bloom and the other effects, and draws the HUD last.
//!
//! This crate is a part of `hotarubi`, and has no stable interface of its own.

/// A file of `src/shaders`, as `build.rs` has stripped it.
macro_rules! wgsl {
    ($file:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

mod batches;
mod custom;
mod display;
mod gpu;
mod night;
#[cfg(not(target_arch = "wasm32"))]
mod offscreen;
mod pipelines;
mod post;
mod quads;
mod renderer;
mod space;
mod sprites;
mod steady;
pub mod text;

pub use display::Display;
pub use gpu::RenderError;
#[cfg(not(target_arch = "wasm32"))]
pub use offscreen::{Image, Offscreen};

use gpu::Gpu;
