//! Each effect, measured in pixels against the same scene without it. A software device will do.
//!
//! Every picture is left in `target/tmp/pictures`, under its test's name.

mod areas;
mod crowd;
mod feel;
mod figures;
mod look;
mod maps;
mod models;
mod night;
mod screen;
mod shaders;
mod shapes;
mod space;
mod sprites;
mod studio;
mod text;
mod theme;
mod typefaces;
