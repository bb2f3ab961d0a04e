//! Each effect, measured in pixels against the same scene without it. A software device will do.
//!
//! Every picture is left in `target/tmp/pictures`, under its test's name.

mod crowd;
mod feel;
mod look;
mod maps;
mod models;
mod screen;
mod shaders;
mod shapes;
mod space;
mod sprites;
mod studio;
mod text;
