//! Files as exporters write them, and as they arrive when something has gone wrong.

mod audio;
mod bad_input;
mod fuzz;
mod images;
mod kit;
mod loading;
mod maps;
mod models;
mod real_forms;
mod reference;
mod samples;
mod sheets;
mod vrm;
