//! Files as exporters write them, and as they arrive when something has gone wrong.

mod aseprite;
mod audio;
mod bad_input;
mod fuzz;
mod images;
mod isometric;
mod kit;
mod ldtk;
mod loading;
mod maps;
mod models;
mod mp3;
mod real_forms;
mod reference;
mod samples;
mod sheets;
mod tiled_json;
mod vrm;
