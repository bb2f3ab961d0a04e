//! Renders sound offline and measures it.

mod clips;
mod effects;
mod measure;
mod music;
mod presets;
mod robustness;
mod speech;
