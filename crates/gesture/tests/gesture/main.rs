//! The recognizer, on made-up shapes and on other people's gestures.

mod hints;
mod reading;
#[path = "../../examples/classify/samples.rs"]
mod samples;
mod writers;
