//! Files as exporters write them, and as they arrive when something has gone wrong.

mod bad_input;
mod images;
mod kit;
mod loading;
mod models;
mod reference;
mod vrm;
