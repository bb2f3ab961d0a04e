//! What is seen and heard.

pub mod art;
pub mod colors;
pub mod company;
mod folk_art;
pub mod guide;
pub mod hud;
pub mod icons;
pub mod minimap;
pub mod music;
mod overlay;
mod paint;
pub mod scene;
pub mod screens;
mod trail;
mod village_art;
