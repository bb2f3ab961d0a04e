//! Draws a Hotarubi frame with wgpu, within WebGL2's features so that one renderer serves every backend.
//!
//! This crate is a part of `hotarubi`, and has no stable interface of its own.

mod batches;
mod custom;
mod display;
mod gpu;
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
