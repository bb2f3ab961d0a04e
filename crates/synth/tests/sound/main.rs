//! Renders sound offline and measures it.

mod effects;
mod measure;
mod music;
mod presets;
mod robustness;
mod speech;
